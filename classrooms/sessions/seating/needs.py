"""What pupils' supports ask of the seating, and of the tables that they sit at."""

from collections.abc import Iterable, Mapping, Sequence

from classrooms.models import Attendance, Session, Support
from games.kits.base import Needs
from games.tables.context import TableContext

Supports = Mapping[int, Support]  # by player id


def supports_in(session: Session) -> Supports:
    rows = Attendance.objects.filter(session=session, pupil__support__isnull=False)
    found = rows.select_related("pupil__support")
    return {each.player_id: each.pupil.support for each in found if each.pupil}


def buddy_pairs(
    attendances: Iterable[Attendance], supports: Supports
) -> list[tuple[Attendance, Attendance]]:
    """Each of these pupils whose buddy is among them, with that buddy."""
    by_pupil = {each.pupil_id: each for each in attendances if each.pupil_id}
    return [
        (by_pupil[each.pupil_id], by_pupil[each.buddy_id])
        for each in supports.values()
        if each.pupil_id in by_pupil and each.buddy_id in by_pupil
    ]


def in_seat_order(pupils: Sequence[Attendance], supports: Supports) -> list[Attendance]:
    """The same circle, from someone who may speak first, so that nobody is seen to be skipped."""
    spared = opening_needs(pupils, supports).spared
    first = next((seat for seat in range(len(pupils)) if seat not in spared), 0)
    return [*pupils[first:], *pupils[:first]]


def opening_needs(pupils: Sequence[Attendance], supports: Supports) -> Needs:
    return _needs({seat: each.player_id for seat, each in enumerate(pupils)}, supports)


def running_needs(context: TableContext, supports: Supports) -> Needs:
    """They outlast a pupil who leaves the table, or the change would show whose they were."""
    return _needs({each.number: each.player_id for each in context.occupants}, supports)


def _needs(players: Mapping[int, int], supports: Supports) -> Needs:
    by_seat = {seat: supports[pk] for seat, pk in players.items() if pk in supports}
    return Needs(
        sorted(seat for seat, each in by_seat.items() if each.never_first),
        any(each.fewer_feelings for each in by_seat.values()),
    )
