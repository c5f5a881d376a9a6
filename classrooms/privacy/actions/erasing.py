"""Erasing a pupil, a class or a school.

One short transaction takes it out of sight, and records the erasure. What is left of a class or
a school is then deleted by a worker: see `finishing`.
"""

import logging
from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext

from classrooms.audit import actions as audit
from classrooms.background import run_soon
from classrooms.locking import lock_school, read_school
from classrooms.models import (
    Attendance,
    Class,
    Enrolment,
    Erasure,
    Pupil,
    Report,
    ReportSchedule,
    School,
    Session,
    User,
)
from classrooms.models.links import ClassLink, SessionPass
from classrooms.privacy import write_ahead_log
from classrooms.privacy.actions import finishing, ledger, withheld
from classrooms.privacy.actions.ledger import Record
from classrooms.privacy.actions.pupils import PupilErasure, uids
from classrooms.reports.exports.actions.lifecycle import discard_reports
from classrooms.safeguarding.actions import forgetting
from classrooms.sessions.actions import edit_session
from classrooms.sessions.running.actions import lifecycle
from content.lib.transactions import retrying, then_pause
from games.models import Room
from games.realtime import announce
from games.realtime.announce import user_group
from games.tables.actions import devices

logger = logging.getLogger(__name__)


@retrying
def erase_pupil(
    pupil: Pupil, *, by: User, nicknames: str = "", cards: Collection[str] = ()
) -> None:
    """`cards` are the keys of the uncertain mentions that the admin says are about this pupil."""
    school = pupil.school
    versions = read_school(school, pupil)
    erasure = PupilErasure(school, [pupil], nicknames=nicknames, cards=cards)
    texts = erasure.text_keys if nicknames else []
    _delete_reports(school)
    with versions.unchanged():
        erasure.write()
        ledger.add(Record(school.uid, pupils=uids([pupil]), cards=list(cards), texts=texts))
        audit.log(school, by, "pupil-erased")
        _delete_copies(school)


def pupils_going_with(school_class: Class) -> QuerySet[Pupil]:
    """Everyone whose last class it was, unless they are in another class today."""
    ever = Pupil.objects.filter(pk__in=school_class.enrolments.values("pupil"))
    places = Enrolment.objects.filter(pupil__in=ever).order_by("joined_on", "pk")
    last = dict(places.values_list("pupil", "school_class"))
    elsewhere = places.filter(left_on=None).exclude(school_class=school_class)
    return ever.filter(pk__in=[pk for pk in last if last[pk] == school_class.pk]).exclude(
        pk__in=elsewhere.values("pupil")
    )


@retrying
def erase_class(school_class: Class, *, by: User) -> Erasure:
    """A nameless row stays, so that its sums still count for its year group and the school."""
    school = school_class.school
    versions = read_school(school, school_class)
    forgetting.check_class_can_go(school_class)
    pupils = list(pupils_going_with(school_class))
    erasure = PupilErasure(school, pupils, with_class=school_class)
    _delete_reports(school)
    with versions.unchanged():
        _hide_class(school_class, erasure)
        audit.log(school, by, "class-erased", pupils=len(pupils))
        _delete_copies(school)
        return _finish_soon(Record(school.uid, school_class=school_class.uid, pupils=uids(pupils)))


def _hide_class(school_class: Class, pupils: PupilErasure) -> None:
    school = school_class.school
    for session in school_class.sessions.exclude(status=Session.Status.ENDED):
        with edit_session(session):
            if session.has_started and session.status != Session.Status.ENDED:
                lifecycle.end(session)
            devices.sign_out_all(session.room)
        if session.status != Session.Status.ENDED:
            session.room.delete()
    Attendance.objects.filter(session__school_class=school_class).update(pupil=None)
    pupils.write()
    forgetting.before_erasing_class(school_class)
    school_class.sessions.update(note="", teacher=None)
    school.withheld_texts.filter(session__school_class=school_class).delete()
    school_class.enrolments.all().delete()
    ReportSchedule.objects.filter(school_class=school_class).delete()
    school_class.courses.all().delete()
    ClassLink.objects.filter(school_class=school_class).delete()
    SessionPass.objects.filter(session__school_class=school_class).delete()
    announce.refresh(*map(user_group, school_class.teachers.values_list("pk", flat=True)))
    school_class.teachers.clear()
    school_class.successors.update(previous=None)
    with translation.override(school.language):
        name = gettext("Erased class")
    Class.objects.filter(pk=school_class.pk).update(
        name=name,
        sourced_id="",
        previous=None,
        is_archived=True,
        is_erased=True,
        archived_on=school_class.archived_on or school.today(),
    )


@retrying
def erase_school(school: School, *, by: User) -> Erasure:
    """Its audit log goes with it, so the server's log is told, by numbers alone."""
    versions = read_school(school)
    forgetting.check_school_can_go(school)
    accounts, rooms = _accounts_of(school), _unfinished_rooms(school)
    _delete_reports(school)
    with versions.unchanged():
        forgetting.check_school_can_go(school)  # a child's request takes no lock on the school
        _hide_school(school, rooms)
        transaction.on_commit(
            partial(logger.warning, "User %s erased school %s.", by.pk, school.pk)
        )
        return _finish_soon(Record(school.uid, is_whole_school=True), accounts=accounts)


def _accounts_of(school: School) -> list[int]:
    """Of its staff, past and present."""
    former = school.audit_entries.exclude(member=None).values_list("member", flat=True)
    return sorted({*school.memberships.values_list("user", flat=True), *former})


def _unfinished_rooms(school: School) -> list[int]:
    sessions = school.sessions.exclude(status=Session.Status.ENDED)
    practice = Q(library=school.library_id, is_practice=True)
    rooms = Room.objects.filter(Q(pk__in=sessions.values("room")) | practice)
    return list(rooms.values_list("pk", flat=True))


def _hide_school(school: School, rooms: list[int]) -> None:
    """Close every way in, for staff and for pupils."""
    School.objects.filter(pk=school.pk).update(is_erased=True)
    announce.refresh(*map(user_group, school.memberships.values_list("user", flat=True)))
    school.memberships.all().delete()
    school.invitations.all().delete()
    school.pupils.exclude(card_code=None).update(card_code=None)
    school.platforms.all().delete()
    ClassLink.objects.filter(school_class__school=school).delete()
    SessionPass.objects.filter(session__school=school).delete()
    Session.objects.filter(room__in=rooms).update(status=Session.Status.ENDED, code=None)
    for room in Room.objects.filter(pk__in=rooms, devices__isnull=False).distinct():
        devices.sign_out_all(room)
        announce.refresh(announce.room_group(room.pk))


def _finish_soon(record: Record, **fields: object) -> Erasure:
    run_soon("classrooms.privacy.tasks.finish_erasures")
    return ledger.add(record, deadline=timezone.now(), **fields)


def _delete_reports(school: School) -> None:
    """Ahead of the erasure's own transaction, which their files would make long."""
    for report in Report.objects.filter(reader__school=school, status=Report.Status.READY):
        with then_pause():
            report.delete()


def _delete_copies(school: School) -> None:
    discard_reports(school)
    write_ahead_log.empty_after_commit()


def repeat_missed() -> int:
    """Apply each recorded erasure that this database has not had, as after a restore.

    Returns how many of them found something to erase.
    """
    repeated = 0
    for pk, record in ledger.missing_from_database().items():
        with transaction.atomic():
            if school := School.objects.filter(uid=record.school).first():
                repeated += _repeat(school, record)
            ledger.mark_applied(pk, record)
    return repeated


def _repeat(school: School, record: Record) -> bool:
    """All in one transaction, since no lesson is running yet."""
    lock_school(school)
    if record.is_whole_school:
        accounts = _accounts_of(school)
        _hide_school(school, _unfinished_rooms(school))
        finishing.delete_rest(record, accounts)
        return True
    pupils = [each for each in school.pupils.all() if {*uids([each])} & {*record.pupils}]
    classes = school.classes.filter(is_erased=False)
    if record.school_class and (school_class := classes.filter(uid=record.school_class).first()):
        # Some moved on after the backup was made. They stay, and wait to be put in a class.
        moved_on = list(pupils_going_with(school_class).values_list("pk", flat=True))
        _hide_class(school_class, PupilErasure(school, pupils, with_class=school_class))
        finishing.delete_rest(record, [])
        school.pupils.filter(pk__in=moved_on).update(is_archived=True)
    elif pupils:
        PupilErasure(school, pupils, cards=record.cards, is_retention=record.is_retention).write()
        withheld.withhold(school, record.texts)
    else:
        return False
    audit.log(school, None, "erasure-repeated", pupils=len(pupils))
    _delete_copies(school)
    return True
