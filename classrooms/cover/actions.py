"""Handing a session to cover or to the teacher's phone, and taking it back."""

from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from classrooms import passes
from classrooms.audit import actions as audit
from classrooms.lessons.planning.next_lessons import unfinished_session
from classrooms.lessons.running.actions.steps import assign_lesson
from classrooms.locking import lock_school
from classrooms.models import Class, Session, SessionPass, User
from classrooms.sessions.actions import edit_session, lock_session
from content.lib.errors import NotPossible
from content.programme.catalogue import Entry

Kind, Status = SessionPass.Kind, Session.Status
NOT_ENDED = (Status.ASSIGNED, Status.LOBBY, Status.PLAYING, Status.SUSPENDED)
# Long enough to get past a certificate's warning.
PHONE_CODE_MINUTES = 5


def covers(session: Session) -> QuerySet[SessionPass]:
    """There is at most one."""
    return session.passes.filter(kind=Kind.COVER)


def phones(session: Session, teacher: User) -> QuerySet[SessionPass]:
    """There is at most one."""
    return session.passes.filter(kind=Kind.PHONE, made_by=teacher)


def _log(session: Session, actor: User | None, event: str, **facts: Any) -> None:
    audit.log(
        session.school, actor, event, school_class=session.school_class, session=session.pk, **facts
    )


def arrange_cover(session: Session, teacher: User, day: date) -> SessionPass:
    """Any earlier link stops working. `edit_session` has open sockets check their rights."""
    with edit_session(session, *NOT_ENDED):
        covers(session).delete()
        if session.status == Status.ASSIGNED:
            session.planned_for = day
        _log(session, teacher, "cover-arranged", day=day.isoformat())
        return session.passes.create(kind=Kind.COVER, day=day, made_by=teacher)


@transaction.atomic
def cover_lesson(
    school_class: Class, entry: Entry, teacher: User, day: date, **choices: Any
) -> SessionPass:
    """Assigns the lesson first, unless the class has it already."""
    lock_school(school_class.school)
    session = unfinished_session(school_class, entry) or assign_lesson(
        school_class.school, teacher, school_class, entry.revision, **choices
    )
    return arrange_cover(session, teacher, day)


def revoke_cover(session: Session, teacher: User) -> None:
    with edit_session(session):
        if covers(session).delete()[0]:
            _log(session, teacher, "cover-revoked")


def offer_to_phone(session: Session, teacher: User) -> SessionPass:
    with edit_session(session, *NOT_ENDED):
        disconnect_phone(session, teacher)
        return session.passes.create(kind=Kind.PHONE, day=session.school.today(), made_by=teacher)


def disconnect_phone(session: Session, teacher: User) -> None:
    with edit_session(session):
        if phones(session, teacher).exclude(opened_at=None).exists():
            _log(session, teacher, "phone-disconnected")
        phones(session, teacher).delete()


def why_link_is_closed(found: SessionPass | None) -> str:
    """Empty if the link works. A phone's works once, and briefly: a class may have seen it."""
    reason = passes.why_closed(found)
    if reason or found is None or found.is_cover:
        return reason
    if found.opened_at or timezone.now() - found.made_at > timedelta(minutes=PHONE_CODE_MINUTES):
        return gettext("This code has been used, or is too old. Show a new one on your computer.")
    return ""


def take_up(found: SessionPass) -> None:
    """A browser has opened the link, and is about to be given the pass."""
    with lock_session(session := found.session):
        row = session.passes.filter(pk=found.pk)
        if reason := why_link_is_closed(row.first()):
            raise NotPossible(reason)
        row.filter(opened_at=None).update(opened_at=timezone.now())
        if found.is_cover:
            _log(session, None, "cover-opened", member=found.made_by)
        else:
            _log(session, found.made_by, "phone-connected")
