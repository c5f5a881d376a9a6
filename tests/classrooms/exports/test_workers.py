"""Real `feelroom serve` and `feelroom worker` processes, working on the test database."""

import os
from datetime import timedelta

import httpx
import psutil
import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Report, ReportSchedule
from classrooms.reports.exports.actions import leases
from tests import factories
from tests.classrooms.exports.helpers import ask, content, played, schedule
from tests.servers import Served, eventually
from tests.services import Redis, Worker

pytestmark = pytest.mark.django_db(transaction=True)

PATIENCE = 300  # seconds: on a busy machine, a low-priority worker comes last


@pytest.fixture
def head(school, teacher, otters):
    played(teacher, otters)
    return factories.member(school, "admin", "reviewer", "teacher")


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


def environment(**extra):
    name = connection.settings_dict["NAME"]
    server = os.environ.get("DATABASE_URL", "").rpartition("/")[0]
    return {
        "DATABASE_URL": f"{'sqlite://' if connection.vendor == 'sqlite' else server}/{name}",
        "FEELROOM_SECRET_KEY": settings.SECRET_KEY,
        "DJANGO_SETTINGS_MODULE": "tests.classrooms.exports.gated_settings",
        **extra,
    }


class Reader:
    def __init__(self, served, user):
        client = Client()
        client.force_login(user)
        self.url, self.school_id = served.url, user.memberships.get().school_id
        self.cookies = {name: each.value for name, each in client.cookies.items()}
        self.cookies[settings.CSRF_COOKIE_NAME] = "x" * 32

    def request(self, method, name, *args, **form):
        return httpx.request(
            method,
            self.url + reverse(name, args=[self.school_id, *args]),
            data=form,
            cookies=self.cookies,
            headers={"X-CSRFToken": "x" * 32},
            trust_env=False,
            timeout=60,
        )

    def ask(self, format, about="school"):
        page = "ask-for-records" if format == "jsonl" else "downloads"
        answer = self.request("POST", page, school_class=about, period="recent", format=format)
        assert answer.status_code == 302
        return Report.objects.filter(format=format, schedule=None).first()

    def download(self, report):
        eventually(
            Report.objects.filter(pk=report.pk, status="ready").exists, "the report", PATIENCE
        )
        return self.request("GET", "download", report.pk).content


def ask_and_hold_in_mid_report(reader, data):
    (data / "gate").touch()
    report = reader.ask("jsonl")
    eventually((data / "at-the-gate").exists, "the worker to begin", PATIENCE)
    return report


def skip_to_the_deadline():
    Report.objects.update(deadline=timezone.now())


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_slow_worker_keeps_its_claim(reviewer, monkeypatch):
    monkeypatch.setattr("classrooms.leases.actions.LEASE_TIME", timedelta(seconds=0.2))
    lease = leases.take(ask(reviewer).pk)
    with lease.renewing():
        renewed = eventually(Report.objects.filter(deadline__gt=lease.report.deadline).first)
    assert renewed.attempt == 1


def test_serve_alone_makes_reports_and_survives_its_workers_death(head, data):
    with Served(data, **environment()) as served:
        reader, parent = Reader(served, head), psutil.Process(served.process.pid)
        records = ask_and_hold_in_mid_report(reader, data)
        (child,) = parent.children()
        assert child.nice() == min(19, parent.nice() + 10)
        factories.member(head.memberships.get().school)  # it holds no write lock
        assert served.is_up()

        child.kill()
        eventually(lambda: has_ended(child), "the worker to die")
        (data / "gate").unlink()
        skip_to_the_deadline()
        assert reader.download(reader.ask("pdf")).startswith(b"%PDF")
        assert reader.download(records).count(b"\n") == 1
        assert list(Report.objects.values_list("format", "attempt")) == [("pdf", 1), ("jsonl", 2)]

        (child,) = parent.children()
        served.kill()
        eventually(lambda: has_ended(child), "the worker to follow `serve`")
        assert not list(served.log.parent.glob("celerybeat*"))  # its working directory
        assert "Traceback" not in served.output


def test_with_redis_nothing_is_lost_or_made_twice(head, otters, data):
    otters.teachers.add(head)
    elsewhere = data.parent / "another-machine"
    with Redis() as redis:
        shared = environment(REDIS_URL=redis.url)
        with Served(data, **shared) as served:
            reader = Reader(served, head)
            with Worker(data, **shared) as doomed:
                records = ask_and_hold_in_mid_report(reader, data)
                doomed.kill()
            (data / "gate").unlink()

            lost_message = reader.ask("xlsx")
            redis.stop()
            never_sent = reader.ask("csv")
            eventually(lambda: "make_report was not queued" in served.output, "the warning")
            redis.start()
            schedule(head)
            ReportSchedule.objects.update(last_run_on=timezone.localdate() - timedelta(days=9))
            skip_to_the_deadline()

            with Worker(elsewhere, **shared) as first, Worker(elsewhere, **shared) as second:
                assert reader.download(records).count(b"\n") == 1
                assert reader.download(lost_message).startswith(b"PK")
                assert reader.download(reader.ask("pdf", otters.pk)).startswith(b"%PDF")
                scheduled = eventually(Report.objects.exclude(schedule=None).first, "the schedule")
                assert reader.download(scheduled) == reader.download(never_sent)
                assert "Traceback" not in first.output + second.output
            assert not psutil.Process(served.process.pid).children()
    assert sorted(Report.objects.values_list("attempt", flat=True)) == [1, 1, 1, 1, 2]
    assert content(records).count(b"\n") == 1
