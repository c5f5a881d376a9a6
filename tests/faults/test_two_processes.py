"""What two processes that share a database and Redis must agree on."""

from datetime import timedelta

import httpx
import pytest
from celery import Celery
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Enrolment, Report, ReportSchedule
from classrooms.sessions.running.actions import lifecycle
from content import texts
from games.tables import store
from games.tables.actions import tables
from tests import factories
from tests.classrooms.exports.helpers import schedule
from tests.classrooms.exports.test_workers import PATIENCE, environment
from tests.content.curation.pages import Person
from tests.mail_servers import smtp_server
from tests.servers import Served, eventually
from tests.services import Redis, Worker

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def shared():
    with Redis() as redis:
        yield environment(REDIS_URL=redis.url, DJANGO_SETTINGS_MODULE="tests.faults.settings")


def test_two_workers_send_each_scheduled_report_once(school, shared, tmp_path):
    reviewers = [factories.member(school, "reviewer") for _ in range(6)]
    with smtp_server(tmp_path) as mailbox:
        shared |= {"EMAIL_URL": f"smtp+tls://{mailbox.address}", "SSL_CERT_FILE": mailbox.authority}
        with Worker(tmp_path / "a", **shared) as first, Worker(tmp_path / "b", **shared) as second:
            for each in reviewers:
                schedule(each)
            ReportSchedule.objects.update(last_run_on=timezone.localdate() - timedelta(days=9))
            with Celery(broker=shared["REDIS_URL"], set_as_current=False, fixups=[]) as clock:
                for _ in range(8):  # every thread of both finds them due at once
                    task = "classrooms.reports.exports.tasks.run_report_schedules"
                    clock.send_task(task, queue="feelroom")
            sent = Report.objects.filter(status="ready", email_due_at=None)
            eventually(lambda: sent.count() >= len(reviewers), "the mails", PATIENCE)
            assert "Traceback" not in first.output + second.output
    assert sorted(each["To"] for each in mailbox.received) == sorted(u.email for u in reviewers)
    assert list(Report.objects.values_list("attempt", flat=True)) == [1] * len(reviewers)


class Through:
    """Stands in for a test client's `post`, and sends the form to a server process instead."""

    def __init__(self, served, client):
        self.url, self.get = served.url, client.get
        self.cookies = {name: each.value for name, each in client.cookies.items()}
        self.cookies[settings.CSRF_COOKIE_NAME] = "x" * 32

    def post(self, path, data, follow=False):
        options = {"cookies": self.cookies, "headers": {"X-CSRFToken": "x" * 32}, "timeout": 60}
        answer = httpx.post(self.url + path, data=data, trust_env=False, **options)
        assert answer.status_code == 302


def card_face_up(teacher, collection):
    """Starts a game, and returns it with the cookie of the pupil who has drawn its first card."""
    otters = teacher.classes.get()
    session = factories.assigned(teacher, otters, themes=[], collections=[collection.pk], rounds=1)
    lifecycle.open_lobby(session)
    tokens = factories.join_all(session)
    lifecycle.start(session)
    table = session.room.tables.get()
    for kind in ("swap", "draw"):
        with tables.edit_table(table.pk) as context:
            (seat,) = context.kit.rules.waiting(context.state)
            moves = context.kit.rules.moves(context.state, seat)
            tables.apply(context, next(move for move in moves if move.kind == kind))
    name = next(each.name for each in store.load(table.pk).seated() if each.number == seat)
    return session, {settings.DEVICE_COOKIE_NAME: tokens[name]}


def test_a_changed_card_or_language_reaches_every_process(school, teacher, shared, tmp_path):
    curator, admin = Person(school, "curator"), Person(school, "admin")
    curator.open("new-collection")(name="One card", cards="41")
    collection = curator.library.collection_set.get()
    factories.school_class(teacher)
    leaver = school.pupils.get(given="Ada")
    Enrolment.objects.filter(pupil=leaver).delete()
    session, pupil = card_face_up(teacher, collection)

    def everywhere(text, *, is_shown=True):
        def is_right(served):
            url = served.url + reverse("play-screen")
            screen = httpx.get(url, cookies=pupil, trust_env=False, timeout=60)
            return (text in screen.raise_for_status().text) == is_shown

        # Far less than the time for which a process keeps texts by itself.
        eventually(lambda: is_right(first) and is_right(second), text, texts.CACHE_SECONDS / 10)

    with Served(tmp_path / "a", **shared) as first, Served(tmp_path / "b", **shared) as second:
        curator.client, admin.client = Through(first, curator.client), Through(first, admin.client)
        everywhere("Čeština", is_shown=False)
        curator.open("card-languages")(name="Čeština", code="cs")
        everywhere("Čeština")
        curator.post("language-remove", "cs")
        everywhere("Čeština", is_shown=False)

        curator.open("card", 41)(s1_text="Ada Tester hides your scarf.")
        lifecycle.end(session)
        session, pupil = card_face_up(teacher, collection)  # an edit waits for the next game
        everywhere("Ada Tester hides your scarf.")
        erase = reverse("privacy-pupil", args=[school.pk, leaver.pk])
        admin.client.post(erase, {"name": "Ada Tester"})
        everywhere("Ada Tester", is_shown=False)
        everywhere("hides your scarf.")
