"""Reading and writing a table's rows, and reading those of players who wait for one.

Every move and join passes through here, so this is plain SQL: the ORM takes several times as long
to build these queries as the database to run them. Columns are named for the fields that they fill.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from games.kits import KITS
from games.models import Device, Room, Table
from games.tables.context import Occupant, TableContext, UnseatedPlayer
from games.tables.sql import Row, Statement, among, instance, moment, run

READ_TABLE = """
    SELECT t.id AS table_id, t.room_id, t.number, t.game, t.snapshot, t.version, t.paused,
           r.is_practice, r.language, r.library_id, r.is_resting, r.question,
           r.last_round_at <= %s AS is_time_up
    FROM games_table t JOIN games_room r ON r.id = t.room_id
    WHERE t.id = %s
"""
LOCK = "FOR NO KEY UPDATE OF t"
LOCK_IF_FREE = f"{LOCK} SKIP LOCKED"
READ_SEATS = """
    SELECT s.id AS seat_id, s.number, s.last_round, s.move_number, s.holding, s.blind_step,
           s.player_id, p.name, p.language, p.display, p.device_id, d.briefed,
           (SELECT COUNT(*) FROM games_player o WHERE o.device_id = p.device_id) > 1 AS is_sharing
    FROM games_seat s
    JOIN games_player p ON p.id = s.player_id
    LEFT JOIN games_device d ON d.id = p.device_id
    WHERE s.table_id = %s ORDER BY s.id
"""
READ_UNSEATED = """
    SELECT DISTINCT other.id AS player_id, other.name, other.device_id
    FROM games_seat s
    JOIN games_player p ON p.id = s.player_id
    JOIN games_player other ON other.device_id = p.device_id AND other.id <> p.id
    WHERE s.table_id = %s AND NOT EXISTS (
        SELECT 1 FROM games_seat own WHERE own.player_id = other.id AND own.table_id = s.table_id
    ) ORDER BY other.id
"""
FIND_TABLE = """
    SELECT s.table_id FROM games_seat s JOIN games_player p ON p.id = s.player_id
    WHERE p.device_id = %s AND s.last_round IS NULL
"""
READ_WAITING = """
    SELECT p.id AS pk, p.name, p.language, p.display, p.is_removed, p.device_id, d.briefed,
           r.game, r.library_id,
           r.language AS room_language, r.is_resting, r.question,
           EXISTS (SELECT 1 FROM games_table t WHERE t.room_id = r.id) AS has_started
    FROM games_player p
    JOIN games_device d ON d.id = p.device_id
    JOIN games_room r ON r.id = p.room_id
    WHERE p.device_id = %s ORDER BY p.id
"""
READ_DEVICE = """
    SELECT d.id, d.room_id, d.briefed, d.seen_at, r.game, r.language, r.library_id, r.is_practice
    FROM games_device d JOIN games_room r ON r.id = d.room_id WHERE d.token_hash = %s
"""
FIND_SEATED = """
    SELECT s.table_id, s.player_id FROM games_seat s JOIN games_player p ON p.id = s.player_id
    WHERE s.last_round IS NULL AND (p.id = %s OR p.device_id IN (%s, %s))
"""
SAVE_PLAYER_DEVICE = "UPDATE games_player SET device_id = %s WHERE id = %s"
SAVE_ARRIVAL = "UPDATE games_device SET briefed = FALSE, seen_at = %s WHERE id = %s"
READ_PLACES = """
    SELECT p.device_id, COALESCE(MAX(s.table_id), 0) AS table_id,
           COALESCE(MAX(t.version), 0) AS version
    FROM games_player p
    LEFT JOIN games_seat s ON s.player_id = p.id AND s.last_round IS NULL
    LEFT JOIN games_table t ON t.id = s.table_id
    WHERE p.device_id {among} GROUP BY p.device_id
"""
SAVE_SEEN = "UPDATE games_device SET seen_at = %s WHERE seen_at < %s AND id {among}"
SAVE_TABLE = """
    UPDATE games_table SET snapshot = %s, version = %s, paused = %s, "over" = %s WHERE id = %s
"""
SAVE_SEAT = """
    UPDATE games_seat SET last_round = %s, move_number = %s, holding = %s, blind_step = %s
    WHERE id = %s
"""
LOG_MOVE = "INSERT INTO games_move (table_id, seat, kind, args) VALUES (%s, %s, %s, %s)"


def load(table_id: int, *, lock: str = "") -> TableContext:
    if contexts := load_many([table_id], lock=lock):
        return contexts[0]
    raise Table.DoesNotExist


def load_all(tables: QuerySet[Table]) -> list[TableContext]:
    return load_many(tables.values_list("pk", flat=True))


def load_many(table_ids: Collection[int], *, lock: str = "") -> list[TableContext]:
    """Leaves out tables that are gone and, with LOCK_IF_FREE, those locked by someone else."""
    # SQLite's transactions begin by taking the one write lock.
    read_table = READ_TABLE if connection.vendor == "sqlite" else READ_TABLE + lock
    # The seats have a statement of their own, so that it sees what the lock's last holder wrote.
    now = moment(timezone.now())
    queries: list[Statement] = [(read_table, [now]), (READ_SEATS, [])]
    results = run(*((sql, [*values, pk]) for pk in table_ids for sql, values in queries))
    found = zip(results[::2], results[1::2], strict=True)
    contexts = [_context(seats, **table[0]) for table, seats in found if table]
    if lock:
        for context in contexts:
            context.was_over, context.stored_seats = context.state.over, _seat_rows(context)
    return contexts


def _context(seats: list[Row], game: str, snapshot: str, **table: Any) -> TableContext:
    sharing = [row.pop("is_sharing") for row in seats]
    unseated = run((READ_UNSEATED, [table["table_id"]]))[0] if any(sharing) else []
    return TableContext(
        kit=KITS[game],
        state=KITS[game].rules.load(snapshot),
        occupants=[Occupant(**row) for row in seats],
        unseated_players=[UnseatedPlayer(**row) for row in unseated],
        **table,
    )


def _seat_rows(context: TableContext) -> list[tuple[Any, ...]]:
    """The values of SAVE_SEAT, for each seat."""
    return [
        (seat.last_round, seat.move_number, seat.holding, seat.blind_step, seat.seat_id)
        for seat in context.occupants
    ]


def save(contexts: Collection[TableContext]) -> None:
    """Writes the tables, their changed seats and their new moves. The caller holds the locks."""
    run(*(statement for context in contexts for statement in _save_statements(context)))


def _save_statements(context: TableContext) -> list[Statement]:
    table_id, snapshot = context.table_id, context.kit.rules.dump(context.state)
    return [
        (SAVE_TABLE, [snapshot, context.version, context.paused, context.state.over, table_id]),
        *((SAVE_SEAT, row) for row in _seat_rows(context) if row not in context.stored_seats),
        *((LOG_MOVE, [table_id, m.seat, m.kind, " ".join(m.args)]) for m in context.new_moves),
    ]


def table_of_device(device_id: int) -> int | None:
    [rows] = run((FIND_TABLE, [device_id]))
    return int(rows[0]["table_id"]) if rows else None


def device_with(token_hash: str) -> Device | None:
    """With its room, whose other fields are read only if they are asked for."""
    [rows] = run((READ_DEVICE, [token_hash]))
    if not rows:
        return None
    device = instance(Device, rows[0])
    device.room = instance(Room, rows[0] | {"id": rows[0]["room_id"]})
    return device


def move_player(player_id: int, old: int | None, new: int | None) -> list[tuple[int, int]]:
    """From one device to another. Returns the table and player of each seat on either."""
    seated, *_ = run(
        (FIND_SEATED, [player_id, old, new]),
        (SAVE_PLAYER_DEVICE, [new, player_id]),
        (SAVE_ARRIVAL, [moment(timezone.now()), new]),
    )
    return [(row["table_id"], row["player_id"]) for row in seated]


def places(device_ids: Collection[int]) -> dict[int, tuple[int, int]]:
    """Each device's table and its version, or zeros. Devices with no player are left out."""
    [rows] = run(among(READ_PLACES, [], device_ids))
    return {row["device_id"]: (row["table_id"], row["version"]) for row in rows}


def save_seen(device_ids: Collection[int], now: datetime, unless_within: timedelta) -> None:
    run(among(SAVE_SEEN, [moment(now), moment(now - unless_within)], device_ids))


class WaitingPlayer(NamedTuple):
    """A player with no table, and what their screen needs to know of their device and room."""

    pk: int
    name: str
    language: str
    display: str
    briefed: bool
    game: str
    room_language: str
    library_id: int | None
    has_started: bool
    is_removed: bool
    device_id: int
    is_resting: bool
    question: str


def waiting_players(device_id: int) -> list[WaitingPlayer]:
    """The players of a device that is at no table."""
    [rows] = run((READ_WAITING, [device_id]))
    return [WaitingPlayer(**row) for row in rows]
