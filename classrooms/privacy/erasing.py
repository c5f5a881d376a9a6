"""Erasing a pupil, a class or a school. The sums that reports read hold no pupil, and stay."""

import logging
from collections.abc import Collection
from functools import partial

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session as SignIn
from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext

from classrooms import audit
from classrooms.classes.actions import lock_school
from classrooms.models import (
    Attendance,
    Class,
    Enrolment,
    HelpRequest,
    PlayerSums,
    Pupil,
    ReportSchedule,
    School,
    Session,
    User,
)
from classrooms.privacy.cards import strike_out
from classrooms.privacy.mentions import Name, notes_naming, sessions_near
from classrooms.reports.exports.actions import discard_reports
from classrooms.sessions import lifecycle
from classrooms.sessions.consumers import user_group
from classrooms.sessions.locking import changing
from classrooms.sessions.roll import sync_open_sessions, take_out
from content.models import Suggestion
from games import devices
from games.live import announce
from games.models import Clue, Player, Room
from games.tables import actions as tables

logger = logging.getLogger(__name__)


def unlink(attendances: QuerySet[Attendance]) -> int:
    """Cut the link from pupils to their seats, and wipe what could still tell whose they were."""
    Clue.objects.filter(player__attendance__in=attendances).update(text="")
    Player.objects.filter(attendance__in=attendances).update(name="")
    PlayerSums.objects.filter(attendance__in=attendances).delete()
    return attendances.exclude(pupil=None).update(pupil=None)


@transaction.atomic
def erase_pupil(
    pupil: Pupil, *, by: User, nicknames: str = "", cards: Collection[str] = ()
) -> None:
    """`cards` are the keys of the uncertain mentions that the admin says are about this pupil."""
    school = pupil.school
    lock_school(school)
    _erase_pupils([pupil], nicknames, cards)
    audit.log(school, by, "pupil-erased")
    _leave_no_copy(school)


def _erase_pupils(
    pupils: Collection[Pupil], nicknames: str = "", cards: Collection[str] = ()
) -> None:
    classes = list(Class.objects.filter(enrolments__pupil__in=pupils).distinct())
    for pupil in pupils:
        unfinished = list(pupil.attendances.exclude(session__status=Session.Status.ENDED))
        for attendance in unfinished:
            with changing(attendance.session):
                take_out(attendance, Attendance.Status.REMOVED)
        _wipe_mentions(pupil, nicknames)
        strike_out(Name(pupil, nicknames), pupil.school, cards)
        HelpRequest.objects.filter(attendance__pupil=pupil, acknowledged_at=None).update(
            acknowledged_at=timezone.now()
        )
        unlink(pupil.attendances.all())
        for attendance in unfinished:
            _redraw(attendance.session)
        Pupil.objects.filter(pk=pupil.pk).delete()
    for school_class in classes:
        sync_open_sessions(school_class)


def _redraw(session: Session) -> None:
    for table_id in session.room.tables.values_list("pk", flat=True):
        tables.redraw(table_id)


def _wipe_mentions(pupil: Pupil, nicknames: str) -> None:
    """The whole text goes: with only the name struck out, the rest would still be about them."""
    name, school = Name(pupil, nicknames), pupil.school
    notes_naming(pupil, nicknames).update(note="")
    clues = Clue.objects.filter(table__room__in=school.sessions.values("room"))
    near = Q(table__room__in=sessions_near(pupil).values("room"))
    name.rows_naming(clues, "text", near=near).update(text="")
    teachers = User.objects.filter(classes__enrolments__pupil=pupil)
    for field in ("note", "reply"):
        suggestions = Suggestion.objects.filter(library=school.library_id)
        name.rows_naming(suggestions, field, near=Q(author__in=teachers)).update(**{field: ""})


def pupils_going_with(school_class: Class) -> QuerySet[Pupil]:
    """Everyone whose last class it was, unless they are in another class today."""
    ever = Pupil.objects.filter(pk__in=school_class.enrolments.values("pupil"))
    places = Enrolment.objects.filter(pupil__in=ever).order_by("joined_on", "pk")
    last = dict(places.values_list("pupil", "school_class"))
    elsewhere = places.filter(left_on=None).exclude(school_class=school_class)
    return ever.filter(pk__in=[pk for pk in last if last[pk] == school_class.pk]).exclude(
        pk__in=elsewhere.values("pupil")
    )


@transaction.atomic
def erase_class(school_class: Class, *, by: User) -> None:
    """A nameless row stays, so that its sums still count for its year group and the school."""
    school = school_class.school
    lock_school(school)
    for session in school_class.sessions.exclude(status=Session.Status.ENDED):
        with changing(session):
            if session.has_started and session.status != Session.Status.ENDED:
                lifecycle.end(session)
            devices.sign_out_all(session.room)
        if session.status != Session.Status.ENDED:
            session.room.delete()
    pupils = list(pupils_going_with(school_class))
    _erase_pupils(pupils)
    for room in Room.objects.filter(pk__in=school_class.sessions.values("room")):
        room.tables.all().delete()
        room.players.all().delete()
    school_class.sessions.update(note="", teacher=None)
    school_class.enrolments.all().delete()
    ReportSchedule.objects.filter(school_class=school_class).delete()
    announce.refresh(*map(user_group, school_class.teachers.values_list("pk", flat=True)))
    school_class.teachers.clear()
    school_class.successors.update(previous=None)
    with translation.override(school.language):
        name = gettext("Erased class")
    Class.objects.filter(pk=school_class.pk).update(
        name=name, sourced_id="", previous=None, is_archived=True, is_erased=True
    )
    audit.log(school, by, "class-erased", pupils=len(pupils))
    _leave_no_copy(school)


@transaction.atomic
def erase_school(school: School, *, by: User) -> None:
    """Its audit log goes with it, so the server's log is told, by numbers alone."""
    lock_school(school)
    transaction.on_commit(partial(logger.warning, "User %s erased school %s.", by.pk, school.pk))
    members = set(school.memberships.values_list("user", flat=True))
    former = set(school.audit_entries.values_list("member", flat=True))
    announce.refresh(*map(user_group, members))
    library = school.library
    for room in Room.objects.filter(Q(pk__in=school.sessions.values("room")) | Q(library=library)):
        devices.sign_out_all(room)
        room.delete()
    School.objects.filter(pk=school.pk).delete()
    library.delete()
    _delete_accounts(User.objects.filter(pk__in=members | former, memberships=None))
    transaction.on_commit(empty_write_ahead_log, robust=True)


def _delete_accounts(users: QuerySet[User]) -> None:
    """An operator's account stays, or nobody could create a school again."""
    ids = {str(pk) for pk in users.filter(is_operator=False).values_list("pk", flat=True)}
    # allauth notes in a sign-in the address that was used.
    signed_in = [
        each.pk for each in SignIn.objects.all() if each.get_decoded().get(SESSION_KEY) in ids
    ]
    SignIn.objects.filter(pk__in=signed_in).delete()
    User.objects.filter(pk__in=ids).delete()


def _leave_no_copy(school: School) -> None:
    discard_reports(school)
    transaction.on_commit(empty_write_ahead_log, robust=True)


def empty_write_ahead_log() -> None:
    """SQLite zeroes what is deleted (`secure_delete`), but its log still holds the old pages."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
