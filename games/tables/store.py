"""Reading and writing a table's rows. Every move passes through here."""

from collections import defaultdict

from django.db.models import QuerySet

from games.kits import KITS
from games.models import Move, Seat, Table
from games.tables.scene import Occupant, Scene

ROOM_COLUMNS = ("room__is_practice", "room__language", "room__library_id")
OCCUPANT_COLUMNS = (
    *("pk", "number", "last_round", "move_number", "holding", "blind_step"),
    *("player_id", "player__name", "player__language"),
    *("player__device_id", "player__device__briefed"),
)


def load(table_id: int, *, lock: bool = False) -> Scene:
    tables = Table.objects.filter(pk=table_id)
    scenes = load_all(tables.select_for_update(of=["self"], no_key=True) if lock else tables)
    if not scenes:
        raise Table.DoesNotExist
    return scenes[0]


def load_all(tables: QuerySet[Table]) -> list[Scene]:
    rows = list(
        tables.values_list(
            "pk", "room_id", "number", "game", "snapshot", "version", "paused", *ROOM_COLUMNS
        )
    )
    occupants = defaultdict(list)
    seats = Seat.objects.filter(table__in=[row[0] for row in rows]).order_by("pk")
    for table_id, *columns in seats.values_list("table_id", *OCCUPANT_COLUMNS):
        occupants[table_id].append(Occupant(*columns))
    return [
        Scene(
            table_id=pk,
            room_id=room,
            number=number,
            kit=KITS[game],
            state=KITS[game].rules.load(snapshot),
            version=version,
            paused=paused,
            is_practice=practice,
            language=language,
            library_id=library,
            occupants=occupants[pk],
        )
        for pk, room, number, game, snapshot, version, paused, practice, language, library in rows
    ]


def save(scene: Scene) -> None:
    """The caller holds the table's lock."""
    Table.objects.filter(pk=scene.table_id).update(
        snapshot=scene.kit.rules.dump(scene.state),
        version=scene.version,
        paused=scene.paused,
        over=scene.state.over,
    )
    Move.objects.bulk_create(
        Move(table_id=scene.table_id, seat=move.seat, kind=move.kind, args=" ".join(move.args))
        for move in scene.new_moves
    )


def save_seat(occupant: Occupant) -> None:
    Seat.objects.filter(pk=occupant.seat_id).update(
        last_round=occupant.last_round,
        move_number=occupant.move_number,
        holding=occupant.holding,
        blind_step=occupant.blind_step,
    )


def table_of_device(device_id: int) -> int | None:
    seats = Seat.objects.filter(player__device_id=device_id, last_round=None)
    return seats.values_list("table_id", flat=True).first()
