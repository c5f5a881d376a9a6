"""The verbs that every game offers."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct

RECORD_FORMAT = 1
OVER = "over"
PASS = "pass"


class Refused(Exception):
    """The move is not allowed. `reason` is a code that the screens put into words."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Move(Struct, frozen=True):
    kind: str
    args: tuple[str, ...] = ()
    seat: int | None = None  # None: the teacher

    def number(self, index: int = 0) -> int:
        """An argument that must be a whole number."""
        if index >= len(self.args) or not self.args[index].isdecimal():
            raise Refused("malformed")
        return int(self.args[index])


class Setup(Struct, frozen=True):
    """With the move log, all that is needed to play a game again."""

    seed: int
    seats: int
    options: dict[str, Any]
    computers: tuple[int, ...] = ()


class State(Struct, kw_only=True):
    """What every game keeps. This is stored, so a field added later needs a default."""

    seed: int
    seats: list[int]  # playing now, in turn order
    seat_count: int  # seat numbers given out so far
    computers: list[int] = []
    arriving: list[int] = []
    phase: str = ""
    round: int = 1
    rounds: int = 1
    step: int = 0  # names the question on the table; a move answers one step
    round_step: int = 0  # the step at which this round began
    chances: int = 0
    cause: str = ""  # why play has just taken an unexpected turn, until someone plays on
    is_shortened: bool = False  # the teacher made an earlier round the last
    spared: list[int] = []  # seats that are never first to speak. No view or record shows them.

    @property
    def over(self) -> bool:
        return self.phase == OVER

    def ask(self, phase: str) -> None:
        """Put a new question to the table, which makes answers to the last one stale."""
        self.phase = phase
        self.step += 1

    def explanation(self) -> str:
        """A code for what the pupils need to be told, if anything."""
        return self.cause or ("shortened" if self.over and self.is_shortened else "")

    def leader(self, in_turn: list[int], newcomers: Container[int]) -> int:
        """The first of `in_turn`, but no spared seat that has yet to see a round led."""
        ready = (seat for seat in in_turn if seat not in self.spared or seat not in newcomers)
        return next(ready, in_turn[0])

    def chance(self) -> Random:
        self.chances += 1
        return Random(f"{self.seed}:{self.chances}")


def seats_after(seat: int, seats: Iterable[int]) -> list[int]:
    """`seats` in turn order, from the one after `seat` round to `seat` itself."""
    return sorted(seats, key=lambda other: (other <= seat, other))


S = TypeVar("S", bound=State)
V = TypeVar("V")


class Game(ABC, Generic[S, V]):
    """One game's rules. `apply` is pure; the hooks below it change the copy that it gives them."""

    slug: ClassVar[str]
    min_seats: ClassVar[int]
    max_seats: ClassVar[int]
    state_type: type[S]

    @abstractmethod
    def start(self, setup: Setup) -> S: ...

    @abstractmethod
    def moves(self, state: S, seat: int) -> list[Move]:
        """Everything this seat may do now, passing aside."""

    @abstractmethod
    def waiting(self, state: S) -> list[int]:
        """The seats that the table cannot go on without."""

    @abstractmethod
    def is_secret(self, state: S) -> bool:
        """Whether a shared device must be handed over before a seat answers."""

    @abstractmethod
    def can_pass(self, state: S, seat: int) -> bool: ...

    @abstractmethod
    def view(self, state: S, seat: int | None, *, recall: bool = True) -> V:
        """What a seat may see, or with None what anyone may. Built field by field.

        Without `recall` it leaves out the secret choices that the seat has already made.
        """

    @abstractmethod
    def result(self, state: S) -> dict[str, Any]: ...

    @abstractmethod
    def history(self, state: S) -> dict[str, Any]:
        """The game's own keys of its record."""

    @abstractmethod
    def computer_move(self, view: V, moves: list[Move], chance: Random) -> Move:
        """A computer player's choice, from its own seat's view alone."""

    def seating(self, setup: Setup) -> dict[str, Any]:
        """The fields that every new state starts with. Refuses a table of the wrong size."""
        if not self.min_seats <= setup.seats <= self.max_seats:
            raise Refused("seat_count")
        return {
            "seed": setup.seed,
            "seats": list(range(setup.seats)),
            "seat_count": setup.seats,
            "computers": list(setup.computers),
            "spared": list(setup.options.get("spared", ())),
        }

    def teacher_view(self, state: S) -> V:
        return self.view(state, None)

    def awaits_teacher(self, state: S) -> bool:
        """Whether the table is stopped until the teacher acts."""
        return False

    def free_seat(self, state: S) -> int | None:
        """The seat that a newcomer would take, if there is one."""
        if state.over or len(state.seats) + len(state.arriving) >= self.max_seats:
            return None
        return state.seat_count

    def is_free(self, state: S, seat: int) -> bool:
        """Whether a newcomer may take this very seat."""
        return seat == self.free_seat(state)

    def record(self, state: S) -> dict[str, Any]:
        head = {"format": RECORD_FORMAT, "game": self.slug, "seats": state.seat_count}
        return {**head, **self.history(state), "result": self.result(state)}

    def dump(self, state: S) -> str:
        return msgspec.json.encode(state).decode()

    def load(self, snapshot: str) -> S:
        return msgspec.json.decode(snapshot, type=self.state_type)

    def answers_now(self, state: S, move: Move, step: int) -> bool:
        """Whether a move made at `step` is still meant. A pass holds for its whole round."""
        if move.kind == PASS:
            return state.round_step <= step <= state.step
        return step == state.step

    def apply(self, state: S, move: Move) -> S:
        """The state after `move`. Raises Refused, and never changes `state`."""
        if state.over:
            raise Refused("over")
        state = self.load(self.dump(state))
        if move.seat is not None and move.seat not in state.computers:
            state.cause = ""
        if move.seat is None:
            self.intervene(state, move)
        elif move.seat not in state.seats:
            raise Refused("not_seated")
        elif move.kind != PASS:
            self.play(state, move.seat, move)
        elif self.can_pass(state, move.seat):
            self.pass_round(state, move.seat)
        else:
            raise Refused("nothing_to_pass")
        return state

    def computer_turns(self, state: S) -> Iterator[tuple[Move, S]]:
        """Each move that computer players make, with its state, until people are waited for."""
        while seats := [seat for seat in self.waiting(state) if seat in state.computers]:
            chance = Random(f"{state.seed}:computer:{state.step}:{seats[0]}")
            view, moves = self.view(state, seats[0]), self.moves(state, seats[0])
            move = self.computer_move(view, moves, chance)
            state = self.apply(state, move)
            yield move, state

    def replay(self, setup: Setup, moves: Iterable[Move]) -> S:
        state = self.start(setup)
        for move in moves:
            state = self.apply(state, move)
        return state

    def intervene(self, state: S, move: Move) -> None:
        """The teacher's moves. A game with more of them extends this."""
        match move.kind:
            case "skip" if move.number() in self.waiting(state):
                self.skip_step(state, move.number())
            case "excuse" if self.can_pass(state, move.number()):
                self.excuse(state, move.number())
            case "leave" if move.number() in state.arriving:
                state.arriving.remove(move.number())
            case "leave" if move.number() in state.seats:
                self.leave(state, move.number())
            case "arrive" if self.is_free(state, move.number()):
                state.seat_count = max(state.seat_count, move.number() + 1)
                self.arrive(state, move.number())
            case "arrive":
                raise Refused("full")
            case "spare":
                self.spare(state, [move.number(index) for index in range(len(move.args))])
            case "void":
                state.cause = "voided"
                self.void(state)
            case "finish":
                state.is_shortened = state.is_shortened or state.round < state.rounds
                self.finish(state)
            case "end":
                self.end(state)
                state.cause = "ended"
            case _:
                raise Refused("not_now")

    @abstractmethod
    def play(self, state: S, seat: int, move: Move) -> None: ...

    @abstractmethod
    def skip_step(self, state: S, seat: int) -> None:
        """Stop waiting for this seat's answer."""

    @abstractmethod
    def excuse(self, state: S, seat: int) -> None:
        """Take the seat out of the rest of this round."""

    def pass_round(self, state: S, seat: int) -> None:
        self.excuse(state, seat)

    @abstractmethod
    def leave(self, state: S, seat: int) -> None: ...

    def arrive(self, state: S, seat: int) -> None:
        state.arriving.append(seat)

    def spare(self, state: S, seats: list[int]) -> None:
        """From now on these seats, and no others, are never first to speak."""
        state.spared = seats

    @abstractmethod
    def void(self, state: S) -> None: ...

    def finish(self, state: S) -> None:
        """Make this round the last."""
        state.rounds = state.round

    def end(self, state: S) -> None:
        state.ask(OVER)
