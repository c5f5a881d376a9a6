"""The only code that changes a table."""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from content.lib.batches import Batch
from games.kits import KITS
from games.kits.base import Author
from games.models import Move as LoggedMove
from games.models import Player, Room, Seat, Table
from games.rules.protocol import PASS, Move, Refused, Setup
from games.signals import devices_changed, tables_saved
from games.tables import store
from games.tables.context import Occupant, TableContext

MAX_MOVES_AHEAD = 10_000


@contextmanager
def edit_table(table_id: int) -> Iterator[TableContext]:
    """Lock a table. On the way out, save it and send `tables_saved`."""
    with transaction.atomic():
        context = store.load(table_id, lock=store.LOCK)
        yield context
        _save([context])


def _save(contexts: Collection[TableContext]) -> None:
    for context in contexts:
        _cover_shared_devices(context)
        context.version += 1
        if context.state.over and not context.was_over and not context.state.cause:
            _save_pace(context)
    store.save(contexts)
    tables_saved.send(None, contexts=contexts)


def _save_pace(context: TableContext) -> None:
    table = Table.objects.filter(pk=context.table_id)
    if opened_at := table.values_list("opened_at", flat=True).get():
        rounds = min(context.state.round, context.state.rounds)
        seconds = (timezone.now() - opened_at).total_seconds()
        table.update(round_seconds=max(0, round(seconds / rounds)))


def _cover_shared_devices(context: TableContext) -> None:
    """A shared device is covered again as soon as its holder has no secret choice to make."""
    rules, state = context.kit.rules, context.state
    for occupant in context.occupants:
        if occupant.holding:
            occupant.holding = rules.is_secret(state) and occupant.number in rules.waiting(state)


def apply(context: TableContext, move: Move) -> None:
    """Make a move, and then the computer players' replies. Call it inside `edit_table`."""
    context.state = context.kit.rules.apply(context.state, move)
    context.new_moves.append(move)
    _let_computers_play(context)


def _let_computers_play(context: TableContext) -> None:
    for move, state in context.kit.rules.computer_turns(context.state):
        context.state = state
        context.new_moves.append(move)


class NewTables:
    """Tables that are dealt in memory, with no lock, and then opened all at once."""

    def __init__(self, room: Room) -> None:
        self.room, self._batch = room, Batch()
        self._tables: list[Table] = []

    def add(
        self,
        number: int,
        players: Sequence[Player],
        material: Mapping[str, Any],
        *,
        seats: int = 0,
    ) -> Table:
        """Computer players take any seats that are left of `seats`, or of the game's fewest."""
        rules = KITS[self.room.game].rules
        seats = max(seats, len(players), rules.min_seats)
        setup = Setup(
            seed=secrets.randbits(62),
            seats=seats,
            options=dict(material),
            computers=tuple(range(len(players), seats)),
        )
        state = rules.start(setup)
        turns = list(rules.computer_turns(state))
        table = Table(
            room=self.room,
            number=number,
            game=self.room.game,
            opened_at=timezone.now(),
            setup=msgspec.json.encode(setup).decode(),
            snapshot=rules.dump(turns[-1][1] if turns else state),
            version=1,
        )
        self._tables.append(self._batch.save(table))
        self._batch.save_all(
            Seat(table=table, number=seat, player=player) for seat, player in enumerate(players)
        )
        self._batch.save_all(
            LoggedMove(table=table, seat=move.seat, kind=move.kind, args=" ".join(move.args))
            for move, _state in turns
        )
        return table

    def prepare(self) -> None:
        self._batch.prepare()

    @transaction.atomic
    def open(self) -> None:
        self._batch.write()
        tables_saved.send(None, contexts=store.load_many([each.pk for each in self._tables]))


def open_table(
    room: Room,
    number: int,
    players: Sequence[Player],
    material: Mapping[str, Any],
    *,
    seats: int = 0,
) -> Table:
    new = NewTables(room)
    table = new.add(number, players, material, seats=seats)
    new.open()
    return table


class AlreadyApplied(Exception):
    """A tap that was sent again, or overtaken by a newer one."""


def own_seat(context: TableContext, device_id: int, seat_id: int | None) -> Occupant:
    """The occupant of a seat, or Refused unless it is one of this device's own."""
    for occupant in context.on_device(device_id):
        if occupant.seat_id == seat_id:
            return occupant
    raise Refused("not_seated")


class Play(NamedTuple):
    table_id: int
    device_id: int
    seat_id: int | None
    move: Move
    step: int
    move_number: int


def play(
    table_id: int,
    device_id: int,
    seat_id: int | None,
    move: Move,
    *,
    step: int,
    move_number: int,
    text: str = "",
) -> None:
    """A pupil's move. Raises Refused or AlreadyApplied, and then nothing has changed."""
    with edit_table(table_id) as context:
        _play(context, Play(table_id, device_id, seat_id, move, step, move_number), text)


def play_together(plays: Sequence[Play]) -> list[bool]:
    """Moves with no typed text, in one transaction. Says which were made.

    It leaves out any that is refused, or whose table is locked, so that none holds up the rest.
    """

    made = [False] * len(plays)
    with transaction.atomic():
        free = store.load_many({one.table_id for one in plays}, lock=store.LOCK_IF_FREE)
        contexts = {context.table_id: context for context in free}
        for index, one in enumerate(plays):
            if context := contexts.get(one.table_id):
                with suppress(Refused, AlreadyApplied):
                    _play(context, one, "")
                    made[index] = True
        _save([context for context in free if context.new_moves])
    return made


def _play(context: TableContext, one: Play, text: str) -> None:
    """Checks and applies a pupil's move. A refusal leaves nothing of it in the context."""
    occupant = own_seat(context, one.device_id, one.seat_id)
    move = Move(one.move.kind, one.move.args, occupant.number)
    if one.move_number <= occupant.move_number:
        raise AlreadyApplied
    if one.move_number > occupant.move_number + MAX_MOVES_AHEAD:
        raise Refused("malformed")
    if context.paused and move.kind != PASS:
        raise Refused("paused")
    if not context.kit.rules.answers_now(context.state, move, one.step):
        raise Refused("stale")
    if context.is_time_up and context.state.round < context.state.rounds and not context.state.over:
        apply(context, Move("finish"))
    author = Author(context.room_id, context.table_id, occupant.player_id, occupant.language)
    apply(context, context.kit.with_text(context.state, author, move, text))
    occupant.move_number = one.move_number
    _cover_shared_devices(context)


def hand_device_to(table_id: int, device_id: int, seat_id: int | None) -> None:
    with edit_table(table_id) as context:
        holder = own_seat(context, device_id, seat_id)
        for occupant in context.on_device(device_id):
            occupant.holding = occupant is holder


def intervene(table_id: int, kind: str, *args: str | int, step: int | None = None) -> None:
    """The teacher's move. With `step`, it is refused if the table has moved on since."""
    with edit_table(table_id) as context:
        if step is not None and step != context.state.step:
            raise Refused("stale")
        apply(context, Move(kind, tuple(map(str, args))))


def set_paused(table_id: int, paused: bool) -> None:
    with edit_table(table_id) as context:
        context.paused = paused
        for occupant in context.occupants:
            occupant.holding = False


def seat_player(table_id: int, player: Player) -> None:
    """Seats a player during a game: in their former seat, if that is still free."""
    with edit_table(table_id) as context:
        rules = context.kit.rules
        own = [each.number for each in context.occupants if each.player_id == player.pk]
        is_free = own and rules.is_free(context.state, own[-1])
        number = own[-1] if is_free else rules.free_seat(context.state)
        if number is None:
            raise Refused("full")
        apply(context, Move("arrive", (str(number),)))
        first_round = context.state.round + (number in context.state.arriving)
        Seat.objects.create(
            table_id=table_id, number=number, player=player, first_round=first_round
        )
        context.occupants = store.load(table_id).occupants


def unseat_player(player: Player) -> None:
    seat = player.seats.filter(last_round=None).first()
    if seat is None:
        return
    with edit_table(seat.table_id) as context:
        occupant = next(each for each in context.occupants if each.seat_id == seat.pk)
        occupant.last_round = min(context.state.round, context.state.rounds)
        if not context.state.over:
            apply(context, Move("leave", (str(occupant.number),)))
        if player.device_id:
            _hide_choices(context, context.on_device(player.device_id))
            devices_changed.send(None, device_ids=[player.device_id])


def hide_choices(table_id: int, player_ids: Sequence[int]) -> None:
    """These players' device has changed hands: what they chose stands, but is not shown again."""
    with edit_table(table_id) as context:
        _hide_choices(context, [each for each in context.seated() if each.player_id in player_ids])


def _hide_choices(context: TableContext, occupants: list[Occupant]) -> None:
    rules, state = context.kit.rules, context.state
    for occupant in occupants:
        if rules.view(state, occupant.number) != rules.view(state, occupant.number, recall=False):
            occupant.blind_step = state.round_step
        occupant.holding = False


def redraw(table_id: int) -> None:
    with edit_table(table_id):
        pass
