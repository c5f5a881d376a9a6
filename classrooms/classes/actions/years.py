"""The end of a class's year: it is archived, and may be carried forward as a new class."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext

from classrooms.classes.actions.cards import issue_missing_cards
from classrooms.classes.actions.classes import (
    check_is_current,
    check_name_is_free,
    check_name_is_not_in,
    classes_with_rolls,
    pupils_changed,
)
from classrooms.locking import lock_school, read_school
from classrooms.models import Class, Enrolment, Plan, School, Session
from content.lib.batches import Batch
from content.lib.errors import NotPossible
from content.lib.transactions import retrying


@dataclass(frozen=True)
class NextYear:
    name: str
    age: int
    year_group: str = ""


@transaction.atomic
def archive_class(school_class: Class) -> None:
    lock_school(school_class.school, school_class)
    archive_classes(school_class.school, [school_class])
    school_class.refresh_from_db()


def archive_classes(school: School, classes: Collection[Class]) -> None:
    """The caller holds the school's lock."""
    check_is_current(*classes)
    sessions = Session.objects.filter(school_class__in=classes).exclude(status=Session.Status.ENDED)
    if unfinished := sessions.first():
        message = gettext("%(class)s has a session that has not ended. End or cancel it first.")
        raise NotPossible(message % {"class": unfinished.school_class})
    today = school.today()
    places = Enrolment.objects.filter(school_class__in=classes, left_on=None)
    places.update(left_on=today, ended_with=Enrolment.EndedWith.CLASS)
    rows = Class.objects.filter(pk__in=[each.pk for each in classes])
    rows.update(is_archived=True, archived_on=today)


@transaction.atomic
def restore_class(school_class: Class) -> None:
    lock_school(school_class.school, school_class)
    if successor := school_class.successors.filter(is_archived=False).first():
        message = gettext("This class was carried forward as %(class)s. Archive that one first.")
        raise NotPossible(message % {"class": successor})
    check_name_is_free(school_class, school_class.school.classes.all())
    ended = school_class.enrolments.filter(ended_with=Enrolment.EndedWith.CLASS)
    # Two merged records may each have had a place.
    for place in {each.pupil_id: each for each in ended.filter(pupil__is_archived=False)}.values():
        place.left_on = None
        place.save(update_fields=["left_on"])
    ended.update(ended_with="")
    school_class.is_archived, school_class.archived_on = False, None
    school_class.save(update_fields=["is_archived", "archived_on"])
    pupils_changed(school_class)


def carry_forward(old: Class, next_year: NextYear) -> Class:
    [new] = start_year([(old, next_year)])
    old.refresh_from_db()
    return new


def start_year(changes: Iterable[tuple[Class, NextYear | None]]) -> list[Class]:
    """The pupils, the teachers and all that has not begun go on. The rest stays with the old class.

    A class with no next year is only archived. If one cannot change, none does.
    """
    next_years = dict(changes)
    return _start_year(next(iter(next_years)).school, next_years) if next_years else []


@retrying
def _start_year(school: School, next_years: dict[Class, NextYear | None]) -> list[Class]:
    versions = read_school(school, *next_years)
    check_is_current(*next_years)
    carried = {old.pk: _successor(old, year) for old, year in next_years.items() if year}
    batch = _prepared(carried, school.today())
    with_rolls = classes_with_rolls(school.classes.filter(pk__in=carried))
    made = school.classes.filter(pk__in=[new.pk for new in carried.values()])
    successor = Subquery(made.filter(previous=OuterRef("school_class")).values("pk"))
    assigned = Session.objects.filter(school_class__in=carried, status=Session.Status.ASSIGNED)
    plans = Plan.objects.filter(school_class__in=carried).exclude(lessons__day__lte=school.today())
    not_begun = Plan.objects.filter(pk__in=list(plans.values_list("pk", flat=True)))
    with versions.unchanged():
        batch.write()
        assigned.update(school_class=successor)
        not_begun.update(school_class=successor)
        archive_classes(school, next_years)
        # Only now, since 5A may take the name that 6A gives up.
        names = dict(school.classes.filter(is_archived=False).values_list("pk", "name"))
        for new in carried.values():
            check_name_is_not_in(new, (name for pk, name in names.items() if pk != new.pk))
        issue_missing_cards(*carried.values())
        for old in with_rolls:
            pupils_changed(carried[old.pk])
    return list(carried.values())


def _successor(old: Class, next_year: NextYear) -> Class:
    return Class(
        school=old.school,
        previous=old,
        name=next_year.name,
        age=next_year.age,
        year_group=next_year.year_group,
        uses_join_cards=old.uses_join_cards,
        excluded_tags=old.excluded_tags,
    )


def _prepared(carried: dict[int, Class], today: date) -> Batch:
    """The new classes, by their old ones' ids, with the same teachers and pupils."""
    batch, teaching = Batch(), Class.teachers.through
    batch.save_all(carried.values())
    for old, teacher in teaching.objects.filter(class__in=carried).values_list("class", "user"):
        batch.save(teaching(user_id=teacher, **{"class": carried[old]}))
    places = Enrolment.objects.filter(
        school_class__in=carried, left_on=None, pupil__is_archived=False
    )
    for old, pupil in places.order_by("pupil").values_list("school_class", "pupil"):
        batch.save(Enrolment(pupil_id=pupil, school_class=carried[old], joined_on=today))
    batch.prepare()
    return batch
