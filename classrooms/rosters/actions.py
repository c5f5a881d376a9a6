"""Carrying out an import: all of it, or nothing."""

from collections.abc import Callable
from copy import copy
from datetime import date

from django.utils.translation import gettext

from classrooms import access
from classrooms.audit import actions as audit
from classrooms.classes.actions.cards import give_codes, issue_missing_cards
from classrooms.classes.actions.classes import (
    check_name_is_free,
    classes_with_rolls,
    pupils_changed,
)
from classrooms.classes.actions.name_hashes import remember_names
from classrooms.classes.actions.years import archive_classes
from classrooms.locking import read_school
from classrooms.models import Class, Enrolment, Membership, Pupil, School
from classrooms.rosters.plan import Plan
from content.lib.batches import Batch
from content.lib.errors import NotPossible
from content.lib.transactions import retrying

BATCH_SIZE = 1000
CLASS_FIELDS = ["name", "sourced_id", "is_archived", "archived_on"]
PUPIL_FIELDS = ["given", "family", "external_id", "sourced_id", "sourced_records", "is_archived"]


@retrying
def import_list(
    membership: Membership,
    make_plan: Callable[[], Plan],
    *,
    previewed: str,
    into: Class | None = None,
    age_of: Callable[[Class], int | None] = lambda school_class: None,
    remove: bool = False,
) -> Plan:
    """`previewed` is the fingerprint of the plan that was shown. An unsaved `into` is created."""
    school = membership.school
    versions = read_school(school)
    plan = make_plan()
    if plan.unanswered:
        raise NotPossible(gettext("Answer each question under “Same pupil, or new?” first."))
    if plan.fingerprint() != previewed:
        raise NotPossible(gettext("Something changed since the preview. Check it again."))
    batch, created = Batch(), None
    if into and not into.pk:
        check_name_is_free(into, access.managed_classes(membership))
        created = batch.save(copy(into))  # `into` itself gets no id unless all goes well
    _save_classes(batch, plan, age_of)
    _save_pupils(batch, plan, school.today(), created)
    batch.prepare()
    changed = [entry.pupil.pk for entry in plan.matched if entry.is_changed]
    affected = _affected_classes(school, plan, changed)
    with_rolls = classes_with_rolls(school.classes.filter(pk__in=[each.pk for each in affected]))
    with versions.unchanged():
        _forget_how_places_ended(plan, changed)
        batch.write()
        if into and created:
            into.pk = created.pk
            into.refresh_from_db()
            if membership.is_teacher:
                into.teachers.add(membership.user)
        remember_names(school, plan.other_names)
        remember_names(school, plan.duplicate_names, is_duplicate=True)
        if remove:
            _remove(plan, school)
        issue_missing_cards(*affected)
        for school_class in with_rolls:
            pupils_changed(school_class)
        audit.log(
            school,
            membership.user,
            "class-list-imported",
            school_class=into,
            added=len(plan.added),
            matched=len(plan.matched),
            removed=plan.removals if remove else 0,
        )
    return plan


def _save_classes(batch: Batch, plan: Plan, age_of: Callable[[Class], int | None]) -> None:
    for school_class in plan.new_classes:
        if (age := age_of(school_class)) is None:
            message = gettext("Give the age of the youngest pupils in %(class)s.")
            raise NotPossible(message % {"class": school_class})
        batch.save(school_class).age = age
    for school_class in plan.changed_classes:
        school_class.is_archived, school_class.archived_on = False, None
        batch.save(school_class, *CLASS_FIELDS)


def _save_pupils(batch: Batch, plan: Plan, today: date, created: Class | None) -> None:
    """`created` stands for the class that the list is imported into, if that is new."""
    needing_cards = {
        id(pupil): pupil for pupil, each in plan.joining if each.uses_join_cards and not pupil.pk
    }
    give_codes(needing_cards.values())
    batch.save_all(entry.pupil for entry in plan.added)
    batch.save_all((entry.pupil for entry in plan.matched if entry.is_changed), *PUPIL_FIELDS)
    batch.save_all(plan.gone_pupils, *PUPIL_FIELDS)
    for pupil, school_class in plan.joining:
        batch.save(Enrolment(pupil=pupil, school_class=created or school_class, joined_on=today))


def _affected_classes(school: School, plan: Plan, changed: list[int]) -> list[Class]:
    """The stored classes whose pupils the import changes."""
    ids = {each.pk for _pupil, each in plan.joining} | {each.pk for each in plan.changed_classes}
    ids |= {place.school_class_id for place in plan.leaving}
    for pupils in _batches([*changed, *(pupil.pk for pupil in plan.gone_pupils)]):
        places = Enrolment.objects.filter(pupil__in=pupils, left_on=None)
        ids |= set(places.values_list("school_class", flat=True))
    return list(school.classes.filter(pk__in=ids))


def _forget_how_places_ended(plan: Plan, changed: list[int]) -> None:
    """A class or a pupil that the list brings back gets only the places that it gives."""
    ended = Enrolment.EndedWith
    places = Enrolment.objects.filter(school_class__in=plan.changed_classes, ended_with=ended.CLASS)
    places.update(ended_with="")
    for ids in _batches(changed):
        Enrolment.objects.filter(pupil__in=ids, ended_with=ended.PUPIL).update(ended_with="")


def _remove(plan: Plan, school: School) -> None:
    today, current = school.today(), Enrolment.objects.filter(left_on=None)
    for ids in _batches([place.pk for place in plan.leaving]):
        current.filter(pk__in=ids).update(left_on=today)
    # Someone still on the list is still at the school, and OneRoster says for itself who is not.
    leavers = {each.pupil_id for each in plan.leaving if not each.pupil.sourced_id}
    for ids in _batches(list(leavers - {entry.pupil.pk for entry in plan.matched})):
        placed = current.filter(pupil__in=ids).values("pupil")
        Pupil.objects.filter(pk__in=ids).exclude(pk__in=placed).update(is_archived=True)
    for ids in _batches([pupil.pk for pupil in plan.gone_pupils]):
        current.filter(pupil__in=ids).update(left_on=today, ended_with=Enrolment.EndedWith.PUPIL)
        Pupil.objects.filter(pk__in=ids).update(is_archived=True)
    archive_classes(school, plan.gone_classes)


def _batches(ids: list[int]) -> list[list[int]]:
    return [ids[start : start + BATCH_SIZE] for start in range(0, len(ids), BATCH_SIZE)]
