"""`python -m tests.load.seed STAGE=PUPILS …`: classes of 30, made through the real actions.

A class is `idle`, in a lesson's `lobby`, or `playing` in one. A `spare` class is playing too, and
waits to replace tables that finish. `reporting` is playing beside a school with a long history.
Prints each class's cookies and seating as JSON.
"""

# ruff: noqa: E402 (Django must be set up before its models are imported)

import json
import os
import sys

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import reverse

from classrooms.lessons.running.actions import steps
from content.deck.install import ensure_installed
from content.models import StepKind
from content.programme import catalogue
from games.tables import store
from tests import factories
from tests.load import history

CLASS_SIZE = 30
BAND = "10-11"
LESSONS_IN_ONE = 3  # twelve rounds, so that a game outlasts a measurement at a lesson's pace
HISTORY = 300, 40  # classes, and sessions of each


def cookie_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies.output(attrs=["-"], header="").strip()


def lengthened(lessons):
    """The first lesson, with the situations of the next ones too."""
    revision = lessons[0].revision
    places = [place for each in lessons[:LESSONS_IN_ONE] for place in each.revision.situations]
    type(revision).objects.filter(pk=revision.pk).update(situations=places)
    revision.refresh_from_db()
    return revision


@transaction.atomic
def make_class(school, size, stage, revision):
    teacher = factories.member(school, "teacher")
    school_class = factories.school_class(teacher, size)
    made = {"stage": stage, "class": school_class.pk, "teacher": cookie_of(teacher), "tables": []}
    if stage == "idle":
        return made
    session = steps.start_lesson(school, teacher, school_class, revision)
    if stage != "lobby":
        tokens = factories.join_all(session)
        steps.go_to(session, StepKind.PLAY)
        made["tables"] = [
            [f"{settings.DEVICE_COOKIE_NAME}={tokens[each.name]}" for each in context.seated()]
            for context in store.load_all(session.room.tables.all())
        ]
    pupils = list(session.attendances.values_list("pk", flat=True))
    return made | {"id": session.pk, "code": session.code, "pupils": pupils}


def main(wanted):
    ensure_installed()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    school = factories.school()
    lessons = catalogue.lessons(school.library, BAND)
    revision = None if "idle" in wanted else lengthened(lessons)
    classes = [
        make_class(school, min(CLASS_SIZE, pupils - first), stage, revision)
        for stage, pupils in wanted.items()
        for first in range(0, pupils, CLASS_SIZE)
    ]
    classes[0]["lessons"] = [
        reverse("lesson-start", args=[school.pk, each.revision.lesson_id]) for each in lessons
    ]
    if "reporting" in wanted:
        head = history.build(*HISTORY)
        classes[0]["head"] = {"school": head.school_id, "cookie": cookie_of(head.user)}
    print(json.dumps(classes))


if __name__ == "__main__":
    main({stage: int(pupils) for stage, pupils in (each.split("=") for each in sys.argv[1:])})
