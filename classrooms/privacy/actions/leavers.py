"""Pupils who have left: archived, by themselves or with their class, and in no class since."""

from datetime import date

from django.db.models import Exists, OuterRef, Q, QuerySet

from classrooms.audit import actions as audit
from classrooms.locking import read_school
from classrooms.models import Enrolment, Pupil, School
from classrooms.privacy import write_ahead_log
from classrooms.privacy.actions import ledger
from classrooms.privacy.actions.ledger import Record
from classrooms.privacy.actions.pupils import PupilErasure, uids
from classrooms.privacy.months import months_before
from content.lib.transactions import retrying, then_pause

MAX_AT_ONCE = 6  # play waits while they are erased


def leavers(school: School) -> QuerySet[Pupil]:
    places = Enrolment.objects.filter(pupil=OuterRef("pk"))
    left_with_class = Exists(places.filter(ended_with=Enrolment.EndedWith.CLASS))
    return school.pupils.filter(
        Q(is_archived=True) | Q(left_with_class), ~Exists(places.filter(left_on=None))
    )


def due_on(pupil: Pupil, school: School) -> date:
    """Their period starts when retention first sees that they have left, so never in the past."""
    since = pupil.leaver_since or school.today()
    left = [place.left_on for place in pupil.enrolments.all() if place.left_on]
    return months_before(max([since, *left]), -school.retention_months)


def by_due_date(school: School) -> list[tuple[date, Pupil]]:
    pupils = leavers(school).prefetch_related("enrolments__school_class")
    return sorted(((due_on(pupil, school), pupil) for pupil in pupils), key=lambda row: row[0])


def erase_due(school: School) -> None:
    _note_who_has_left(school)
    while _erase_some(school):
        pass


@retrying
def _note_who_has_left(school: School) -> None:
    versions = read_school(school)
    gone = set(leavers(school).values_list("pk", flat=True))
    noted = set(school.pupils.exclude(leaver_since=None).values_list("pk", flat=True))
    if gone != noted:
        with then_pause(), versions.unchanged():
            Pupil.objects.filter(pk__in=noted - gone).update(leaver_since=None)
            Pupil.objects.filter(pk__in=gone - noted).update(leaver_since=school.today())


@retrying
def _erase_some(school: School) -> bool:
    """Unlike those erased on request, they may come back."""
    versions = read_school(school)
    school.refresh_from_db()
    asked = set(school.talk_requests.filter(closed_at=None).values_list("pupil", flat=True))
    today = school.today()
    due = [pupil for day, pupil in by_due_date(school) if day <= today and pupil.pk not in asked]
    if pupils := due[:MAX_AT_ONCE]:
        erasure = PupilErasure(school, pupils, is_retention=True)
        with then_pause(), versions.unchanged():
            erasure.write()
            ledger.add(Record(school.uid, pupils=uids(pupils), is_retention=True))
            audit.log(school, None, "leavers-erased", pupils=len(pupils))
            write_ahead_log.empty_after_commit()
    return len(due) > MAX_AT_ONCE
