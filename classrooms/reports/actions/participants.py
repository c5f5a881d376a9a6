"""Counting a period's distinct pupils, through erasure, merging and retention."""

from collections import defaultdict
from collections.abc import Hashable
from datetime import date
from itertools import chain
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from classrooms.locking import lock_school
from classrooms.models import Attendance, Enrolment, Participant, School, Session, SessionSums
from classrooms.modes import MODES
from classrooms.reports.limits import MIN_GROUP
from classrooms.reports.periods import Period, add_months, school_year_start
from content.lib.transactions import then_pause
from games.models import Seat


def played() -> Q:
    """A pupil who had a seat took part, even if they left early."""
    return Q(status=Attendance.Status.PRESENT) | Q(
        Exists(Seat.objects.filter(player=OuterRef("player")))
    )


def took_part(session_id: int) -> QuerySet[Attendance]:
    return Attendance.objects.filter(played(), session=session_id)


def children_by_class(school: School, period: Period) -> dict[int, set[Hashable]]:
    """Who played in each class, in sessions of five or more. One child has one key throughout."""
    held = SessionSums.objects.filter(school=school, day__range=period.days, pupils__gte=MIN_GROUP)
    counted = set(held.values_list("pk", flat=True))
    rows = Participant.objects.filter(school_class__in=held.values("school_class"))
    children: dict[int, set[Hashable]] = defaultdict(set)
    for class_id, pupil_id, alias, sessions in rows.values_list(
        "school_class", "pupil", "alias", "sessions"
    ).iterator(500):
        if not counted.isdisjoint(sessions):
            children[class_id].add(pupil_id or alias)
    by_hands = [slug for slug, mode in MODES.items() if not mode.knows_absences]
    unnamed = held.filter(session__in=school.sessions.filter(mode__in=by_hands))
    largest = unnamed.exclude(school_class=None).values_list("school_class").annotate(Max("pupils"))
    for class_id, pupils in largest.order_by():
        if pupils > len(children[class_id]):
            _add_unnamed(children[class_id], class_id, pupils)
    return children


def _add_unnamed(keys: set[Hashable], class_id: int, pupils: int) -> None:
    """A class that was only counted by hands reached at least its largest count.

    Keys are borrowed from its list, so that a child who is in two classes is not counted twice.
    """
    listed = Enrolment.objects.filter(school_class=class_id).order_by("pupil")
    unlisted = ((class_id, place) for place in range(pupils))
    for key in chain(listed.values_list("pupil", flat=True), unlisted):
        if len(keys) < pupils:
            keys.add(key)


def save_participants(session: Session) -> None:
    """Note who took part. Whoever has been unlinked from the session since stays as noted."""
    if session.school_class_id is None:
        return
    linked = session.attendances.exclude(pupil=None).values("pupil")
    present = set(took_part(session.pk).exclude(pupil=None).values_list("pupil", flat=True))
    rows = list(_locked(school_class=session.school_class_id, pupil__in=linked))
    for row in rows:
        others = [pk for pk in row.sessions if pk != session.pk]
        row.sessions = [*others, session.pk] if row.pupil_id in present else others
    Participant.objects.bulk_update(rows, ["sessions"])
    Participant.objects.bulk_create(
        Participant(school_class_id=session.school_class_id, pupil_id=pk, sessions=[session.pk])
        for pk in present - {row.pupil_id for row in rows}
    )


def forget_session(session: Session, **kwargs: Any) -> None:
    """For a session that is being deleted."""
    rows = list(_locked(school_class=session.school_class_id))
    for row in rows:
        row.sessions = [pk for pk in row.sessions if pk != session.pk]
    Participant.objects.bulk_update(rows, ["sessions"])


def unlink_past_years(school: School, cutoff: date) -> None:
    """Forget which pupils played in the school years that ended before the retention cutoff.

    No period spans two school years except the last 12 months, so no count changes.
    """
    boundary = school_year_start(school, min(cutoff, add_months(school.today(), -12)))
    old = SessionSums.objects.filter(school=school, day__lt=boundary)
    old_ids = set(old.values_list("pk", flat=True))
    linked = Participant.objects.filter(school_class__in=old.values("school_class"))
    found = linked.exclude(pupil=None).values_list("pupil", "sessions")
    for pupil_id in {pk for pk, sessions in found if not old_ids.isdisjoint(sessions)}:
        with (
            then_pause(),
            transaction.atomic(),
        ):  # a pupil at a time
            lock_school(school)
            _unlink(pupil_id, old_ids)


def _unlink(pupil_id: int, session_ids: set[int]) -> None:
    alias = uuid4()
    for row in _locked(pupil=pupil_id):
        past = [pk for pk in row.sessions if pk in session_ids]
        if not past:
            continue
        Participant.objects.create(school_class_id=row.school_class_id, alias=alias, sessions=past)
        row.sessions = [pk for pk in row.sessions if pk not in session_ids]
        if row.sessions:
            row.save(update_fields=["sessions"])
        else:
            row.delete()


def _locked(**filters: Any) -> QuerySet[Participant]:
    return Participant.objects.filter(**filters).select_for_update().order_by("pk")
