"""One pupil in one class, for that class's teachers: participation, and accuracy in all."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import BooleanField, ExpressionWrapper

from classrooms.models import Attendance, Class, PlayerSums, Pupil
from classrooms.reports.adding import ACCURACY, added, totals
from classrooms.reports.limits import FEWEST_PUPIL_GUESSES
from classrooms.reports.measures import Figure, figures
from classrooms.reports.reach import played


@dataclass(frozen=True)
class PupilReport:
    attendances: Sequence[Attendance]  # newest first, each with `took_part`
    took_part: int
    guesses: int
    accuracy: Figure | None  # None until there are enough guesses


def pupil_report(school_class: Class, pupil: Pupil) -> PupilReport:
    """There is no figure for a single session, and none for how well others guessed the pupil."""
    own = pupil.attendances.filter(session__sums__school_class=school_class)
    attendances = list(
        own.annotate(took_part=ExpressionWrapper(played(), BooleanField()))
        .select_related("session__sums")
        .order_by("-session__sums__day", "-pk")
    )
    sums = added(PlayerSums.objects.filter(attendance__in=own).aggregate(**totals(ACCURACY)))
    return PupilReport(
        attendances=attendances,
        took_part=sum(each.took_part for each in attendances),
        guesses=sums.guesses,
        accuracy=figures(sums).accuracy if sums.guesses >= FEWEST_PUPIL_GUESSES else None,
    )
