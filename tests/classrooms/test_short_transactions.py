"""A large change is worked out before the write lock is taken, and written in a few statements."""

import pytest
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext

from classrooms.classes.actions import classes, years
from classrooms.lessons.planning.actions.plans import plan_year
from classrooms.lessons.planning.drafts import Choices, usual_days
from classrooms.locking import read_school
from classrooms.models import Enrolment, PlannedLesson, Pupil
from classrooms.privacy.actions import erasing
from classrooms.rosters.forms import ListForm
from classrooms.rosters.preview import FilePreview
from content.curation.actions import bulk, cards
from content.curation.actions.edits import Edits
from content.curation.actions.revisions import Words
from content.exchange.actions import import_cards
from content.exchange.columns import Line
from content.exchange.comparing import make_plan
from content.lib.transactions import MAX_TRIES, Outdated, retrying
from content.models import Card, Change, Situation, Theme
from tests import factories
from tests.transactions import most_queries, recorded


@pytest.fixture
def admin(school):
    return factories.member(school, "admin", "teacher")


def imported(library, rows):
    lines = [Line(number, cells) for number, cells in enumerate(rows, 2)]
    previewed = make_plan(library, lines, "en").fingerprint
    with recorded() as transactions, CaptureQueriesContext(connection) as queries:
        import_cards(library, None, lines, previewed=previewed, language="en")
    return transactions, len(queries)


def boxes(count):
    return [{"theme": "school", "text": f"Box {n}.", "question": "Why?"} for n in range(count)]


def many_classes(teacher, count):
    return [factories.school_class(teacher, 10, name=f"C{n}") for n in range(count)]


def test_importing_and_changing_many_cards_takes_no_query_for_each(school):
    library, own = school.library, Card.objects.filter(library=school.library)
    transactions, queries = imported(library, boxes(150))
    assert (most_queries(transactions) <= 16, queries <= 55) == (True, True), queries
    assert Situation.objects.filter(card__in=own, current__text__startswith="Box").count() == 150
    assert Change.objects.filter(card__in=own).count() == 50 + 150

    places = list(Situation.objects.filter(card__in=own).values_list("card__number", "position"))
    rows = [{"number": str(n), "position": str(at), "text": f"Bag {n} {at}."} for n, at in places]
    transactions, queries = imported(library, rows)
    assert (most_queries(transactions) <= 16, queries <= 55) == (True, True), queries
    assert Situation.objects.filter(card__in=own, current__text__startswith="Bag").count() == 150

    for order in ("published", "hide", "show"):
        with recorded() as transactions:
            bulk.apply(library, None, list(own), order)
        assert most_queries(transactions) <= 6
    assert Change.objects.filter(card__in=own, kind__in=["status", "hidden"]).count() == 150


def test_a_card_made_while_an_import_is_worked_out_keeps_its_number(school, monkeypatch):
    library, prepare = school.library, Edits.prepare

    def after_a_colleague(edits):
        monkeypatch.setattr(Edits, "prepare", prepare)
        theme = Theme.objects.get(slug="school")
        cards.create_card(library, None, theme=theme, situations=[Words("Hers.", "Why?")])
        prepare(edits)

    monkeypatch.setattr(Edits, "prepare", after_a_colleague)
    imported(library, boxes(1))
    own = Situation.objects.filter(card__library=library)
    assert list(own.values_list("card__number", "current__text")) == [
        (1001, "Hers."),
        (1002, "Box 0."),
    ]


def test_a_change_that_keeps_being_overtaken_is_refused_and_saves_nothing(school, teacher):
    @retrying
    def overtaken():
        versions = read_school(school)
        classes.create_class(school, teacher, "Hers", 10)
        with versions.unchanged():
            school.pupils.create(given="Never")

    with pytest.raises(Outdated, match="Try again"):
        overtaken()
    assert (school.classes.count(), school.pupils.count()) == (MAX_TRIES, 0)


def test_a_whole_schools_list_takes_no_query_for_each_class_or_pupil(school, admin):
    for each in many_classes(admin, 10):
        each.enrolments.all().delete()
    school.pupils.all().delete()
    school.classes.update(uses_join_cards=True)
    rows = (f"{name},Family{n},{n}-{name},C{n}" for n in range(20) for name in factories.NAMES[:9])
    form = ListForm({"names": "\n".join(["First name,Last name,Student ID,Class", *rows])})
    assert form.is_valid()
    posted, member = QueryDict("ages-all=10", mutable=True), admin.memberships.get()
    posted["digest"] = form.cleaned_data["digest"]
    posted["confirm"] = FilePreview(member, None, form, posted).plan.fingerprint()
    with recorded() as transactions:
        FilePreview(member, None, form, posted).confirm()
    assert most_queries(transactions) <= 16
    assert (school.classes.count(), Enrolment.objects.count()) == (20, 180)
    assert school.pupils.exclude(card_code=None).count() == 90


def test_planning_and_rolling_over_take_no_query_for_each_class(school, admin):
    made = many_classes(admin, 12)
    for weekday in (0, 1):
        with recorded() as transactions:
            plan_year(school, Choices(made, "", weekday, *usual_days(school)))
        assert most_queries(transactions) <= 10
    assert {each.day.weekday() for each in PlannedLesson.objects.exclude(day=None)} == {1}

    with recorded() as transactions:
        new = years.start_year((each, years.NextYear(each.name, 11)) for each in made)
    assert most_queries(transactions) <= 14
    assert [(each.pupils().count(), each.teachers.get()) for each in new] == [(10, admin)] * 12


def test_an_erasure_searches_for_names_before_it_takes_the_lock(school, admin):
    school_class = factories.school_class(admin, 30)
    with recorded() as transactions:
        erasing.erase_pupil(school_class.pupils().first(), by=admin)
        erasing.erase_class(school_class, by=admin)
    assert not Pupil.objects.exists()
    assert not [sql for each in transactions for sql in each.statements if "content_rev" in sql]
    assert most_queries(transactions) <= 50 + 29  # each pupil gets an alias of their own
