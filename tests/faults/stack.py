"""A district: PostgreSQL, Redis, a Celery worker, and two machines that serve."""

import json
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager

import httpx
import psutil
import psycopg
from prometheus_client.parser import text_string_to_metric_families

from tests.faults.lesson import Lesson
from tests.servers import ROOT, Served, eventually
from tests.services import Postgres, Redis, Worker

TOKEN = "a-token-for-the-fault-tests"
VARIABLES = {
    "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
    "FEELROOM_SECRET_KEY": "the same on every machine of the fault tests",
    "FEELROOM_METRICS_TOKEN": TOKEN,
}


def seed(served, classes):
    command = [sys.executable, "-m", "tests.faults.seed", str(classes)]
    done = subprocess.run(
        command, cwd=ROOT, env=served.environment, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def get(served, path, **options):
    return httpx.get(served.url + path, trust_env=False, verify=False, timeout=60, **options)


def metrics(served):
    """Each metric, summed over its labels."""
    text = get(served, "/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    sums = Counter()
    for family in text_string_to_metric_families(text):
        for sample in family.samples:
            sums[sample.name] += sample.value
    return sums


def web_workers(served):
    children = psutil.Process(served.process.pid).children()
    living = (each for each in children if each.status() != psutil.STATUS_ZOMBIE)
    return [each for each in living if "--multiprocessing-fork" in each.cmdline()]


@contextmanager
def lesson_on(machines, seeded, query):
    """Under way when the block starts, and checked when it ends."""
    before = [len(each.output) for each in machines]
    lesson = Lesson(seeded, [each.url for each in machines], query)
    try:
        lesson.wait_for_sockets()
        lesson.play(2)
        yield lesson
        lesson.assert_unharmed()
    finally:
        lesson.close()
        log = "".join(each.output[start:] for each, start in zip(machines, before, strict=True))
        print(log)
    assert "Traceback" not in log
    assert [secret for secret in seeded["secrets"] if secret in log] == []


class District(ExitStack):
    def start(self, folder, classes):
        self.postgres, self.redis = self.enter_context(Postgres()), self.enter_context(Redis())
        shared = VARIABLES | {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        self.big = Served(folder / "big", "--workers", "2", TMPDIR=str(folder), **shared)
        self.small = Served(folder / "small", **shared)
        self.machines = [self.big, self.small]
        for each in self.machines:  # at once, on an empty database
            each.launch()
            self.callback(each.stop)
        for each in self.machines:
            eventually(each.is_up, "feelroom serve", seconds=300)
        self.worker = self.enter_context(Worker(folder / "worker", **shared))
        self.classes = seed(self.small, classes)
        return self

    def query(self, sql):
        immune = "-c default_transaction_read_only=off -c idle_session_timeout=0"
        with psycopg.connect(self.postgres.url, autocommit=True, options=immune) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def postgres_setting(self, name, value):
        self.query(f"ALTER SYSTEM SET {name} = '{value}'")
        self.query("SELECT pg_reload_conf()")
        try:
            yield
        finally:
            self.query(f"ALTER SYSTEM RESET {name}")
            self.query("SELECT pg_reload_conf()")

    def lesson(self):
        return lesson_on(self.machines, self.classes.pop(), self.query)
