"""A game played with printed cards: it has attendance and a score for each table, and no moves."""

from collections.abc import Collection, Mapping
from datetime import date, datetime, time
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from classrooms.models import Attendance, Class, Session, User
from classrooms.reports.keeping import keep_paper_result, keep_sums
from classrooms.sessions import lifecycle
from classrooms.sessions.locking import changing
from classrooms.sessions.roll import add_player, set_status
from content.errors import NotPossible
from games.kits import KITS

GAME = "feelinks"
Status = Attendance.Status


class Score(NamedTuple):
    right: int
    guesses: int


@transaction.atomic
def record(
    school_class: Class,
    teacher: User,
    *,
    day: date,
    present: Collection[int],
    scores: Mapping[int, Score],
) -> Session:
    """`present` holds pupils' ids, and `scores` is by table number."""
    session = lifecycle.assign(
        school_class.school,
        teacher,
        school_class,
        game=GAME,
        options={},
        age=school_class.age,
        table_size=KITS[GAME].table_size,
        planned_for=day,
        status=Session.Status.ENDED,
        is_paper=True,
    )
    for pupil in school_class.pupils():
        attendance = add_player(session, "", pupil.pk)
        if pupil.opted_out:
            set_status(attendance, Status.OPTED_OUT)
    correct(session, day=day, present=present, scores=scores)
    return session


def correct(
    session: Session, *, day: date, present: Collection[int], scores: Mapping[int, Score]
) -> None:
    """Replace all that was typed in."""
    if day > session.school.today():
        raise NotPossible(gettext("That day has not come yet."))
    if not scores:
        raise NotPossible(gettext("Type in the score of at least one table."))
    with changing(session, Session.Status.ENDED):
        _withdraw(session)
        session.planned_for = day
        noon = datetime.combine(day, time(12), session.school.zone)
        session.started_at = session.ended_at = min(noon, timezone.now())
        session.save()
        may_play(session).filter(pupil__in=present).update(status=Status.PRESENT)
        _check_numbers(session, len(scores))
        for number, score in scores.items():
            keep_paper_result(session, number, *score)


@transaction.atomic
def delete(session: Session) -> None:
    with changing(session, Session.Status.ENDED):
        _withdraw(session)
    session.room.delete()


def may_play(session: Session) -> QuerySet[Attendance]:
    """Those whom the teacher can mark as present or absent."""
    return session.attendances.exclude(pupil=None).exclude(status=Status.OPTED_OUT)


def _withdraw(session: Session) -> None:
    """Take it out of the figures, also those of later sessions that count who had played."""
    if not session.is_paper:
        raise NotPossible(gettext("This session was played on screens."))
    session.table_sums.all().delete()
    may_play(session).update(status=Status.ABSENT)
    keep_sums(session)


def _check_numbers(session: Session, tables: int) -> None:
    pupils = session.attendances.filter(status=Status.PRESENT).count()
    if pupils < tables * session.kit.rules.min_seats:
        message = gettext(
            "A table needs at least two pupils. Tables: %(tables)s. Pupils ticked: %(pupils)s."
        )
        raise NotPossible(message % {"tables": tables, "pupils": pupils})
