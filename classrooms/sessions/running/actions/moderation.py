"""What a teacher does to one pupil or one table, and to all of them, while a session runs."""

from django.utils import timezone
from django.utils.translation import gettext

from classrooms.models import Attendance, Session
from classrooms.models.links import SessionPass
from classrooms.sessions.actions import edit_session
from classrooms.sessions.roll.actions import roll, set_status, take_out, unseat
from classrooms.sessions.roll.names import tidy_name
from classrooms.sessions.running.actions.lifecycle import tell_every_table
from classrooms.sessions.seating.actions import placing
from content.lib.errors import NotPossible
from content.lib.text import fold
from games.models import Table
from games.rules.protocol import Move, Refused
from games.tables import store
from games.tables.actions import devices, rooms, tables

Status = Session.Status
OPEN = (Status.LOBBY, Status.PLAYING)


def pupil_in(session: Session, attendance_id: int) -> Attendance:
    pupils = roll(session).exclude(status=Attendance.Status.OPTED_OUT)
    if attendance := pupils.filter(pk=attendance_id).first():
        return attendance
    raise NotPossible(gettext("That pupil is not in this session."))


def table_in(session: Session, table_id: int) -> Table:
    if table := session.room.tables.filter(pk=table_id).first():
        return table
    raise NotPossible(gettext("That table is not in this session."))


def set_locked(session: Session, locked: bool) -> None:
    with edit_session(session, *OPEN):
        session.is_locked = locked


def release(session: Session, attendance_id: int, device_id: int | None = None) -> str:
    """With `device_id`, only from that device, so that a repeat leaves them on their new one."""
    with edit_session(session, *OPEN):
        attendance = pupil_in(session, attendance_id)
        now_on = attendance.player.device_id
        if now_on and device_id not in (None, now_on):
            message = gettext("%(name)s is already on another device.")
            return message % {"name": attendance.name}
        devices.hand_over(attendance.player, None)
        if not attendance.may_play:
            return gettext("Another pupil can now join on that device.")
        Attendance.objects.filter(pk=attendance.pk).update(is_released=True)
    return gettext("%(name)s can now join on any device.") % {"name": attendance.name}


def mark_absent(session: Session, attendance_id: int) -> None:
    with edit_session(session, *OPEN):
        take_out(pupil_in(session, attendance_id), Attendance.Status.ABSENT)


def remove(session: Session, attendance_id: int) -> None:
    """They stay on their device, which can ask for help but take no other name."""
    with edit_session(session, *OPEN):
        attendance = pupil_in(session, attendance_id)
        unseat(attendance.player)
        set_status(attendance, Attendance.Status.REMOVED)


def restore(session: Session, attendance_id: int) -> None:
    with edit_session(session, *OPEN):
        attendance = pupil_in(session, attendance_id)
        if attendance.may_play:
            return
        has_played = attendance.player.seats.exists()
        set_status(
            attendance, Attendance.Status.PRESENT if has_played else Attendance.Status.EXPECTED
        )
        if session.has_started and attendance.player.device_id:
            placing.seat_latecomer(session, attendance)


def rename(session: Session, attendance_id: int, typed: str) -> None:
    name = tidy_name(typed)
    with edit_session(session, *OPEN):
        attendance = pupil_in(session, attendance_id)
        if any(fold(each.name) == fold(name) for each in roll(session) if each != attendance):
            raise NotPossible(gettext("Another pupil is already called %(name)s.") % {"name": name})
        devices.rename(attendance.player, name)
        Attendance.objects.filter(pk=attendance.pk).update(is_renamed=True)


def move(session: Session, attendance_id: int, table_id: int) -> str:
    with edit_session(session, Status.PLAYING):
        attendance, table = pupil_in(session, attendance_id), table_in(session, table_id)
        if placing.move(session, attendance, table):
            message = gettext(
                "%(name)s moves to table %(number)s, and must join again on a device there."
            )
        elif not (state := store.load(table.pk).state).arriving:
            message = gettext("%(name)s joins table %(number)s now.")
        elif state.round >= state.rounds:
            message = gettext("Table %(number)s is on its last round, so %(name)s can only watch.")
        else:
            message = gettext("%(name)s joins table %(number)s at its next round.")
        answer = message % {"name": attendance.name, "number": table.number}
        is_cover = session.held_pass == SessionPass.Kind.COVER  # who is not to learn of a buddy
        if not is_cover and (buddy := placing.bring_buddy(session, attendance)):
            answer += " " + gettext("%(name)s moves there too.") % {"name": buddy.name}
    return answer


def open_extra_tables(session: Session) -> None:
    with edit_session(session, Status.PLAYING):
        placing.open_extra_tables(session)
        if not session.play_until:  # an earlier "finish" was not meant for these
            rooms.call_last_round(session.room, None)
        session.slide = ""


def pause(session: Session, table_id: int, paused: bool) -> None:
    with edit_session(session, Status.PLAYING):
        tables.set_paused(table_in(session, table_id).pk, paused)
        if not paused:
            session.slide = ""  # or it would come back unasked, with newer votes


def answer_step(session: Session, table_id: int, step: int, kind: str, *args: int) -> None:
    """An intervention in one step: two devices that both send it act once."""
    with edit_session(session, Status.PLAYING):
        tables.intervene(table_in(session, table_id).pk, kind, *args, step=step)


def excuse(session: Session, table_id: int, seat: int, round_step: int | None = None) -> str:
    _intervene_in_round(session, table_id, round_step, Move("excuse", (str(seat),)))
    return gettext("They sit out the rest of this round.")


def void(session: Session, table_id: int, round_step: int) -> str:
    _intervene_in_round(session, table_id, round_step, Move("void"))
    return gettext("The round is void, and will be played again.")


def _intervene_in_round(
    session: Session, table_id: int, round_step: int | None, move: Move
) -> None:
    """Refused if the table has gone on from the round that began at `round_step`."""
    with (
        edit_session(session, Status.PLAYING),
        tables.edit_table(table_in(session, table_id).pk) as context,
    ):
        if round_step not in (None, context.state.round_step):
            raise Refused("stale")
        tables.apply(context, move)


def withdraw(session: Session, card: int) -> str:
    with edit_session(session, Status.PLAYING, Status.SUSPENDED):
        if card not in session.withdrawn_cards:
            session.withdrawn_cards.append(card)
            session.slide = ""
            tell_every_table(session, "withdraw", card)
    return gettext("Card %(number)s is withdrawn from every table.") % {"number": card}


def finish_after_round(session: Session) -> str:
    with edit_session(session, Status.PLAYING):
        tell_every_table(session, "finish")
        rooms.call_last_round(session.room, timezone.now())
    return gettext("Each table will finish after its current round.")


def end_games(session: Session) -> None:
    with edit_session(session, Status.PLAYING):
        tell_every_table(session, "end")


def show_slide(session: Session, key: str) -> None:
    with edit_session(session):
        session.slide = key[:40]


def save_note(session: Session, note: str) -> None:
    with edit_session(session):
        session.note = note
