"""A session from being assigned to being ended."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from classrooms import join_codes
from classrooms.locking import lock_school
from classrooms.models import Attendance, Session
from classrooms.sessions.actions import edit_session
from classrooms.sessions.options import Preparation
from classrooms.sessions.roll.actions import close_empty_tables, sync_roll, unused_names
from classrooms.sessions.running.actions.dealing import withhold_unplayable
from classrooms.sessions.running.actions.time_limits import start_clock
from classrooms.sessions.seating.actions import placing
from classrooms.signals import session_ended
from games.rules.protocol import Refused
from games.tables.actions import devices, rooms, tables

Status = Session.Status


def open_lobby(session: Session, *, prepared: Preparation | None = None) -> None:
    """Also how a suspended session is resumed: its tables stay paused until everyone is back."""
    _open_lobby(session, prepared or Preparation(session))


@transaction.atomic
def _open_lobby(session: Session, prepared: Preparation) -> None:
    lock_school(session.school)
    with edit_session(session, Status.ASSIGNED, Status.SUSPENDED, Status.LOBBY, Status.PLAYING):
        if session.is_open:
            return
        if not session.has_started:
            prepared.settle()
        session.status = Status.PLAYING if session.has_started else Status.LOBBY
        session.code, session.is_locked, session.slide = join_codes.new_code(), False, ""
        session.opened_at = timezone.now()
        sync_roll(session)
        close_empty_tables(session.room_id)
        withhold_unplayable(session)


def close_lobby(session: Session) -> None:
    with edit_session(session, Status.LOBBY, Status.ASSIGNED):
        _close(session, Status.ASSIGNED)


def _close(session: Session, status: Session.Status) -> None:
    session.status, session.code = status, None
    start_clock(session, None)
    devices.sign_out_all(session.room)


def prepare_start(session: Session) -> Preparation:
    return Preparation(session, placing.first_tables, placing.first_tables_sources)


def start(session: Session, *, prepared: Preparation | None = None) -> None:
    prepared = prepared or prepare_start(session)
    with edit_session(session, Status.LOBBY, Status.PLAYING):
        if session.has_started:
            return
        prepared.settle()
        prepared.result(placing.first_tables).open()
        session.status, session.started_at = Status.PLAYING, timezone.now()
        start_clock(session, session.time_limit)


def playing_tables(session: Session) -> list[int]:
    return list(session.room.tables.filter(over=False).values_list("pk", flat=True))


def tell_every_table(session: Session, kind: str, *args: str | int) -> None:
    """Apply a teacher's move at each unfinished table. The caller has locked the session."""
    for table_id in playing_tables(session):
        with suppress(Refused):  # it may have just finished
            tables.intervene(table_id, kind, *args)


def pause_all(session: Session, paused: bool) -> None:
    with edit_session(session, Status.PLAYING):
        for table_id in playing_tables(session):
            tables.set_paused(table_id, paused)
        if not paused:
            session.slide = ""


def suspend(session: Session) -> None:
    """Before the start, this just closes the lobby."""
    with edit_session(session, Status.LOBBY, Status.PLAYING, Status.SUSPENDED):
        if session.status == Status.PLAYING:
            pause_all(session, True)
        _close(session, Status.SUSPENDED if session.has_started else Status.ASSIGNED)


def end(session: Session) -> None:
    """A lesson can end from its lobby, since she may skip the game."""
    before_play = [Status.LOBBY] if session.lesson_revision_id else []
    with edit_session(session, *before_play, Status.PLAYING, Status.SUSPENDED, Status.ENDED):
        if session.status == Status.ENDED:
            return
        if not session.has_started:
            _count_without_play(session)
        _close(session, Status.ENDED)
        tell_every_table(session, "end")
        session.ended_at = timezone.now()
        session.room.players.filter(attendance__in=unused_names(session)).delete()
        if session.how_played.knows_absences:
            expected = session.attendances.filter(status=Attendance.Status.EXPECTED)
            expected.update(status=Attendance.Status.ABSENT)
        session_ended.send(None, session=session, scores={})
        session.room.players.update(name="", given_language="", display="")  # only for screens
        rooms.forget_who_answered(session.room)


def _count_without_play(session: Session) -> None:
    """Whoever joined was there. Nobody knows about the rest, so they are not marked absent."""
    session.started_at = session.opened_at
    expected = session.attendances.filter(status=Attendance.Status.EXPECTED)
    expected.exclude(player__device=None).update(status=Attendance.Status.PRESENT)
    if session.how_played.knows_absences:
        session.room.players.filter(attendance__in=expected).delete()
