"""A class's own link, and a pupil's launch from a platform."""

import time
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from classrooms.classes.actions import cards, years
from classrooms.models import ClassLink
from classrooms.sessions.joining.launches import send_to_class
from classrooms.sessions.running.actions import lifecycle, moderation
from classrooms.sessions.whole_class import actions as whole_class
from tests import factories
from tests.classrooms.links.helpers import class_link
from tests.classrooms.safeguarding.helpers import signed_in
from tests.lesson import Lesson
from tests.writes import is_write

WAITING = "Waiting for your teacher"
FAR_AWAY = "8.8.4.4"  # only ever the address that a test request claims to come from
LAUNCHED = "/join/launched/"


@pytest.fixture
def otters(teacher):
    return factories.school_class(teacher)


@pytest.fixture
def lobby(teacher, otters):
    lifecycle.open_lobby(session := factories.assigned(teacher, otters))
    return session


def launch(school_class, name):
    client = Client()
    pupil = school_class.pupils().get(given=name)
    client.cookies.update(send_to_class(school_class, pupil).cookies)
    return client


def joined(session):
    return list(session.room.players.exclude(device=None).values_list("name", flat=True))


def test_the_waiting_page_names_nobody_and_writes_nothing(client, teacher, otters):
    link = class_link(otters)
    factories.assigned(teacher, otters)
    factories.lobby(factories.member(otters.school, "teacher"))  # another class's
    for browser, path in ((client, link), (launch(otters, "Ada"), LAUNCHED)):
        with CaptureQueriesContext(connection) as queries:
            page = browser.get(path).text
            assert browser.get(f"{path}?state").text == "waiting"
        assert WAITING in page
        assert not [name for name in ("Ada", otters, teacher, otters.school) if str(name) in page]
        assert not [each for each in queries if is_write(each["sql"])]


def test_a_class_that_waits_shares_one_look(client, otters, django_assert_num_queries):
    link = class_link(otters)
    client.get(f"{link}?state")
    with django_assert_num_queries(0):
        assert Client().get(f"{link}?state").text == "waiting"


def test_it_leads_to_the_lobby_that_was_opened_last(client, teacher, otters, lobby):
    link = class_link(otters)
    assert client.get(link.lower()).url == f"/join/{lobby.code}"
    assert client.get(f"{link}?state").text == "open"
    lifecycle.open_lobby(second := factories.assigned(teacher, otters))
    assert client.get(link).url == f"/join/{second.code}"
    client.post(link, {"name": "Ada"})
    assert client.get(link).url == "/play/"


def test_from_outside_the_school_it_gives_no_name_and_no_code(teacher, otters, lobby):
    link, outside = class_link(otters), Client(REMOTE_ADDR=FAR_AWAY)
    ada = lobby.attendances.get(player__name="Ada")
    for answer in (outside.get(link), outside.post(link, {"pupil": ada.pk})):
        assert "Type your first name" in answer.text
        assert not [each for each in ("Ada", "Ben", lobby.code) if each in answer.text]
    assert not joined(lobby)
    signed_in(teacher).get(lobby.get_absolute_url(), REMOTE_ADDR=FAR_AWAY)
    assert outside.get(link).url == f"/join/{lobby.code}"


def test_a_session_left_open_waits_for_its_teacher(client, teacher, otters, lobby, clock):
    link = class_link(otters)
    clock.set(timezone.now() + timedelta(days=1))
    assert WAITING in client.get(link).text
    signed_in(teacher).get(lobby.get_absolute_url())
    assert client.get(link).url == f"/join/{lobby.code}"


def test_a_class_with_no_devices_is_told_so(client, teacher, otters, lobby):
    whole_class.switch(lobby)
    assert "you do not need this device" in client.get(class_link(otters)).text


def test_a_teacher_makes_and_replaces_it(client, teacher, otters):
    hers, page = signed_in(teacher), f"/classes/{otters.pk}/link/"
    assert page in hers.get(f"/classes/{otters.pk}/").text
    assert "Make the link" in hers.get(page).text
    made = hers.post(page, follow=True).text
    old = f"/join/class/{ClassLink.objects.get().token}"
    assert old in made
    assert old in hers.post(page, follow=True).text
    assert old not in hers.post(page, {"replace": ""}, follow=True).text
    assert "It may have been replaced" in client.get(old).text
    assert client.get(f"{old}?state").text == "gone"
    assert WAITING in client.get(class_link(otters)).text


def test_it_does_not_follow_the_class_into_a_new_year(client, teacher, otters):
    link = class_link(otters)
    seals = years.carry_forward(otters, years.NextYear("Seals", 11))
    lifecycle.open_lobby(factories.assigned(teacher, seals))
    assert "This class has finished" in client.get(link).text


def test_a_launch_seats_her_once_with_no_card(otters, lobby):
    cards.use_cards(otters, True)
    ada = launch(otters, "Ada")
    assert "data-sends-itself" in ada.get(LAUNCHED).text
    assert not joined(lobby)
    assert ada.post(LAUNCHED).url == "/play/"
    assert joined(lobby) == ["Ada"]
    assert "This page has closed" in ada.get(LAUNCHED).text


def test_a_late_launch_waits_while_joining_is_locked(teacher, otters, lobby):
    for name in ("Ben", "Cleo", "Dev"):
        launch(otters, name).post(LAUNCHED)
    Lesson(teacher, lobby).do("start")
    moderation.set_locked(lobby, True)
    ada = launch(otters, "Ada")
    refused = ada.post(LAUNCHED).text
    assert "closed joining" in refused
    assert 'data-state="locked"' in refused
    assert "data-sends-itself" not in refused
    moderation.set_locked(lobby, False)
    cache.clear()
    assert ada.get(f"{LAUNCHED}?state").text == "open"
    ada.post(LAUNCHED)
    assert lobby.attendances.get(player__name="Ada").player.seats.exists()


def test_a_launch_lasts_only_while_she_waits(otters, monkeypatch):
    ada, ben, began = launch(otters, "Ada"), launch(otters, "Ben"), time.time()

    def state(browser, minutes):
        monkeypatch.setattr(time, "time", lambda: began + 60 * minutes)
        return browser.get(f"{LAUNCHED}?state").text

    assert [state(ada, 3), state(ada, 6), state(ben, 6)] == ["waiting", "waiting", "gone"]
    assert ben.post(LAUNCHED).status_code == 404
    assert {state(ada, minutes) for minutes in range(10, 120, 4)} == {"waiting"}
    assert state(ada, 120.5) == "gone"
