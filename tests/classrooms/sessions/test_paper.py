from datetime import timedelta

import pytest
from django.urls import reverse

from classrooms.classes.actions.classes import add_pupils
from classrooms.models import Participant, Session, SessionSums
from classrooms.privacy.actions.pupils import unlink
from classrooms.sessions.paper import actions as paper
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
    assert client.get(reverse("session", args=[session.pk])).url == f"/sessions/{session.pk}/paper/"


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
        ({"present": []}, "at least 4 pupils"),
        ({"day": "2099-01-01"}, "not come yet"),
        ({"day": "2006-01-01"}, "more than a year ago"),
        ({"day": "0001-01-01"}, "year must be between"),
        ({"day": "9999-12-31"}, "year must be between"),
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


def test_deleting_it_leaves_nothing_of_it(teacher, otters):
    earlier = factories.paper_game(teacher, otters, day=otters.school.today() - timedelta(7))
    later = factories.paper_game(teacher, otters)
    paper.delete(earlier)
    assert list(Session.objects.all()) == [later]
    assert [row.sessions for row in Participant.objects.all()] == [[later.pk]] * 7


def test_a_correction_offers_a_pupil_who_joined_later(client, teacher, otters):
    session = factories.paper_game(teacher, otters)
    add_pupils(otters, [("Nina", "New"), ("Omar", "New")])
    url = reverse("paper-session", args=[session.pk])
    assert "Nina New" in client.get(url).text

    client.post(url, typed(otters, present=[p.pk for p in otters.pupils().exclude(given="Omar")]))
    held = SessionSums.objects.get()
    assert (held.pupils, held.absent) == (8, 0)


def test_an_old_game_can_be_corrected_and_counts_nobody_twice(client, teacher, otters):
    session = factories.paper_game(teacher, otters)
    long_ago = otters.school.today() - timedelta(500)
    Session.objects.update(planned_for=long_ago)
    unlink(session.attendances.all())
    url = reverse("paper-session", args=[session.pk])
    assert "Ada" not in client.get(url).text

    client.post(url, typed(otters, day=long_ago, present=[]))
    assert (stars(session), SessionSums.objects.get().pupils) == ({1: 4, 2: 1}, 7)


def test_each_table_needs_enough_pupils_for_its_guesses(client, otters):
    url, pupils = reverse("paper-new", args=[otters.pk]), [each.pk for each in otters.pupils()]
    one_table = {"guesses_1": 96, "guesses_2": "", "right_2": ""}
    page = client.post(url, typed(otters, present=pupils[:2], **one_table))
    assert "at least 8 pupils" in page.text
    assert (
        "at least 5 pupils"
        in client.post(url, typed(otters, present=pupils[:4], guesses_1=25)).text
    )
    assert not Session.objects.exists()
    assert client.post(url, typed(otters, present=pupils[:4])).status_code == 302


def test_a_game_on_screens_cannot_be_deleted_here(client, teacher, otters):
    session = factories.assigned(teacher, otters)
    response = client.post(reverse("paper-session", args=[session.pk]), {"delete": ""})
    assert response.status_code == 404
