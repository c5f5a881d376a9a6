"""How reports scale with a school's history: `python -m tests.load.reports`.

One simulated session is played and its rows are copied. Every copy falls in the period that is
reported, which is the hard case: older history is never read.
"""

import os
import time
import tracemalloc
from copy import copy
from datetime import timedelta
from itertools import count
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
for name in "DATABASE_URL", "REDIS_URL":  # it fills a scratch database, never a real one
    os.environ.pop(name, None)
django.setup()

from django.core.management import call_command
from django.db import transaction
from django.db.models import CharField, Value
from django.db.models.functions import Concat
from django.test import Client
from django.urls import reverse

from classrooms.demo.lessons import hold_session
from classrooms.demo.pupils import Habits
from classrooms.demo.year import add_terms
from classrooms.models import Class, Reach, Report, Session, SessionSums, ThemeCount
from classrooms.reports.exports import actions, making
from classrooms.reports.measures.trends import day_number
from classrooms.reports.periods import calendar_of
from content.deck.loading import load_deck
from games.models import Room, Table
from tests import factories

SIZES = (30, 40), (300, 40), (30, 400)  # classes, and sessions of each
DAYS = 320
PAGE_RUNS, EXPORT_RUNS = 15, 2
RUN = count()


def cloned(row, **fields):
    row = copy(row)
    row._state.adding, row.pk = True, None
    for name, value in fields.items():
        setattr(row, name, value)
    return row


@transaction.atomic
def build(classes, sessions):
    """Returns a reviewer of the school. Each session has one stored game, for the records."""
    school = factories.school()
    user = factories.member(school, "teacher", "reviewer", "admin")
    add_terms(school)
    first = factories.school_class(user, 30)
    options = {"themes": [factories.theme("school")]}
    model = hold_session(
        first,
        user,
        school.today(),
        Random(1),
        game="feelinks",
        options=options,
        habits=Habits(0.3, 0.5),
    )
    sums, table = SessionSums.objects.get(session=model), model.room.tables.first()
    theme, reach = sums.themes.get(), sums.reach.get()
    days = [school.today() - timedelta(DAYS - n * DAYS // sessions) for n in range(sessions)]
    for number in range(classes):
        made = Class.objects.create(
            school=school, name=f"Class {number}", age=10, year_group=f"Year {number % 6}"
        )
        rooms = Room.objects.bulk_create(Room(game="feelinks") for _ in days)
        Table.objects.bulk_create(cloned(table, room=room, setup="") for room in rooms)
        held = Session.objects.bulk_create(
            cloned(
                model,
                school_class=made,
                room=room,
                planned_for=day,
                started_at=model.started_at - (school.today() - day),
            )
            for room, day in zip(rooms, days, strict=True)
        )
        kept = SessionSums.objects.bulk_create(
            cloned(
                sums,
                session=session,
                school_class=made,
                day=day,
                month=day.replace(day=1),
                day_number=day_number(day),
            )
            for session, day in zip(held, days, strict=True)
        )
        ThemeCount.objects.bulk_create(cloned(theme, held=each) for each in kept)
        Reach.objects.bulk_create(
            cloned(reach, held=each, day=each.day, last_in_class=last, last_in_school=last)
            for each, last in zip(kept, [reach.last_in_class, *days], strict=False)
        )
    model.room.delete()
    first.delete()
    return user.memberships.get()


def cpu_seconds(work):
    def used():
        return time.process_time() + sum(os.times()[2:4])  # with child processes

    start = used()
    work()
    return used() - start


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def overview(reader):
    client = Client(headers={"host": "localhost"})
    client.force_login(reader.user)

    def work():
        assert client.get(reverse("school-overview", args=[reader.school_id])).status_code == 200

    return work


def export(reader, format):
    def work():
        # Typst remembers what it has laid out, so no run may repeat an earlier one's names.
        name = Concat(Value(f"Class {next(RUN)}."), "pk", output_field=CharField())
        reader.school.classes.update(name=name)
        report = actions.create(reader, None, calendar_of(reader.school).recent, format)
        making.make(report.pk)
        report.refresh_from_db()
        assert report.status == Report.Status.READY, report.failure

    return work


def print_row(name, works, runs):
    """Sizes take turns and the least time counts, so that other load on the machine cancels."""
    rounds = [[cpu_seconds(work) for work in works] for _ in range(runs)]
    least = [min(times) for times in zip(*rounds, strict=True)]
    cells = [
        f"{seconds * 1000:.0f} ms ({seconds / least[0]:.1f}×), {peak_megabytes(work):.1f} MB"
        for seconds, work in zip(least, works, strict=True)
    ]
    print("|", " | ".join([name, *cells]), "|", flush=True)


def main():
    call_command("migrate", verbosity=0)
    load_deck()
    readers = [build(*size) for size in SIZES]
    print("| |", " | ".join(f"{classes} × {sessions}" for classes, sessions in SIZES), "|")
    print_row("Overview page", [overview(reader) for reader in readers], PAGE_RUNS)
    for format in Report.Format:
        print_row(format.name, [export(reader, format) for reader in readers], EXPORT_RUNS)


if __name__ == "__main__":
    main()
