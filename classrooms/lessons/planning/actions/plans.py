"""Laying a year's lessons over the terms, and taking a plan away."""

from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext

from classrooms.classes.actions.classes import check_is_current
from classrooms.lessons.planning.drafts import Choices, Draft, drafts
from classrooms.lessons.planning.progress import current, find
from classrooms.locking import lock_school, read_school
from classrooms.models import Class, Plan, PlannedLesson, School
from classrooms.school_years import first_month, year_end, year_start
from content.lib.batches import Batch
from content.lib.errors import NotPossible
from content.lib.transactions import retrying


@retrying
def plan_year(school: School, choices: Choices) -> None:
    """Where a class has a plan already, what it was taught and what it skipped stay as they are."""
    versions = read_school(school, *choices.classes)
    check_is_current(*choices.classes)
    month = first_month(school.terms.all())
    year = year_start(choices.first_day, month), year_end(choices.first_day, month)
    stored = Plan.objects.filter(school_class__in=choices.classes, first_day__range=year)
    plans = {plan.school_class_id: plan for plan in stored.order_by("-pk")}
    batch, replaced = Batch(), []
    for draft in drafts(school, choices):
        if not draft.lessons and not draft.so_far:
            message = gettext("The school offers no lesson in this band: %(band)s.")
            raise NotPossible(message % {"band": draft.band.label})
        plan = plans.get(draft.school_class.pk) or Plan(school_class=draft.school_class)
        plan.weekday = choices.weekday
        plan.first_day, plan.last_day = choices.first_day, choices.last_day
        batch.save(plan, "weekday", "first_day", "last_day")
        batch.save_all(_lessons(plan, draft))
        replaced += [each.planned.pk for each in draft.so_far if each.planned and each.is_movable]
    batch.prepare()
    old = PlannedLesson.objects.filter(pk__in=replaced)
    with versions.unchanged():
        old.delete()
        batch.write()


def _lessons(plan: Plan, draft: Draft) -> Iterator[PlannedLesson]:
    for entry, day in draft.lessons:
        row = PlannedLesson(plan=plan, lesson=entry.lesson, day=day)
        if (before := find(draft.so_far, entry)) and before.planned:
            row.uid = before.planned.uid  # so that a calendar moves its event
        yield row


@transaction.atomic
def remove_plan(school_class: Class) -> None:
    """What was taught still counts, and the plans of past years stay."""
    lock_school(school_class.school, school_class)
    check_is_current(school_class)
    lessons = current(school_class.school, [school_class])[school_class.pk]
    plans = {each.planned.plan_id for each in lessons if each.planned}
    Plan.objects.filter(pk__in=plans).delete()
