"""Reading and writing a table's rows.

Every move passes through here, so this is plain SQL: building the same five queries with the ORM
takes several times as long as running them.
"""

from django.db import connection
from django.db.models import QuerySet

from games.kits import KITS
from games.models import Table
from games.tables.scene import Occupant, Scene

READ_TABLE = """
    SELECT t.room_id, t.number, t.game, t.snapshot, t.version, t.paused,
           r.is_practice, r.language, r.library_id
    FROM games_table t JOIN games_room r ON r.id = t.room_id
    WHERE t.id = %s
"""
# SQLite needs no row lock: its transactions begin by taking the one write lock.
LOCKS = {"postgresql": "FOR NO KEY UPDATE OF t"}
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


def load(table_id: int, *, lock: bool = False) -> Scene:
    with connection.cursor() as cursor:
        cursor.execute(READ_TABLE + (LOCKS.get(cursor.db.vendor, "") if lock else ""), [table_id])
        if (row := cursor.fetchone()) is None:
            raise Table.DoesNotExist
        # A query of its own, so that it sees what the lock's last holder wrote.
        cursor.execute(READ_SEATS, [table_id])
        occupants = [Occupant(*seat) for seat in cursor.fetchall()]
    room_id, number, game, snapshot, version, paused, is_practice, language, library_id = row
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
        occupants=occupants,
    )


def load_all(tables: QuerySet[Table]) -> list[Scene]:
    return [load(pk) for pk in tables.values_list("pk", flat=True)]


def save(scene: Scene) -> None:
    """The caller holds the table's lock."""
    snapshot = scene.kit.rules.dump(scene.state)
    with connection.cursor() as cursor:
        cursor.execute(
            SAVE_TABLE, [snapshot, scene.version, scene.paused, scene.state.over, scene.table_id]
        )
        for move in scene.new_moves:
            cursor.execute(LOG_MOVE, [scene.table_id, move.seat, move.kind, " ".join(move.args)])


def save_seat(seat: Occupant) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            SAVE_SEAT,
            [seat.last_round, seat.move_number, seat.holding, seat.blind_step, seat.seat_id],
        )


def table_of_device(device_id: int) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute(FIND_TABLE, [device_id])
        row = cursor.fetchone()
    return int(row[0]) if row else None
