"""Whether insight is changing over a run of sessions."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from statistics import fmean

from classrooms.reports.measures.estimates import figures
from classrooms.reports.measures.student import Z95, t95
from classrooms.reports.measures.sums import Sums

FEWEST_SESSIONS = 4
FEWEST_GUESSES = 400


class Verdict(StrEnum):
    TOO_LITTLE_DATA = "too_little_data"
    RISING = "rising"
    FALLING = "falling"
    NO_CLEAR_CHANGE = "no_clear_change"


@dataclass(frozen=True, slots=True)
class Trend:
    """The slope and its 95% interval are in insight per day, or None with too little data."""

    verdict: Verdict
    sessions: int
    guesses: int
    slope: float | None = None
    low: float | None = None
    high: float | None = None


def trend(points: Iterable[tuple[date, Sums]]) -> Trend:
    """Judge one point for each session, in any order. Sessions with no insight do not count."""
    days, values, weights, guesses = [], [], [], 0
    for day, sums in points:
        if insight := figures(sums).insight:
            days.append(day.toordinal())
            values.append(insight.value)
            weights.append(insight.standard_error**-2)
            guesses += sums.guesses
    if len(days) < FEWEST_SESSIONS or guesses < FEWEST_GUESSES or len(set(days)) == 1:
        return Trend(Verdict.TOO_LITTLE_DATA, len(days), guesses)
    slope, margin = _weighted_slope(days, values, weights)
    verdict = Verdict.NO_CLEAR_CHANGE
    if abs(slope) > margin:
        verdict = Verdict.RISING if slope > 0 else Verdict.FALLING
    return Trend(verdict, len(days), guesses, slope, slope - margin, slope + margin)


def _weighted_slope(
    days: list[int], values: list[float], weights: list[float]
) -> tuple[float, float]:
    """The weighted least-squares slope, and half the width of its 95% interval."""
    mean_day, mean_value = fmean(days, weights), fmean(values, weights)
    centred = [
        (day - mean_day, value - mean_value, weight)
        for day, value, weight in zip(days, values, weights, strict=True)
    ]
    spread = sum(weight * x**2 for x, _, weight in centred)
    slope = sum(weight * x * y for x, y, weight in centred) / spread
    freedom = len(days) - 2
    misfit = sum(weight * (y - slope * x) ** 2 for x, y, weight in centred) / freedom
    # Good and bad days widen the interval, but sessions that line up by luck cannot narrow it
    # beyond what their own precision allows.
    return slope, max(t95(freedom) * math.sqrt(misfit), Z95) / math.sqrt(spread)
