"""Keeping what is needed to count a period's distinct pupils. `models.Reach` explains how."""

from collections import Counter
from datetime import date

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from classrooms.models import Attendance, Reach, SessionSums
from classrooms.reports.limits import SMALLEST_GROUP
from games.models import Seat


def played() -> Q:
    """A pupil who had a seat took part, even if they left early."""
    return Q(status=Attendance.Status.PRESENT) | Q(
        Exists(Seat.objects.filter(player=OuterRef("player")))
    )


def took_part(session_id: int) -> QuerySet[Attendance]:
    return Attendance.objects.filter(played(), session=session_id)


def keep_reach(held: SessionSums) -> None:
    """A session kept out of order changes when later sessions' pupils had last played."""
    pupils = Attendance.objects.filter(session=held.pk).exclude(pupil=None).values("pupil")
    later = SessionSums.objects.filter(
        Q(day__gt=held.day) | Q(day=held.day, pk__gt=held.pk),
        school=held.school_id,
        session__attendances__pupil__in=pupils,
    )
    for each in (held, *later.distinct()):
        _count(each)


def _count(held: SessionSums) -> None:
    held.reach.all().delete()
    if held.school_class_id is None or held.pupils < SMALLEST_GROUP:
        return
    pupils = list(took_part(held.pk).values_list("pupil", flat=True))
    before = Attendance.objects.filter(
        played(),
        Q(session__sums__day__lt=held.day) | Q(session__sums__day=held.day, session__lt=held.pk),
        session__sums__pupils__gte=SMALLEST_GROUP,
        pupil__in=pupils,
    )
    last = before.values("pupil").annotate(
        in_class=Max("session__sums__day", filter=Q(session__school_class=held.school_class_id)),
        in_school=Max("session__sums__day"),
    )
    days = {row["pupil"]: (row["in_class"] or date.min, row["in_school"]) for row in last}
    counts = Counter(days.get(pupil, (date.min, date.min)) for pupil in pupils)
    Reach.objects.bulk_create(
        Reach(
            held=held,
            school_id=held.school_id,
            day=held.day,
            last_in_class=in_class,
            last_in_school=in_school,
            pupils=count,
        )
        for (in_class, in_school), count in counts.items()
    )
