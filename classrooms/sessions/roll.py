"""Keeping a session's list of players in step with its class."""

from django.db.models import QuerySet

from classrooms.models import Attendance, Class, Session
from classrooms.sessions.locking import changing
from classrooms.sessions.names import short_names
from games import devices
from games.models import Player
from games.tables import actions as tables


def roll(session: Session) -> QuerySet[Attendance]:
    return session.attendances.select_related("player__device", "pupil").order_by("player__name")


def unused_names(session: Session) -> QuerySet[Attendance]:
    """Names typed in a quick session that nobody has played under: slips, not absent pupils."""
    if session.school_class_id:
        return session.attendances.none()
    return session.attendances.filter(status=Attendance.Status.EXPECTED, player__seats=None)


def add_player(session: Session, name: str, pupil_id: int | None = None) -> Attendance:
    player = Player.objects.create(room=session.room, name=name, language=session.room.language)
    return Attendance.objects.create(session=session, pupil_id=pupil_id, player=player)


def sync_roll(session: Session) -> None:
    """The caller holds the session's lock."""
    if session.school_class is None:
        return
    pupils = list(session.school_class.pupils())
    names = short_names(pupils)
    known = {attendance.pupil_id: attendance for attendance in roll(session)}
    for pupil in pupils:
        attendance = known.pop(pupil.pk, None) or add_player(session, names[pupil.pk], pupil.pk)
        if attendance.player.name != names[pupil.pk] and not attendance.is_renamed:
            devices.rename(attendance.player, names[pupil.pk])
        if pupil.opted_out:
            take_out(attendance, Attendance.Status.OPTED_OUT)
        elif attendance.status == Attendance.Status.OPTED_OUT:
            set_status(attendance, Attendance.Status.EXPECTED)
    for gone in known.values():
        take_out(gone, Attendance.Status.REMOVED)
        if not gone.player.seats.exists() and not gone.help_requests.exists():
            gone.player.delete()


def sync_open_sessions(school_class: Class) -> None:
    """Call this after any change to a class's pupils."""
    for session in school_class.sessions.exclude(status=Session.Status.ENDED):
        if session.opened_at or session.attendances.exists():
            with changing(session):
                sync_roll(session)


def set_status(attendance: Attendance, status: Attendance.Status) -> None:
    attendance.status = status
    attendance.save(update_fields=["status"])


def take_out(attendance: Attendance, status: Attendance.Status) -> None:
    """Off their table and their device."""
    tables.unseat_player(attendance.player)
    if attendance.player.device_id:
        devices.hand_over(attendance.player, None)
    set_status(attendance, status)
