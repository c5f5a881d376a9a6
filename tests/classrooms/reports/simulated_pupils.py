"""Pupils of known skill. Run as a module, it prints the rates in docs/empathy-figures.md."""

import random
from collections import Counter
from datetime import date, timedelta
from statistics import fmean

from classrooms.reports.measures import Sums, figures, sums_of_round, trend

EMOTIONS = ["joy", "pride", "calm", "fear", "anger", "guilt"]
# The chance that a pupil feels the card's most likely emotion.
OBVIOUS, DIVISIVE = 0.78, 0.25
GAME, SESSION = 8, 48  # Rounds: one table of five, and six such tables.


def play_round(rng, skill, obviousness, habit="obvious", seats=5):
    """A pupil truly reads the target with probability `skill`, and otherwise follows a habit."""
    weights = [obviousness] + [(1 - obviousness) / 5] * 5
    votes = rng.choices(EMOTIONS, weights, k=seats)
    guesses = []
    for by in range(seats):
        about = (by + 1) % seats
        fallback = EMOTIONS[0] if habit == "obvious" else votes[by]
        named = votes[about] if rng.random() < skill else fallback
        guesses.append({"by": by, "about": about, "guess": named})
    return {"votes": {str(seat): vote for seat, vote in enumerate(votes)}, "guesses": guesses}


def play(rng, rounds, *pupils):
    return sum((sums_of_round(play_round(rng, *pupils)) for _ in range(rounds)), Sums())


def coverage(rng, runs, rounds, skill, *cards):
    """How often insight's interval holds the true skill."""
    insights = [figures(play(rng, rounds, skill, *cards)).insight for _ in range(runs)]
    return fmean(insight.low <= skill <= insight.high for insight in insights if insight)


def verdicts(rng, runs, skill, obviousness):
    """Verdicts on ten weekly sessions, as skill and cards move evenly from first to last."""

    def session(week):
        now = [first + (last - first) * week / 9 for first, last in (skill, obviousness)]
        return date(2026, 1, 5) + timedelta(weeks=week), play(rng, SESSION, *now)

    return Counter(trend(map(session, range(10))).verdict for _ in range(runs))


def print_rates():
    rng = random.Random(1)
    for cards in (OBVIOUS, "obvious"), (DIVISIVE, "own"):
        for skill in 0, 0.3:
            measured = figures(play(rng, 6000, skill, *cards))
            print(cards, skill, f"{measured.accuracy.value:.2f} {measured.insight.value:.2f}")
        for rounds in GAME, SESSION:
            print(cards, rounds, f"rounds: coverage {coverage(rng, 1000, rounds, 0.3, *cards):.3f}")
    for skill, obviousness in [
        ((0.2, 0.5), (0.5, 0.5)),
        ((0.2, 0.5), (OBVIOUS, OBVIOUS)),
        ((0.3, 0.3), (DIVISIVE, OBVIOUS)),
    ]:
        print(skill, obviousness, verdicts(rng, 300, skill, obviousness))


if __name__ == "__main__":
    print_rates()
