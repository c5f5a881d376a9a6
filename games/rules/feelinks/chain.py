"""The chain of guesses: whose turn it is, and whom they may guess."""

from games.rules.feelinks.state import Round
from games.rules.protocol import seats_after


def open_chain(round_: Round) -> None:
    """The active player opens; if they are out, the next voter in seat order does."""
    voters = round_.voters()
    if len(voters) >= 2:
        round_.opener = round_.guesser = seats_after(round_.active - 1, voters)[0]


def targets(round_: Round) -> list[int]:
    """Whom the guesser may guess. The opener comes last."""
    if round_.guesser is None:
        return []
    guessed = {guess.about for guess in round_.guesses}
    hidden = [seat for seat in round_.voters() if seat not in guessed and seat != round_.guesser]
    return [seat for seat in hidden if seat != round_.opener] or hidden


def hand_back(round_: Round, dropped: int) -> None:
    """The guesser is out: back to the latest guesser still there, or on to the next voter."""
    voters = round_.voters()
    if earlier := [guess.by for guess in round_.guesses if guess.by in voters]:
        round_.guesser = earlier[-1]
    else:
        round_.opener = round_.guesser = next(iter(seats_after(dropped, voters)), None)


def has_taken_part(round_: Round, seat: int) -> bool:
    return any(seat in (guess.by, guess.about) for guess in round_.guesses)
