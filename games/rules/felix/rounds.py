"""How a round begins, moves on and ends, whoever drops out of it."""

from games.rules.felix.scoring import MIN_VOTES
from games.rules.felix.state import (
    APPROVE,
    HAND_SIZE,
    MIN_SEATS,
    PLAY,
    REVEAL,
    TELL,
    VOTE,
    FelixState,
    Round,
)
from games.rules.protocol import OVER, Refused, seats_after


def waiting(state: FelixState) -> list[int]:
    current = state.current
    if state.phase == TELL:
        return [current.storyteller]
    if state.phase in (PLAY, VOTE):
        answered = current.played if state.phase == PLAY else current.votes
        return [seat for seat in state.explorers() if seat not in answered]
    if state.phase == REVEAL:
        # A computer would move on before anyone had read the reveal.
        in_turn = seats_after(current.storyteller - 1, state.seats)
        return [min(in_turn, key=lambda seat: (seat in state.computers, seat in current.out))]
    return []


def begin(state: FelixState, storyteller: int) -> None:
    """The turn goes to `storyteller`, or to the next seat if that one has gone."""
    newcomers = state.newcomers()
    state.seats, state.arriving = sorted(state.seats + state.arriving), []
    for pictures in (state.pile, state.discards, *state.hands.values()):
        pictures[:] = [picture for picture in pictures if picture not in state.withheld]
    if state.picture_count < len(state.seats) * HAND_SIZE:
        close(state)
        state.cause = "no_cards"
        return
    for seat in state.seats:
        hand = state.hands.setdefault(seat, [])
        hand += [draw(state) for _ in range(HAND_SIZE - len(hand))]
    in_turn = seats_after(storyteller - 1, state.seats)
    state.current = Round(storyteller=state.leader(in_turn, newcomers))
    state.ask(TELL)
    state.round_step = state.step


def spare(state: FelixState, seats: list[int]) -> None:
    state.spared, current = seats, state.current
    if state.phase == TELL:
        in_turn = seats_after(current.storyteller - 1, state.present())
        current.storyteller = state.leader(in_turn, state.newcomers())
        if current.storyteller != in_turn[0]:
            state.ask(TELL)


def draw(state: FelixState) -> str:
    if not state.pile:
        state.pile, state.discards = state.chance().sample(state.discards, len(state.discards)), []
    return state.pile.pop()


def put_down(state: FelixState, seat: int, picture: str) -> None:
    state.hands[seat].remove(picture)
    state.current.played[seat] = picture


def take_back(state: FelixState, *seats: int) -> None:
    """Only for pictures that nobody else has seen."""
    for seat in seats:
        if seat in state.current.played:
            state.hands[seat].append(state.current.played.pop(seat))


def move_on_if_ready(state: FelixState) -> None:
    current = state.current
    if state.phase in (REVEAL, OVER):
        return
    if len(state.explorers()) < MIN_VOTES:
        cut_short(state)
    elif state.phase in (TELL, APPROVE) or waiting(state):
        return
    elif state.phase == PLAY:
        current.shown = state.chance().sample(sorted(current.played.values()), len(current.played))
        state.ask(VOTE)
    else:
        state.ask(REVEAL)


def cut_short(state: FelixState) -> None:
    """The round scores nothing, and still counts as played."""
    current = state.current
    current.votes = {}
    if not current.shown:
        take_back(state, *current.played)
    if state.phase in (TELL, APPROVE):
        current.clue = None  # the table never saw it
        state.cause = "cannot_score"
        advance(state)
    else:
        state.ask(REVEAL)


def drop_out(state: FelixState, seat: int) -> None:
    current = state.current
    if seat not in current.out:
        current.out.append(seat)
    if state.phase == REVEAL:
        return
    if seat == current.storyteller:
        cut_short(state)
        return
    current.votes.pop(seat, None)
    # A picture on show stays there: taking it away would tell whose it was.
    if not current.shown:
        take_back(state, seat)
    move_on_if_ready(state)


def leave(state: FelixState, seat: int) -> None:
    if not state.current.shown:
        take_back(state, seat)
    state.discards += state.hands[seat]
    state.hands[seat] = []
    state.seats.remove(seat)
    if is_too_small(state):
        end_too_small(state)
    else:
        drop_out(state, seat)


def is_too_small(state: FelixState) -> bool:
    return len(state.seats) + len(state.arriving) < MIN_SEATS


def end_too_small(state: FelixState) -> None:
    end_now(state)
    state.cause = "too_few_at_table"


def clear_table(state: FelixState) -> None:
    current = state.current
    if current.shown:
        state.discards += current.shown
    else:
        take_back(state, *current.played)
    current.shown, current.fits = [], []


def advance(state: FelixState) -> None:
    clear_table(state)
    state.past.append(state.current)
    if state.round >= state.rounds:
        close(state)
    else:
        state.round += 1
        begin(state, state.current.storyteller + 1)


def ask_for_another_clue(state: FelixState) -> None:
    """The same round again. Whoever was sitting it out still is."""
    clear_table(state)
    storyteller, out = state.current.storyteller, state.current.out
    begin(state, storyteller)
    state.current.out, state.current.is_retold = out, True


def void(state: FelixState) -> None:
    """This round once it has a clue, or else the one before. Its storyteller tells again."""
    if state.phase not in (TELL, APPROVE):
        clear_table(state)
        state.past.append(latest := state.current)
    elif counted := [round_ for round_ in state.past if not round_.void]:
        clear_table(state)
        latest = counted[-1]
        state.round -= 1
    else:
        raise Refused("nothing_to_void")
    latest.void = True
    begin(state, latest.storyteller)


def end_now(state: FelixState) -> None:
    """A round that has not been revealed is dropped."""
    clear_table(state)
    if state.phase == REVEAL:
        state.past.append(state.current)
    close(state)


def close(state: FelixState) -> None:
    state.current = Round(storyteller=state.current.storyteller)
    state.ask(OVER)
