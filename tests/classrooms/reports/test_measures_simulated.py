import random

import pytest

from classrooms.reports.measures import Verdict, figures
from tests.classrooms.reports.simulated_pupils import (
    DIVISIVE,
    OBVIOUS,
    SESSION,
    coverage,
    play,
    verdicts,
)

CARDS = [(OBVIOUS, "obvious"), (DIVISIVE, "own")]


@pytest.mark.parametrize("cards", CARDS)
@pytest.mark.parametrize("skill", [0, 0.3, 0.7])
def test_insight_recovers_skill_whatever_the_cards(skill, cards):
    measured = figures(play(random.Random(1), 1500, skill, *cards))
    assert measured.insight.value == pytest.approx(skill, abs=0.04)


def test_obvious_cards_earn_four_stars_with_no_skill():
    assert figures(play(random.Random(1), 1000, 0, OBVIOUS)).accuracy.value > 0.75


@pytest.mark.parametrize("cards", CARDS)
def test_the_interval_holds_the_skill_about_95_times_in_100(cards):
    assert 0.91 <= coverage(random.Random(1), 200, SESSION, 0.3, *cards) <= 0.98


def test_a_class_that_improves_reads_rising():
    assert verdicts(random.Random(1), 40, (0.2, 0.5), (0.5, 0.5))[Verdict.RISING] >= 0.9 * 40


def test_cards_that_merely_get_easier_do_not():
    seen = verdicts(random.Random(1), 60, (0.3, 0.3), (DIVISIVE, OBVIOUS))
    assert seen[Verdict.RISING] <= 0.05 * 60
