"""Between kept rows and `Sums`."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from django.db.models import Count, F, Q, Sum

from classrooms.models.sums import KeptSums
from classrooms.reports.measures import Sums
from classrooms.reports.measures.trends import Line

SUMS = tuple(field.name for field in fields(Sums))
ACCURACY = ("rounds", "right", "guesses", "right_sq", "guesses_sq", "right_x_guesses")


def columns(sums: Sums, names: Iterable[str] = SUMS) -> dict[str, Any]:
    return {name: getattr(sums, name) for name in names}


def sums_of(row: KeptSums) -> Sums:
    return Sums(**{name: getattr(row, name) for name in SUMS})


def totals(names: Iterable[str] = SUMS) -> dict[str, Sum]:
    """For `annotate` or `aggregate`. Read the answer with `added`."""
    return {f"sum_{name}": Sum(name) for name in names}


def added(row: Mapping[str, Any]) -> Sums:
    return Sums(**{name: row.get(f"sum_{name}") or 0 for name in SUMS})


def line_totals() -> dict[str, Any]:
    """The same for the trend of `SessionSums`. Read the answer with `added_line`."""
    w, x, y = F("weight"), F("day_number"), F("insight")
    return {
        "points": Count("weight"),
        "point_guesses": Sum("guesses", filter=Q(weight__isnull=False)),
        "w": Sum(w),
        "wx": Sum(w * x),
        "wy": Sum(w * y),
        "wxx": Sum(w * x * x),
        "wxy": Sum(w * x * y),
        "wyy": Sum(w * y * y),
    }


def added_line(row: Mapping[str, Any]) -> Line:
    return Line(**{field.name: row[field.name] or 0 for field in fields(Line)})
