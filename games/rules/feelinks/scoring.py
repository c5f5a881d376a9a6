"""The shared score, and its stars."""

from games.rules.feelinks.state import FeelinksState

MAX_STARS = 4


def stars(score: int, guesses: int) -> int:
    """Up to a quarter of the guesses right is one star, up to a half two, and so on."""
    if not guesses:
        return 0
    return max(1, -(-score * MAX_STARS // guesses))


def tally(state: FeelinksState) -> tuple[int, int]:
    """The score and the number of guesses, so far."""
    are_right = [
        guess.guess == round_.votes[guess.about]
        for round_ in (*state.past, state.current)
        if not round_.void
        for guess in round_.guesses
    ]
    return sum(are_right), len(are_right)


def track_length(state: FeelinksState) -> int:
    """The best score that the game allows: guesses made, and guesses still to come."""
    made = sum(len(round_.guesses) for round_ in state.past if not round_.void)
    if state.over:
        return made
    to_come = (state.rounds - state.round + 1) * len(state.seats)
    return made + max(to_come, len(state.current.guesses))
