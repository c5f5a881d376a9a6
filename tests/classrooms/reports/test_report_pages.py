from datetime import date, timedelta
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import translation

from classrooms.models import Attendance, AuditEntry, Class, Term
from classrooms.reports import charts
from classrooms.reports.history import Filters, class_history
from classrooms.reports.keeping import keep_sums
from classrooms.reports.measures.sums import accuracy_sums
from classrooms.reports.periods import month_period
from classrooms.reports.series import Step
from classrooms.sessions import lifecycle
from content import texts
from content.models import Category
from tests import factories

MONDAY = date(2025, 3, 3)


@pytest.fixture
def otters(teacher, client):
    teacher.memberships.update(is_reviewer=True)
    client.force_login(teacher)
    return factories.school_class(teacher)


def addresses(session):
    school_class = session.school_class
    return [
        reverse("reports", args=[session.school_id]),
        reverse("school-overview", args=[session.school_id]),
        reverse("session-report", args=[session.pk]),
        reverse("class-report", args=[school_class.pk]),
        reverse("class-report", args=[school_class.pk]) + "?by=term",
        reverse("pupil-report", args=[school_class.pk, school_class.pupils()[0].pk]),
    ]


def test_query_counts_do_not_grow_with_history(school, teacher, client, otters, hold):
    def counts(session):
        found = []
        for address in addresses(session):
            texts.forget()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            found.append(len(queries))
        return found

    few = counts(hold(otters, school.today()))
    for number in range(3):
        other = factories.school_class(teacher, 10, name=f"Class {number}")
        Class.objects.filter(pk=other.pk).update(year_group=f"Year {number}")
        for school_class in other, otters:
            last = hold(school_class, school.today() - timedelta(days=30 * number), rounds=5)
    assert counts(last) == few


def test_pages_before_any_play_say_what_to_do(teacher, client, otters):
    pages = [client.get(url).text for url in addresses(factories.assigned(teacher, otters))]
    advice = ["Play a session", "ask a teacher", "as soon as you end", "Assign a session to start"]
    assert all(words in page for words, page in zip(advice, pages, strict=False))
    assert "0 of 0 sessions" in pages[-1]


def test_names_stay_text_and_the_overview_names_no_pupil(school, client, otters, hold):
    Class.objects.update(name="<i>Otters</i>", year_group="<i>5</i> & 6")
    pages = [client.get(url).text for url in addresses(hold(otters, school.today()))]
    assert not any("<i>" in page for page in pages)
    assert all("not a validated test" in page for page in pages[1:])
    assert not any(secret in pages[1] for secret in ("Tester", "Table 1", "/sessions/"))


def test_an_ended_session_leads_to_its_report_which_keeps_a_note(teacher, client, otters):
    session = factories.playing(teacher, 2)
    lifecycle.end(session)
    url = reverse("session-report", args=[session.pk])
    assert url in client.get(session.get_absolute_url()).text
    assert url in client.get(reverse("school", args=[session.school_id])).text
    assert "Went well" in client.post(url, {"note": "Went well"}, follow=True).text
    refused = client.post(url, {"note": "x" * 4001}).text
    assert "at most 4000" in refused
    assert "x" * 4001 in refused


def test_a_pupils_accuracy_shows_from_24_guesses_and_visits_are_logged(client, otters, hold):
    pupil = otters.pupils()[0]
    url = reverse("pupil-report", args=[otters.pk, pupil.pk])
    for rounds in 12, 11:
        hold(otters, MONDAY, rounds=rounds)
    assert client.get(url).context["report"].accuracy is None

    missed = factories.assigned(otters.teachers.get(), otters)
    lifecycle.open_lobby(missed)
    missed.attendances.update(status=Attendance.Status.ABSENT)
    keep_sums(missed)
    hold(otters, MONDAY, rounds=1)
    report = client.get(url).context["report"]
    assert (report.accuracy.count, report.took_part, len(report.attendances)) == (24, 3, 4)
    assert AuditEntry.objects.filter(event="pupil-report-viewed", pupil=pupil).count() == 2


def test_a_pupil_of_another_class_is_not_found(school, client, otters):
    stranger = factories.school_class(factories.member(school, "teacher")).pupils()[0]
    assert client.get(reverse("pupil-report", args=[otters.pk, stranger.pk])).status_code == 404


def test_a_class_is_grouped_and_filtered(school, otters, hold):
    Term.objects.create(
        school=school, name="Spring 25", first_day=MONDAY, last_day=date(2025, 4, 1)
    )
    for days, theme in (0, "school"), (6, "society"), (7, "school"), (60, "school"):
        hold(otters, MONDAY + timedelta(days=days), theme=theme)

    def steps(**filters):
        return [(s.label, s.guesses) for s in class_history(otters, Filters(**filters)).steps]

    assert [guesses for _, guesses in steps(by="week")] == [20, 10, 10]
    assert steps(by="term") == [("Spring 25", 30), ("May 2025, outside term", 10)]
    assert steps(theme_id=factories.theme("society")) == [("9 Mar 2025", 10)]
    assert steps(first_day=date(2025, 3, 10), last_day=date(2025, 3, 10)) == [("10 Mar 2025", 10)]
    by_category = [step for each in Category.objects.all() for step in steps(category_id=each.pk)]
    assert sum(guesses for _, guesses in by_category) == 10
    # Among Friends is for older pupils.
    assert [theme.slug for theme in class_history(otters).themes_not_played] == ["family"]


@pytest.mark.parametrize(
    ("route", "query", "cause"),
    [
        ("class-report", "first_day=soon", "valid date"),
        ("class-report", "first_day=2025-02-02&last_day=2025-02-01", "must not come before"),
        ("class-report", "theme=99999999999999999999&by=hour", "valid choice"),
        ("school-overview", "period=week-2025-03-03&page=x&chart=class-0", "not one of this"),
        ("school-overview", "earlier=recent&later=recent", "overlap"),
    ],
)
def test_a_bad_choice_is_explained(school, client, otters, hold, route, query, cause):
    hold(otters, MONDAY, rounds=1)
    url = reverse(route, args=[otters.pk if route == "class-report" else school.pk])
    assert cause in client.get(f"{url}?{query}").text


def test_a_chart_is_plain_svg_with_a_dot_for_each_figure():
    steps = [Step("", MONDAY + timedelta(weeks=n), 1, accuracy_sums(n, 3)) for n in range(3)]
    with translation.override("fr"):  # whose decimal comma must not reach a coordinate
        chart = charts.score_chart(steps)
    dots = ElementTree.fromstring(chart).findall(".//{*}circle")
    heights = [float(dot.get("cy")) for dot in dots]
    assert heights[0] > heights[1] > heights[2]
    assert "style" not in chart
    assert charts.insight_chart(steps) == ""


def test_french_tells_june_from_july():
    with translation.override("fr"):
        names = [month_period(date(2026, month, 1)).name for month in (6, 7)]
    assert names == ["juin 2026", "juil. 2026"]
