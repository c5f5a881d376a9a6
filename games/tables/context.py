"""A table and everyone at it, in memory: all that its screens are made from."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.kits.base import Kit, Person
from games.rules.protocol import Move

COLOURS = 8
COMPUTER_NAMES = ("Pip", "Zig", "Bo", "Tok", "Mo", "Wiz", "Dot", "Kip")


@dataclass(slots=True)
class Occupant:
    seat_id: int
    number: int
    last_round: int | None
    move_number: int
    holding: bool
    blind_step: int | None
    player_id: int
    name: str
    language: str
    display: str
    device_id: int | None
    briefed: bool | None


class UnseatedPlayer(NamedTuple):
    """Shares a device at this table, but has never had a seat at it."""

    player_id: int
    name: str
    device_id: int


@dataclass(slots=True)
class TableContext:
    table_id: int
    room_id: int
    number: int
    kit: Kit
    state: Any
    version: int
    paused: bool
    is_practice: bool
    occupants: list[Occupant]  # past ones too, oldest first: their guesses may still be on show
    language: str = "en"  # the room's
    library_id: int | None = None
    is_time_up: bool | None = None  # None with no time limit
    is_resting: bool = False
    question: str = ""
    unseated_players: list[UnseatedPlayer] = field(default_factory=list)
    new_moves: list[Move] = field(default_factory=list)
    # As it was when locked, so that saving can tell what has changed.
    was_over: bool = False
    stored_seats: list[tuple[Any, ...]] = field(default_factory=list)

    def seated(self) -> list[Occupant]:
        return [each for each in self.occupants if each.last_round is None]

    def on_device(self, device_id: int) -> list[Occupant]:
        return [each for each in self.seated() if each.device_id == device_id]

    def not_playing(self) -> dict[int | None, list[str]]:
        """By device, the names of those on it who have no seat here now."""
        seated = {each.player_id for each in self.seated()}
        everyone = {each.player_id: each for each in self.occupants + self.unseated_players}
        names: dict[int | None, list[str]] = {}
        for player_id, each in everyone.items():
            if player_id not in seated:
                names.setdefault(each.device_id, []).append(each.name)
        return names

    def people(self) -> dict[int, Person]:
        names = {each.number: each.name for each in self.occupants}
        people: dict[int, Person] = {}
        taken: set[int] = set()
        here = [*self.state.seats, *self.state.arriving]
        for seat in dict.fromkeys([*here, *names, *self.state.computers]):
            colour = seat % COLOURS
            while colour in taken and len(taken) < COLOURS:
                colour = (colour + 1) % COLOURS
            taken.add(colour)
            is_computer = seat in self.state.computers
            name = COMPUTER_NAMES[seat % COLOURS] if is_computer else names.get(seat, "")
            people[seat] = Person(name, colour, is_computer)
        return people
