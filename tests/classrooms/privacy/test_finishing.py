"""An erased school is hidden at once, and deleted in small steps that outlast any stop."""

import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import count

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from classrooms.classes.actions.links import make_link
from classrooms.models import Erasure, School
from classrooms.privacy.actions import deleting, erasing, finishing, retention
from content.models import Library
from games.models import Device, Player
from tests import factories
from tests.classrooms.exports.test_workers import environment
from tests.classrooms.privacy import traces
from tests.load.large_school import add_cards
from tests.servers import ROOT, own_environment
from tests.transactions import recorded

# The real task, in a process that is killed in the middle of its fifth DELETE's transaction.
KILLED_WORKER = """
import itertools, os, signal, django
django.setup()
from django.db import connection
from classrooms.privacy.tasks import finish_erasures
deletes = itertools.count(1)

def die(execute, sql, *rest):
    result = execute(sql, *rest)
    if sql.startswith("DELETE") and next(deletes) == 5:
        os.kill(os.getpid(), signal.SIGKILL)
    return result

connection.execute_wrappers.append(die)
finish_erasures()
"""


def row_counts():
    kept = (model for model in apps.get_models(include_auto_created=True) if model is not Erasure)
    return {model._meta.label: model._base_manager.count() for model in kept}


def played_school():
    """Its admin, who teaches."""
    admin = factories.member(factories.school(), "admin", "teacher")
    traces.played(admin, traces.wombats(admin)[0])
    add_cards(Library.objects.get(is_builtin=False), 4, admin)
    return admin


def lease_runs_out():
    Erasure.objects.exclude(deadline=None).update(deadline=timezone.now())


def test_every_way_in_closes_before_anything_is_deleted(client, admin, school, teacher):
    session = factories.playing(teacher)
    make_link(session.school_class)
    ways_in = [
        reverse("school", args=[school.pk]),
        reverse("join-code", args=[session.code]),
        reverse("join-class", args=[session.school_class.link.token]),
    ]
    page = reverse("erasure", args=[erasing.erase_school(school, by=admin).pk])
    assert Player.objects.exists()
    assert not School.objects.exists()
    assert not Device.objects.exists()
    for path in (*ways_in, page, reverse("home")):
        text = client.get(path, follow=True).text
        assert not [name for name in ("Hill School", "Otters", "Ada") if name in text], path
    assert "hx-trigger" in client.get(page).text
    Erasure.objects.update(deadline=timezone.now() - timedelta(minutes=2))
    assert "longer than usual" in client.get(page).text


def test_small_steps_leave_nothing_however_often_they_are_stopped(deck, monkeypatch):
    before, admin, steps = row_counts(), played_school(), count(1)
    erasing.erase_school(School.objects.get(), by=admin)

    @contextmanager
    def stopping_now_and_then():
        yield
        if next(steps) % 5 == 0:
            raise InterruptedError

    monkeypatch.setattr(deleting, "then_pause", stopping_now_and_then)
    monkeypatch.setattr(deleting, "MAX_ROWS", 5)
    with recorded() as transactions:
        while Erasure.objects.get().deadline:
            lease_runs_out()
            with suppress(InterruptedError):
                finishing.finish_due()
    assert row_counts() == before
    assert Erasure.objects.get().attempt > 5
    assert max(each.rows for each in transactions) <= 3 * 5  # a player, her attendance and its sums


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_a_killed_workers_erasure_is_finished_by_the_next(transactional_db, deck, tmp_path):
    before, admin = row_counts(), played_school()
    erasing.erase_school(School.objects.get(), by=admin)
    whole = row_counts()
    variables = environment(DJANGO_SETTINGS_MODULE="config.settings")
    worker = subprocess.run(
        [sys.executable, "-c", KILLED_WORKER],
        cwd=ROOT,
        env=own_environment(tmp_path / "data", **variables),
        timeout=300,
    )
    assert worker.returncode == -signal.SIGKILL
    assert (left := row_counts()) not in (whole, before)
    finishing.finish_due()
    assert row_counts() == left  # for all that anyone knows, the first worker is alive
    lease_runs_out()
    finishing.finish_due()
    assert row_counts() == before


def test_retention_unlinks_a_few_sessions_at_a_time(school, teacher, monkeypatch):
    monkeypatch.setattr(retention, "MAX_SESSIONS_AT_ONCE", 2)
    school_class = factories.school_class(teacher)
    for _ in range(5):
        factories.paper_game(teacher, school_class)
    school.sessions.update(ended_at=timezone.now() - timedelta(days=500))
    with recorded() as transactions:
        retention.unlink_old_answers(school)
    assert school.audit_entries.first().facts == {"attendances": 25}
    assert max(each.rows for each in transactions) <= 1 + 2 * 5
