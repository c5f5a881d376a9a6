"""Keeps a session's roll (its list of pupils, as `Attendance` rows) in step with its class."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext

from classrooms.models import Attendance, Class, Pupil, Session, Support
from classrooms.sessions.actions import edit_session
from classrooms.sessions.roll.names import short_names
from content.lib.errors import NotPossible
from games.models import Player, Seat, Table
from games.tables.actions import devices, tables


def roll(session: Session) -> QuerySet[Attendance]:
    return session.attendances.select_related("player__device", "pupil").order_by("player__name")


def unused_names(session: Session) -> QuerySet[Attendance]:
    """Names typed in a quick session that nobody has played under: slips, not absent pupils."""
    if session.school_class_id:
        return session.attendances.none()
    return session.attendances.filter(status=Attendance.Status.EXPECTED, player__seats=None)


def given_up_names(session: Session) -> QuerySet[Attendance]:
    """The unused names that are on no device, and that the teacher did not release."""
    return unused_names(session).filter(player__device=None, is_released=False)


def add_player(session: Session, name: str, pupil_id: int | None = None) -> Attendance:
    [attendance] = _add_players(session, {pupil_id: name})
    return attendance


def _add_players(session: Session, names: Mapping[int | None, str]) -> list[Attendance]:
    """`names` are by pupil id."""
    players = Player.objects.bulk_create(
        Player(room=session.room, name=name, language=session.room.language)
        for name in names.values()
    )
    return Attendance.objects.bulk_create(
        Attendance(session=session, pupil_id=pupil_id, player=player)
        for pupil_id, player in zip(names, players, strict=True)
    )


def sync_roll(session: Session) -> None:
    """Add, rename and remove to match the class. The caller has locked school, then session."""
    if session.school_class is None or session.status == Session.Status.ENDED:
        return
    pupils = list(session.school_class.pupils())
    names = short_names(pupils)
    known = {attendance.pupil_id: attendance for attendance in roll(session)}
    added = _add_players(
        session, {each.pk: names[each.pk] for each in pupils if each.pk not in known}
    )
    known |= {attendance.pupil_id: attendance for attendance in added}
    supports = Support.objects.in_bulk([pupil.pk for pupil in pupils], field_name="pupil_id")
    for pupil in pupils:
        attendance = known.pop(pupil.pk)
        if attendance.player.name != names[pupil.pk] and not attendance.is_renamed:
            devices.rename(attendance.player, names[pupil.pk])
        support = supports.get(pupil.pk, Support())
        devices.set_given(attendance.player, support.language, support.display)
        if pupil.opted_out:
            take_out(attendance, Attendance.Status.OPTED_OUT)
        elif attendance.status == Attendance.Status.OPTED_OUT:
            set_status(attendance, Attendance.Status.EXPECTED)
    for gone in known.values():
        take_out(gone, Attendance.Status.REMOVED)
        if not gone.player.seats.exists():
            gone.player.delete()


def sync_open_sessions(school_class: Class, **kwargs: Any) -> None:
    for session in school_class.sessions.exclude(status=Session.Status.ENDED):
        if session.opened_at or session.attendances.exists():
            with edit_session(session):
                sync_roll(session)


def set_status(attendance: Attendance, status: Attendance.Status) -> None:
    attendance.status, attendance.is_released = status, False
    attendance.save(update_fields=["status", "is_released"])
    if attendance.player.is_removed != (is_removed := status == Attendance.Status.REMOVED):
        devices.set_removed(attendance.player, is_removed)


def unseat(player: Player) -> None:
    """Take a player off their table, which closes if they were the last pupil at it."""
    tables.unseat_player(player)
    close_empty_tables(player.room_id)


def close_empty_tables(room_id: int) -> None:
    seated = Seat.objects.filter(table=OuterRef("pk"), last_round=None)
    empty = Table.objects.filter(~Exists(seated), room=room_id, over=False)
    for table_id in empty.values_list("pk", flat=True):
        tables.intervene(table_id, "end")


def take_out(attendance: Attendance, status: Attendance.Status) -> None:
    """Take a pupil off their table and their device."""
    unseat(attendance.player)
    if attendance.player.device_id:
        devices.hand_over(attendance.player, None)
    set_status(attendance, status)


def drop_double_attendances(kept: Pupil, duplicate: Pupil, **kwargs: Any) -> None:
    for theirs in duplicate.attendances.filter(session__attendances__pupil=kept):
        session = theirs.session
        with edit_session(session):
            both = session.attendances.filter(pupil__in=(kept, duplicate))
            spare = min(both, key=_involvement)
            if spare.player.seats.exists():
                raise NotPossible(
                    gettext(
                        "Both had a seat in the same session, so they cannot be merged. "
                        "Archive one of them instead."
                    )
                )
            take_out(spare, Attendance.Status.REMOVED)
            spare.player.delete()


def _involvement(attendance: Attendance) -> tuple[bool, bool, bool]:
    player = attendance.player
    return player.seats.exists(), player.device_id is not None, attendance.may_play
