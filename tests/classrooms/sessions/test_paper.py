from datetime import timedelta

import pytest
from django.urls import reverse

from classrooms.models import Reach, Session, SessionSums
from classrooms.sessions import paper
from tests import factories


@pytest.fixture
def otters(client, teacher):
    client.force_login(teacher)
    return factories.school_class(teacher, 7)


def typed(otters, **fields):
    present = [pupil.pk for pupil in otters.pupils()]
    scores = {"guesses_1": 24, "right_1": 19, "guesses_2": 24, "right_2": 6}
    return {"day": otters.school.today(), "present": present, **scores, **fields}


def stars(session):
    return {table.number: table.result["stars"] for table in session.table_sums.all()}


def test_it_counts_for_stars_and_attendance_but_not_insight(client, otters):
    away, *present = otters.pupils()
    answers = typed(otters, present=[pupil.pk for pupil in present])
    page = client.post(reverse("paper-new", args=[otters.pk]), answers, follow=True)

    session = Session.objects.get()
    assert "19 of 24 right: 4 stars" in page.text
    assert stars(session) == {1: 4, 2: 1}
    assert (session.sums.pupils, session.sums.absent, session.sums.insight) == (6, 1, None)
    assert session.attendances.get(pupil=away).status == "absent"
    assert client.get(session.get_absolute_url()).url == reverse("paper-session", args=[session.pk])


def test_a_pupil_who_does_not_take_part_is_neither_present_nor_absent(teacher, otters):
    otters.pupils().filter(given="Ada").update(opted_out=True)
    sums = factories.paper_game(teacher, otters).sums
    assert (sums.pupils, sums.absent) == (6, 0)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"right_1": 25}, "more than the guesses"),
        ({"guesses_2": ""}, "both numbers"),
        (dict.fromkeys(["guesses_1", "right_1", "guesses_2", "right_2"], ""), "at least one table"),
        ({"present": []}, "at least two pupils"),
        ({"day": "2999-01-01"}, "not come yet"),
        ({"day": "0026-01-01"}, "four digits"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_kept(client, otters, fields, cause):
    page = client.post(reverse("paper-new", args=[otters.pk]), typed(otters, **fields))
    assert cause in page.text
    assert not Session.objects.exists()


def test_a_correction_replaces_what_was_typed(client, teacher, otters):
    session = factories.paper_game(teacher, otters, [(1, 16), (1, 16), (1, 16)])
    url = reverse("paper-session", args=[session.pk])
    client.post(url, typed(otters, present=[]))
    assert stars(session) == {1: 1, 2: 1, 3: 1}

    yesterday = otters.school.today() - timedelta(1)
    client.post(url, typed(otters, day=yesterday))
    assert stars(session) == {1: 4, 2: 1}
    assert SessionSums.objects.get().day == yesterday


def test_after_deleting_it_a_later_game_is_the_pupils_first(teacher, otters):
    earlier = factories.paper_game(teacher, otters, day=otters.school.today() - timedelta(7))
    later = factories.paper_game(teacher, otters)
    assert Reach.objects.get(held=later.pk).last_in_class == earlier.planned_for

    paper.delete(earlier)
    assert list(Session.objects.all()) == [later]
    assert Reach.objects.get(held=later.pk).last_in_class.year == 1


def test_a_game_on_screens_cannot_be_deleted_here(client, teacher, otters):
    session = factories.assigned(teacher, otters)
    response = client.post(reverse("paper-session", args=[session.pk]), {"delete": ""})
    assert response.status_code == 404
