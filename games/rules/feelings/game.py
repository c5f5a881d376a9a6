"""FEELINGS: roll the die, draw, swap or ask, then everyone lays sets."""

from random import Random
from typing import Any

from games.rules.feelings import cards, computer, scoring, turns
from games.rules.feelings.state import (
    ANSWER,
    DEALT,
    EMPTY,
    GIVE,
    MAX_TURNS,
    PUT_BACK,
    SEATS,
    Event,
    FeelingsState,
    Turn,
)
from games.rules.feelings.view import View, view
from games.rules.protocol import OVER, Game, Move, Refused, Setup

OWING = (PUT_BACK, GIVE, ANSWER)
IDLE_MOVES = ("roll", "wait", "back", "done")
PICKING_MOVES = ("put", "offer", "give", "lay")


class Feelings(Game[FeelingsState, View]):
    slug = "feelings"
    min_seats = SEATS
    max_seats = SEATS
    state_type = FeelingsState

    def start(self, setup: Setup) -> FeelingsState:
        state = FeelingsState(
            **self.seating(setup),
            rounds=MAX_TURNS,
            held=[],
            laid=[[] for _ in range(SEATS)],
            pile=[],
            turn=Turn(roller=0),
        )
        deck = state.chance().sample(cards.DECK, len(cards.DECK))
        dealt, state.pile = deck[: SEATS * DEALT], deck[SEATS * DEALT :]
        state.held = [cards.in_order(dealt[seat::SEATS]) for seat in state.seats]
        state.tell(Event("dealt", SEATS - 1, count=DEALT))
        turns.begin(state, 0)
        return state

    def moves(self, state: FeelingsState, seat: int) -> list[Move]:
        return turns.moves(state, seat)

    def play(self, state: FeelingsState, seat: int, move: Move) -> None:
        offered = self.moves(state, seat)
        if move.kind == "back":
            move = Move("back", (), seat)  # whatever had been picked
        if move.kind in PICKING_MOVES and all(card in cards.FACES for card in move.args):
            move = Move(move.kind, tuple(cards.in_order(move.args)), seat)
        if move not in offered:
            raise Refused(why_not(move, offered))
        turns.make(state, seat, move)
        self.stand_in(state)

    def stand_in(self, state: FeelingsState) -> None:
        """Answer for those who sit this turn out: they wait, lay nothing, and pay what they owe."""
        while seats := [seat for seat in state.waiting() if seat in state.turn.out]:
            if state.phase in OWING:
                self.pay(state, seats[0])
            else:
                idle = [move for move in self.moves(state, seats[0]) if move.kind in IDLE_MOVES]
                turns.make(state, seats[0], idle[0])

    def pay(self, state: FeelingsState, seat: int) -> None:
        move = computer.choose(view(state, seat), self.moves(state, seat), state.chance())
        turns.make(state, seat, move)

    def can_pass(self, state: FeelingsState, seat: int) -> bool:
        return state.phase not in (OVER, EMPTY) and seat in set(state.seats) - set(state.turn.out)

    def excuse(self, state: FeelingsState, seat: int) -> None:
        state.turn.out.append(seat)
        self.stand_in(state)

    def skip_step(self, state: FeelingsState, seat: int) -> None:
        self.excuse(state, seat)

    def leave(self, state: FeelingsState, seat: int) -> None:
        if seat in state.computers:
            raise Refused("not_seated")
        state.computers.append(seat)
        if len(state.computers) == SEATS:
            # Computers alone would finish the game at once, before the teacher could undo this.
            state.interrupted = state.phase
            state.ask(EMPTY)

    def free_seat(self, state: FeelingsState) -> int | None:
        """The one that a computer has had longest, so a recent leaver can have their own back."""
        return None if state.over else next(iter(state.computers), None)

    def is_free(self, state: FeelingsState, seat: int) -> bool:
        return not state.over and seat in state.computers

    def arrive(self, state: FeelingsState, seat: int) -> None:
        state.computers.remove(seat)
        if state.phase == EMPTY:
            state.ask(state.interrupted)

    def void(self, state: FeelingsState) -> None:
        raise Refused("never_void")

    def finish(self, state: FeelingsState) -> None:
        if state.phase == EMPTY:
            self.end(state)
        else:
            super().finish(state)

    def end(self, state: FeelingsState) -> None:
        if state.phase == EMPTY:
            state.phase = state.interrupted
        if state.phase == PUT_BACK:
            self.pay(state, state.turn.roller)  # nobody is counted with extra cards
        super().end(state)

    def waiting(self, state: FeelingsState) -> list[int]:
        return state.waiting()

    def awaits_teacher(self, state: FeelingsState) -> bool:
        return state.phase == EMPTY

    def is_secret(self, state: FeelingsState) -> bool:
        return not state.over  # every question is asked beside the player's hand

    def view(self, state: FeelingsState, seat: int | None, *, recall: bool = True) -> View:
        return view(state, seat, recall=recall)

    def computer_move(self, view: View, moves: list[Move], chance: Random) -> Move:
        return computer.choose(view, moves, chance)

    def result(self, state: FeelingsState) -> dict[str, Any]:
        scores = scoring.scores(state.laid, state.held)
        return {"scores": scores, "winners": scoring.winners(scores)}

    def history(self, state: FeelingsState) -> dict[str, Any]:
        record = {
            "turns": state.round - (state.turn.die is None),
            "laid": [[list(each) for each in sets] for sets in state.laid],
            "held": state.held,
            "pile": state.pile,
        }
        return record | ({"computers": sorted(state.computers)} if state.computers else {})


def why_not(move: Move, offered: list[Move]) -> str:
    if not offered:
        return "not_your_turn"
    sizes = {len(each.args) for each in offered if each.kind == move.kind}
    if move.kind in ("put", "offer", "give") and sizes and len(move.args) not in sizes:
        return "pick_one_or_two" if len(sizes) > 1 else "pick_one" if 1 in sizes else "pick_two"
    return "illegal"
