from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import escape

from classrooms.classes.actions.years import NextYear, archive_class, carry_forward
from classrooms.lessons.planning.actions import lessons as actions
from classrooms.lessons.planning.drafts import usual_days
from classrooms.lessons.planning.progress import State, current, progress
from classrooms.models import Plan, Session, Support
from content.models import Revision, Unit
from content.programme import catalogue
from content.programme.situations import Situations
from tests import factories
from tests.classrooms.planning.helpers import TERMS, days_of, hide, lessons_of, page, plan, teach


def choices(*classes, **changes):
    days = {"first_day": "2030-09-02", "last_day": "2031-06-20"}
    return {"classes": [each.pk for each in classes], "band": "", "weekday": 2, **days, **changes}


def test_an_admin_plans_colleagues_classes_each_in_its_own_band(client, school, teacher, otters):
    herons = factories.school_class(teacher, name="Herons", age=8)
    client.force_login(factories.member(school, "admin"))
    url = reverse("plan-year", args=[school.pk])
    assert client.get(url).context["form"].initial == {
        "classes": [herons.pk, otters.pk],
        "first_day": date(2030, 9, 2),
        "last_day": date(2031, 6, 20),
    }
    assert "18 lessons, from 4 Sep 2030" in client.get(url, choices(otters, herons)).text
    assert not Plan.objects.exists()

    done = client.post(url, choices(otters, herons), follow=True)
    assert "The year is planned for 2 classes." in done.text
    wednesdays = [
        day
        for _name, first, last in TERMS
        for day in map(date.fromordinal, range(first.toordinal(), last.toordinal()))
        if day.weekday() == 2
    ]
    for school_class, band in (otters, "10-11"), (herons, "8-9"):
        slugs = [each.lesson.slug for each in catalogue.lessons(school.library, band)]
        assert days_of(school_class) == dict(zip(slugs, wednesdays[::2], strict=True))


def test_more_classes_cost_the_preview_no_query_and_each_keeps_its_own_subjects(
    client, school, teacher, otters
):
    def preview(*classes):
        with CaptureQueriesContext(connection) as queries:
            shown = client.get(reverse("plan-year", args=[school.pk]), choices(*classes))
        return len(queries), shown

    herons, *more = (factories.school_class(teacher, 1, name=name) for name in "HIJK")
    entry = catalogue.lessons(school.library, "10-11")[0]
    number, _position = entry.revision.situations[0]
    Revision.objects.filter(situation__card__number=number).update(tags=["bereavement"])
    Support.objects.create(pupil=herons.pupils().get(), avoided_tags=["bereavement"])
    client.force_login(teacher)
    preview(otters, herons)
    count, shown = preview(otters, herons, *more)
    assert count == preview(otters, herons)[0]
    assert shown.text.count(f"<li><bdi>{escape(entry.words.title)}</bdi>") == 5
    rows = shown.context["preview"]
    assert [row["draft"].school_class for row in rows if row["substitutes"]] == [herons]


def test_a_teacher_cannot_plan_a_colleagues_class(client, school, otters):
    client.force_login(factories.member(school, "teacher"))
    answer = client.post(reverse("plan-year", args=[school.pk]), choices(otters))
    assert "classes" in answer.context["form"].errors
    assert not Plan.objects.exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"first_day": "2030-09-01"}, "already passed"),
        ({"first_day": "2031-06-21"}, "before the first day"),
        ({"last_day": "2031-09-01"}, "one school year at a time"),
        ({"weekday": 3, "last_day": "2030-09-04"}, "No day of term"),
    ],
)
def test_impossible_dates_are_refused_with_their_cause(client, teacher, otters, changes, cause):
    client.force_login(teacher)
    url = reverse("plan-year", args=[otters.school_id])
    assert cause in client.post(url, choices(otters, **changes)).text
    assert not Plan.objects.exists()


def test_with_no_terms_every_week_is_used_and_later_holidays_are_marked(client, teacher, otters):
    school = otters.school
    school.terms.all().delete()
    client.force_login(teacher)
    assert "No term dates are known" in client.get(reverse("plan-year", args=[school.pk])).text
    assert len(plan(otters)) == len(set(days_of(otters).values())) == 18
    url = reverse("class-plan", args=[otters.pk])
    assert "In the holidays" not in client.get(url).text
    school.terms.create(name="Autumn", first_day=TERMS[0][1], last_day=TERMS[0][2])
    assert "In the holidays" in client.get(url).text


def test_too_few_weeks_still_reach_every_unit(otters, set_today):
    set_today(date(2031, 5, 1))
    lessons = plan(otters)
    due = [each.entry.lesson for each in lessons if each.is_due]
    assert [(each.unit, each.place) for each in due] == [
        (Unit.NAMING_FEELINGS, 1),
        (Unit.NAMING_FEELINGS, 2),
        *((unit, 1) for unit in list(Unit)[1:]),
    ]
    assert [each.state for each in lessons[7:]] == [State.LEFT_OUT] * 11


def test_at_the_end_of_a_year_the_next_is_offered(otters, set_today):
    set_today(date(2031, 6, 15))
    assert usual_days(otters.school) == (date(2031, 9, 1), date(2032, 6, 30))


def test_planning_again_keeps_what_was_taught_or_skipped(otters, set_today):
    first, second, third, *_ = plan(otters)
    teach(otters, first.entry, first.day)
    actions.skip(otters, second.year, second.entry)
    set_today(date(2030, 11, 1))
    again = plan(otters, weekday=4)
    assert [each.state for each in again] == [State.TAUGHT, State.SKIPPED] + [State.PLANNED] * 16
    assert (again[2].day, again[2].planned.uid) == (date(2030, 11, 1), third.planned.uid)
    assert Plan.objects.get().lessons.count() == 18


def test_every_way_of_teaching_counts_once_in_six_queries(
    school, teacher, otters, set_today, django_assert_num_queries
):
    lessons = plan(otters)
    extra = catalogue.lessons(school.library, "8-9")[0]
    set_today(date(2030, 11, 14))
    teach(otters, lessons[0].entry, date(2030, 9, 6))
    teach(otters, lessons[0].entry, date(2030, 9, 5))
    teach(otters, lessons[1].entry, lessons[1].day, mode="whole-class")
    actions.mark_taught(otters, lessons[2].year, lessons[2].entry, lessons[2].day)
    teach(otters, lessons[3].entry, lessons[3].day, status=Session.Status.SUSPENDED)
    actions.skip(otters, lessons[4].year, lessons[4].entry)
    teach(otters, extra, date(2030, 11, 14))
    unplanned = factories.school_class(teacher, name="Herons")

    with django_assert_num_queries(6):
        found = progress(school, [otters, unplanned])
    assert found[unplanned.pk] == []
    assert [(each.state, each.mode, bool(each.planned)) for each in found[otters.pk][:8]] == [
        (State.TAUGHT, "tables", True),
        (State.TAUGHT, "whole-class", True),
        (State.TAUGHT, "paper", True),
        (State.MISSED, "", True),
        (State.SKIPPED, "", True),
        (State.MISSED, "", True),
        (State.TAUGHT, "tables", False),
        (State.PLANNED, "", True),
    ]
    assert found[otters.pk][0].day == date(2030, 9, 5)


def test_a_hidden_lesson_is_never_missed_and_can_be_swapped(client, teacher, otters, set_today):
    first = plan(otters)[0]
    hide(otters.school, first.entry)
    set_today(date(2030, 9, 10))
    assert lessons_of(otters)[0].state == State.LEFT_OUT
    client.force_login(teacher)
    assert "No longer offered" in client.get(reverse("class-plan", args=[otters.pk])).text
    assert "Start the lesson" not in client.get(page(otters, first.entry)).text
    other = catalogue.lessons(otters.school.library, "8-9")[0].lesson
    client.post(page(otters, first.entry), {"do": "swap", "other": other.pk})
    assert days_of(otters)[other.slug] == first.day


def test_a_subject_that_the_class_leaves_out_is_named_with_its_substitute(client, teacher, otters):
    library = otters.school.library
    settings = {"name": "Otters", "age": 10, "teachers": teacher.pk, "excluded_tags": "bullying"}
    client.force_login(teacher)
    url = reverse("plan-year", args=[otters.school_id])
    assert "cannot be dealt" not in client.get(url, choices(otters)).text
    client.post(reverse("class-settings", args=[otters.pk]), settings)
    situations = Situations(library, 10, ["bullying"])
    entry, situation = next(
        (entry, each)
        for entry in catalogue.lessons(library, "10-11")
        for each in situations.of(entry.revision)
        if each.problem
    )
    for answer in client.get(url, choices(otters)), client.get(page(otters, entry)):
        assert "a subject that this class leaves out" in answer.text
        assert escape(situation.substitute.revision.text) in answer.text


def test_an_archived_class_misses_nothing_more_and_cannot_be_changed(
    client, teacher, otters, set_today
):
    lessons = plan(otters)
    set_today(date(2030, 9, 10))
    archive_class(otters)
    set_today(date(2031, 7, 1))
    assert [each.state for each in lessons_of(otters)] == [State.MISSED] + [State.LEFT_OUT] * 17
    client.force_login(teacher)
    answer = client.post(page(otters, lessons[0].entry), {"do": "skip"}, follow=True)
    assert "Otters is archived." in answer.text


def test_the_new_year_takes_the_subjects_and_a_plan_that_has_not_begun(otters, set_today):
    otters.excluded_tags = ["illness"]
    otters.save()
    first = plan(otters)[0]
    teach(otters, first.entry, first.day)
    set_today(date(2031, 7, 1))
    plan(otters)
    new = carry_forward(otters, NextYear("Otters", 11))
    assert new.excluded_tags == ["illness"]
    assert {each.year for each in lessons_of(otters)} == {date(2030, 8, 1)}
    assert [each.state for each in lessons_of(new)] == [State.PLANNED] * 18


def test_a_class_that_is_never_carried_forward_starts_each_year_afresh(otters, set_today):
    first = plan(otters)[0]
    teach(otters, first.entry, first.day)
    set_today(date(2031, 8, 20))
    assert current(otters.school, [otters]) == {otters.pk: []}
    plan(otters)
    assert len(current(otters.school, [otters])[otters.pk]) == 18
    assert lessons_of(otters)[0].state == State.TAUGHT


def test_removing_a_plan_keeps_what_was_taught(client, teacher, otters):
    first = plan(otters)[0]
    teach(otters, first.entry, first.day)
    client.force_login(teacher)
    client.post(reverse("class-plan-remove", args=[otters.pk]))
    assert [(each.state, each.planned) for each in lessons_of(otters)] == [(State.TAUGHT, None)]
