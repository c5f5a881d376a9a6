"""A stored table as a game record, and as a replay of its log."""

from typing import Any

import msgspec

from games.kits import KITS
from games.models import Seat, Table
from games.rules.protocol import Move, Setup


def state_of(table: Table) -> Any:
    return KITS[table.game].rules.load(table.snapshot)


def record_of(table: Table) -> dict[str, Any]:
    return KITS[table.game].record(state_of(table))


def own_answers(seat: Seat) -> list[dict[str, Any]]:
    answers = KITS[seat.table.game].own_answers(state_of(seat.table), seat)
    return [{key: value for key, value in each.items() if value} for each in answers]


def replay(table: Table) -> Any:
    moves = (Move(row.kind, tuple(row.args.split()), row.seat) for row in table.moves.all())
    return KITS[table.game].rules.replay(msgspec.json.decode(table.setup, type=Setup), moves)
