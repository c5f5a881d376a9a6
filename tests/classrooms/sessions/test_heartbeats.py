"""What a staff screen's ping, and a pupil's poll, may cost."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session as SignIn
from django.db import connection, transaction
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from classrooms.sessions.running import consumers
from games.models import Device
from games.realtime import announce
from tests import factories
from tests.lesson import Lesson
from tests.sockets import staff_socket


@pytest.fixture
def lesson(site, teacher):
    return Lesson(teacher, factories.playing(teacher))


@pytest.fixture
def dashboard(site, teacher, lesson, monkeypatch):
    monkeypatch.setattr(consumers, "MAX_AGE_SECONDS", 10**9)
    monkeypatch.setattr(consumers, "MERGE_SECONDS", 0)
    with closing(staff_socket(site, teacher, lesson.session)) as screen:
        yield screen


def long_unseen():
    Device.objects.update(seen_at=timezone.now() - timedelta(minutes=1))


def test_a_ping_redraws_nothing_that_was_announced(lesson, dashboard, monkeypatch):
    monkeypatch.delattr("classrooms.access.moderated_session")
    for phase, line in (("draw", "Drawing a card"), ("choose", "Choosing a situation")):
        lesson.until(phase)
        dashboard.until_text(line)
        dashboard.socket.send("ping")
        dashboard.until(lambda: dashboard.received[-1] == "pong")


def test_a_ping_brings_a_move_whose_announcement_was_lost(lesson, dashboard, monkeypatch):
    monkeypatch.setattr(announce, "after_commit", lambda compose: None)
    lesson.until("vote")
    dashboard.socket.send("ping")
    dashboard.until_text("Voting")


def test_a_ping_shows_who_has_gone_offline(dashboard):
    assert "offline" not in dashboard.text()
    long_unseen()
    dashboard.socket.send("ping")
    dashboard.until_text("offline")


@pytest.mark.parametrize("lost", ["sign-in", "class"])
def test_a_ping_ends_a_screen_whose_right_ended_unannounced(lesson, dashboard, lost, monkeypatch):
    if lost == "sign-in":
        SignIn.objects.update(expire_date=timezone.now())
    else:
        lesson.session.school_class.teachers.clear()
        monkeypatch.setattr(consumers, "monotonic", lambda: float("inf"))
    dashboard.socket.send("ping")
    with pytest.raises(ConnectionClosed):
        dashboard.until(lambda: False)


def test_a_poll_does_not_wait_for_a_writer(lesson):
    def poll():
        with closing(connection):
            return lesson.pupils["Ada"].screen

    def is_online():
        return Device.objects.filter(seen_at__gt=timezone.now() - timedelta(seconds=50)).exists()

    long_unseen()
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        Device.objects.update(briefed=True)
        # Waiting would take SQLite's whole timeout, and on PostgreSQL for ever.
        assert "Table 1" in pool.submit(poll).result(15).text()
    assert not is_online()
    assert lesson.pupils["Ada"].screen.parts
    assert is_online()
