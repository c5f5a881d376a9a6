"""The chain of guesses: whose turn it is, and whom they may guess."""

from games.rules.feelinks.state import FeelinksState, Round
from games.rules.protocol import seats_after


def open_chain(state: FeelinksState) -> None:
    """The active player opens; if they are out, the next voter in seat order does."""
    round_ = state.current
    voters = round_.voters()
    if len(voters) >= 2:
        round_.opener = round_.guesser = seats_after(round_.active - 1, voters)[0]
    choose_first(state)


def choose_first(state: FeelinksState) -> None:
    """Whoever is guessed first is first to say why, so with a spared seat that goes by lot.

    A list of everyone else to choose from would show who is spared.
    """
    round_ = state.current
    voters, round_.first = round_.voters(), None
    willing = [seat for seat in voters if seat not in state.spared]
    if round_.guesser is None or len(voters) < 2 or not (state.spared and willing):
        return
    if willing == [round_.guesser]:
        round_.opener = round_.guesser = seats_after(round_.guesser, voters)[0]
    round_.first = state.chance().choice([seat for seat in willing if seat != round_.guesser])


def targets(round_: Round) -> list[int]:
    """Whom the guesser may guess. The opener comes last."""
    if round_.guesser is None:
        return []
    if round_.first is not None and not round_.guesses:
        return [round_.first]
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
