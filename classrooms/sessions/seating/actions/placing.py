"""Putting pupils at tables. The caller holds the session's lock."""

from collections.abc import Collection
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext

from classrooms.models import Attendance, School, Session
from classrooms.sessions import options
from classrooms.sessions.roll.actions import roll, set_status, unseat
from classrooms.sessions.seating import needs, plans
from content.lib.errors import NotPossible
from games.models import Seat, Table
from games.rules.protocol import Move, Refused
from games.tables import store
from games.tables.actions import devices, tables
from games.tables.context import TableContext


class Opening:
    """The tables of a plan. Making it changes nothing, so it needs no lock until `open`."""

    def __init__(self, session: Session, plan: plans.Plan) -> None:
        material, supports = options.material(session), needs.supports_in(session)
        self._tables = tables.NewTables(session.room)
        for number, planned in plan.items():
            pupils = needs.in_seat_order(planned, supports)
            adapted = session.kit.adapted(material, needs.opening_needs(pupils, supports))
            self._tables.add(number, [each.player for each in pupils], adapted)
        self._tables.prepare()
        self._seated = [each.pk for pupils in plan.values() for each in pupils]

    def open(self) -> None:
        self._tables.open()
        Attendance.objects.filter(pk__in=self._seated).update(status=Attendance.Status.PRESENT)


def first_tables(session: Session) -> Opening:
    joined = unseated(session)
    if len(joined) < 2:
        raise NotPossible(gettext("At least two pupils must join before you start."))
    return Opening(session, plans.opening_plan(session, joined))


def first_tables_sources(session: Session) -> object:
    """A value that changes whenever `first_tables` may."""
    pupils = session.attendances.values_list("pk", "status", "planned_table", "player__device")
    # Saving a support or a keep-apart pair raises it.
    version = School.objects.filter(pk=session.school_id).values_list("version").first()
    seating = session.seating, session.table_size, set(pupils), version
    return seating, options.material_sources(session)


def adapt(session: Session, table_ids: Collection[int], supports: needs.Supports) -> None:
    """Have these tables do what the supports of their pupils ask."""

    def moves(context: TableContext) -> list[Move]:
        wanted = needs.running_needs(context, supports)
        return [] if context.state.over else session.kit.moves_to_adapt(context.state, wanted)

    for unlocked in filter(moves, store.load_many(table_ids)):
        with tables.edit_table(unlocked.table_id) as context:
            for move in moves(context):
                tables.apply(context, move)


def unseated(session: Session) -> list[Attendance]:
    """Those who have joined and are waiting for a table."""
    seats = Seat.objects.filter(table__room=session.room_id, last_round=None)
    waiting = roll(session).exclude(player__in=seats.values("player")).exclude(player__device=None)
    return [each for each in waiting if each.may_play]


def current_table(attendance: Attendance) -> Table | None:
    return Table.objects.filter(seats__player=attendance.player_id, seats__last_round=None).first()


def seat_at(
    session: Session, attendance: Attendance, table: Table, supports: needs.Supports
) -> None:
    there = roll(session).filter(player__seats__table=table, player__seats__last_round=None)
    plans.check_table(session, table.number, [*there, attendance])
    try:
        tables.seat_player(table.pk, attendance.player)
    except Refused as refusal:
        if refusal.reason in session.kit.refusals:
            raise NotPossible(session.kit.refusal(refusal.reason)) from refusal
        message = gettext("Table %(number)s is full, or has finished.")
        raise NotPossible(message % {"number": table.number}) from refusal
    set_status(attendance, Attendance.Status.PRESENT)
    if supports:
        adapt(session, [table.pk], supports)


def seat_latecomer(session: Session, attendance: Attendance) -> bool:
    """At their device's table, or their own old one, or their buddy's, or the smallest with rounds
    still to play."""
    supports = needs.supports_in(session)
    player, all_tables = attendance.player, session.room.tables.all()
    if player.device_id and (shared := store.table_of_device(player.device_id)):
        seat_at(session, attendance, all_tables.get(pk=shared), supports)
        return True
    last_seat = player.seats.order_by("pk").last()
    own_table = last_seat.table_id if last_seat else None
    pairs = needs.buddy_pairs(roll(session), supports) if supports else []
    mates = {each.player_id for pair in pairs if attendance in pair for each in pair}
    contexts = sorted(
        store.load_all(all_tables.filter(over=False)),
        key=lambda context: (
            context.table_id != own_table,
            mates.isdisjoint(each.player_id for each in context.seated()),
            context.number != attendance.planned_table,
            context.state.round >= context.state.rounds,
            len(context.seated()),
            context.state.round,
        ),
    )
    for context in contexts:
        with suppress(NotPossible):
            seat_at(session, attendance, all_tables.get(pk=context.table_id), supports)
            return True
    return False


def move(session: Session, attendance: Attendance, table: Table) -> bool:
    """Returns whether the pupil had to be taken off a device that stays at another table."""
    player = attendance.player
    if current_table(attendance) == table:
        return False
    unseat(player)
    stays_at = store.table_of_device(player.device_id) if player.device_id else None
    if needs_device := stays_at not in (None, table.pk):
        devices.hand_over(player, None)
    seat_at(session, attendance, table, needs.supports_in(session))
    return needs_device


def bring_buddy(session: Session, attendance: Attendance) -> Attendance | None:
    """Move a pupil's buddy to their table, if there is room and no rule or device is in the way."""
    pairs = dict(needs.buddy_pairs(roll(session), needs.supports_in(session)))
    buddy, table = pairs.get(attendance), current_table(attendance)
    if not (buddy and table) or current_table(buddy) in (None, table):
        return None
    if buddy.player.device and buddy.player.device.players.count() > 1:
        return None
    with suppress(NotPossible), transaction.atomic():
        move(session, buddy, table)
        return buddy
    return None


def open_extra_tables(session: Session) -> None:
    """New tables for everyone who is waiting."""
    waiting = [
        each for each in unseated(session) if not store.table_of_device(each.player.device_id or 0)
    ]
    if not waiting:
        raise NotPossible(gettext("Nobody is waiting for a table."))
    last = max(session.room.tables.values_list("number", flat=True), default=0)
    plan = plans.automatic_plan(session, waiting, new_faces=False)
    Opening(session, {last + number: pupils for number, pupils in plan.items()}).open()
