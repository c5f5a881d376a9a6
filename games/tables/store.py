"""Reading and writing a table's rows.

Every move passes through here, so this is plain SQL: building the same five queries with the ORM
takes several times as long as running them.
"""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.kits import KITS
from games.models import Table
from games.tables.scene import Occupant, Scene

Row = tuple[Any, ...]
Statement = tuple[str, Sequence[Any]]

READ_TABLE = """
    SELECT t.room_id, t.number, t.game, t.snapshot, t.version, t.paused,
           r.is_practice, r.language, r.library_id
    FROM games_table t JOIN games_room r ON r.id = t.room_id
    WHERE t.id = %s
"""
# SQLite needs no row lock: its transactions begin by taking the one write lock.
LOCK = "FOR NO KEY UPDATE OF t"
# In the order of Occupant's fields.
READ_SEATS = """
    SELECT s.id, s.number, s.last_round, s.move_number, s.holding, s.blind_step,
           p.id, p.name, p.language, p.device_id, d.briefed
    FROM games_seat s
    JOIN games_player p ON p.id = s.player_id
    LEFT JOIN games_device d ON d.id = p.device_id
    WHERE s.table_id = %s ORDER BY s.id
"""
FIND_TABLE = """
    SELECT s.table_id FROM games_seat s JOIN games_player p ON p.id = s.player_id
    WHERE p.device_id = %s AND s.last_round IS NULL
"""
SAVE_TABLE = """
    UPDATE games_table SET snapshot = %s, version = %s, paused = %s, "over" = %s WHERE id = %s
"""
SAVE_SEAT = """
    UPDATE games_seat SET last_round = %s, move_number = %s, holding = %s, blind_step = %s
    WHERE id = %s
"""
LOG_MOVE = "INSERT INTO games_move (table_id, seat, kind, args) VALUES (%s, %s, %s, %s)"


def _run(*statements: Statement) -> list[list[Row]]:
    """Each statement's rows. PostgreSQL gets them all in one round trip, and runs them in turn."""
    results = []
    with connection.cursor() as cursor:
        if cursor.db.vendor == "postgresql":
            script = ";".join(sql for sql, _ in statements)
            cursor.execute(script, [value for _, values in statements for value in values])
            for _ in statements:
                results.append(cursor.fetchall() if cursor.rownumber is not None else [])
                cursor.nextset()
        else:
            for sql, values in statements:
                cursor.execute(sql.replace(LOCK, ""), values)
                results.append(cursor.fetchall())
    return results


def load(table_id: int, *, lock: bool = False) -> Scene:
    # The seats have a statement of their own, so that it sees what the lock's last holder wrote.
    read_table = READ_TABLE + LOCK if lock else READ_TABLE
    tables, seats = _run((read_table, [table_id]), (READ_SEATS, [table_id]))
    if not tables:
        raise Table.DoesNotExist
    room_id, number, game, snapshot, version, paused, is_practice, language, library_id = tables[0]
    return Scene(
        table_id=table_id,
        room_id=room_id,
        number=number,
        kit=KITS[game],
        state=KITS[game].rules.load(snapshot),
        version=version,
        paused=paused,
        is_practice=is_practice,
        language=language,
        library_id=library_id,
        occupants=[Occupant(*seat) for seat in seats],
    )


def load_all(tables: QuerySet[Table]) -> list[Scene]:
    return [load(pk) for pk in tables.values_list("pk", flat=True)]


def seat_rows(scene: Scene) -> list[Row]:
    """What can change about each seat."""
    return [
        (seat.last_round, seat.move_number, seat.holding, seat.blind_step, seat.seat_id)
        for seat in scene.occupants
    ]


def save(scene: Scene, stored_seats: Collection[Row]) -> None:
    """The caller holds the table's lock. `stored_seats` are its `seat_rows` as loaded."""
    table_id, snapshot = scene.table_id, scene.kit.rules.dump(scene.state)
    _run(
        (SAVE_TABLE, [snapshot, scene.version, scene.paused, scene.state.over, table_id]),
        *((SAVE_SEAT, row) for row in seat_rows(scene) if row not in stored_seats),
        *((LOG_MOVE, [table_id, m.seat, m.kind, " ".join(m.args)]) for m in scene.new_moves),
    )


def table_of_device(device_id: int) -> int | None:
    [rows] = _run((FIND_TABLE, [device_id]))
    return int(rows[0][0]) if rows else None
