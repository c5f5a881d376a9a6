"""A school with a long history. One simulated session is played, and its rows are copied."""

from copy import copy
from datetime import timedelta
from random import Random
from uuid import uuid4

from django.db import transaction

from classrooms.demo.actions.sessions import hold_session
from classrooms.demo.actions.year import add_terms
from classrooms.models import (
    Class,
    Participant,
    Plan,
    PlannedLesson,
    Session,
    SessionSums,
    ThemeCount,
    VoiceCount,
)
from classrooms.reports.measures.trends import day_number
from content.models import Statement
from content.programme import catalogue
from games.kits.base import Habits
from games.models import Room, Table
from tests import factories

DAYS = 320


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
    theme = sums.themes.get()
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
        Participant.objects.bulk_create(
            Participant(school_class=made, alias=uuid4(), sessions=[each.pk for each in held])
            for _ in range(30)
        )
    model.room.delete()
    first.delete()
    return user.memberships.get()


@transaction.atomic
def add_lessons(school):
    """Each class has a year's plan. Its latest 12 sessions become lessons, with pupils' answers."""
    lessons, today = catalogue.lessons(school.library, "10-11"), school.today()
    for number in range(30):
        statement = Statement.objects.create(library=school.library, text=f"Statement {number}")
        statement.lessons.set(entry.lesson for entry in lessons[number % 6 :: 6])
    for each in school.classes.filter(is_archived=False):
        plan = Plan.objects.create(school_class=each, weekday=0, first_day=today, last_day=today)
        PlannedLesson.objects.bulk_create(
            PlannedLesson(plan=plan, lesson=entry.lesson, day=today + timedelta(weeks=week))
            for week, entry in enumerate(lessons, -14)
        )
        sessions = list(each.sessions.order_by("-started_at")[:12])
        for session, entry in zip(sessions, lessons, strict=False):
            session.lesson_revision = entry.revision
        Session.objects.bulk_update(sessions, ["lesson_revision"])
        VoiceCount.objects.bulk_create(
            VoiceCount(session=s, question=s.lesson_revision.voice, yes=20, unsure=7, no=3)
            for s in sessions
        )
