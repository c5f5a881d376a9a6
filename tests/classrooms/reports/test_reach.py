"""Each child is counted once in a period."""

from datetime import timedelta
from random import Random

import pytest

from classrooms.classes.actions import years
from classrooms.classes.actions.merging import merge_pupils
from classrooms.models import Attendance, Class, Enrolment, Participant, Pupil, SessionSums
from classrooms.privacy.actions.erasing import erase_pupil
from classrooms.privacy.actions.pupils import unlink
from classrooms.reports.actions.participants import unlink_past_years
from classrooms.reports.overview import school_overview
from classrooms.reports.periods import calendar_of
from classrooms.sessions.paper import actions as paper
from classrooms.sessions.running.actions import lifecycle, moderation
from tests import factories


def reached(school, period=None):
    overview = school_overview(school, period or calendar_of(school).recent)
    groups = overview.school, *overview.year_groups, *overview.classes
    return {group.name: group.pupils for group in groups}


def play(teacher, school_class, days_ago):
    day = school_class.school.today() - timedelta(days_ago)
    return factories.paper_game(teacher, school_class, day=day)


def test_a_year_group_counts_pupils_who_first_played_in_another(school, teacher):
    old = factories.school_class(teacher, 7)
    Class.objects.update(year_group="Year 5")
    play(teacher, old, 10)
    new = years.carry_forward(old, years.NextYear("Seals", 11, "Year 6"))
    play(teacher, new, 20)
    assert set(reached(school).values()) == {7}


def test_a_backdated_game_after_an_erasure_counts_nobody_again(school, teacher):
    otters = factories.school_class(teacher, 7)
    for days_ago in 3, 2, 1:
        play(teacher, otters, days_ago)
    erase_pupil(otters.pupils().first(), by=teacher)
    play(teacher, otters, 9)
    assert reached(school) == {"Whole school": 7, "Otters": 7}
    assert Participant.objects.filter(pupil=None).count() == 1


def test_two_records_are_one_child_once_merged_and_after_erasure(school, teacher):
    otters = factories.school_class(teacher, 5)
    club = factories.school_class(teacher, 5, name="Club")
    play(teacher, otters, 2), play(teacher, club, 1)
    kept = otters.pupils().first()
    merge_pupils(teacher.memberships.get(), kept, club.pupils().first())
    assert reached(school) == {"Whole school": 9, "Club": 5, "Otters": 5}
    erase_pupil(kept, by=teacher)
    assert reached(school) == {"Whole school": 9, "Club": 5, "Otters": 5}


def test_retention_forgets_who_played_in_past_years_and_changes_no_count(school, teacher, hold):
    otters = factories.school_class(teacher, 5)
    for days_ago in 800, 790, 300, 20:
        recent = hold(otters, school.today() - timedelta(days_ago), rounds=1)
    unlink(Attendance.objects.exclude(session=recent))
    periods = [calendar_of(school).recent, *calendar_of(school).years]
    before = [reached(school, period) for period in periods]
    unlink_past_years(school, school.today() - timedelta(30))
    play(teacher, otters, 310)

    assert [reached(school, period) for period in periods] == before
    assert before[0] == before[-1] == {"Whole school": 5, "Otters": 5}
    linked = {pk for row in Participant.objects.exclude(pupil=None) for pk in row.sessions}
    oldest = SessionSums.objects.filter(pk__in=linked).earliest("day").day
    assert oldest == school.today() - timedelta(310)


@pytest.mark.parametrize("seed", range(3))
def test_counts_stay_right_whatever_happens_in_whatever_order(school, teacher, seed):
    chance = Random(seed)
    classes = [factories.school_class(teacher, 9, name=name) for name in ("Otters", "Club")]
    for pupil in classes[0].pupils()[:4]:
        Enrolment.objects.create(pupil=pupil, school_class=classes[1], joined_on=school.today())
    truth = {}
    for step in chance.choices(["play", "erase", "unlink", "delete"], [8, 2, 1, 2], k=16):
        if step == "erase":
            erase_pupil(chance.choice(Pupil.objects.all()), by=teacher)
        elif step == "play" or not truth:
            playing, day = chance.choice(classes), school.today() - timedelta(chance.randrange(90))
            present = chance.sample([pupil.pk for pupil in playing.pupils()], 5)
            scores = {1: paper.Score(5, 10)}
            session = paper.record(playing, teacher, day=day, present=present, scores=scores)
            truth[session] = present
        elif step == "unlink":
            unlink(chance.choice(list(truth)).attendances.all())
        else:
            del truth[session := chance.choice(list(truth))]
            paper.delete(session)

    for period in calendar_of(school).recent, *calendar_of(school).months:
        within = [session for session in truth if session.planned_for in period]
        assert reached(school, period) == {
            name: len({pk for s in within if name in (str(s), "Whole school") for pk in truth[s]})
            for name in ("Whole school", "Otters", "Club")
        }


def test_a_pupil_who_was_moved_counts_at_one_table(teacher):
    session = factories.playing(teacher, 8, table_size=4)
    first, second = session.room.tables.order_by("number")
    moved = session.attendances.filter(player__seats__table=first).first()
    moderation.move(session, moved.pk, second.pk)
    lifecycle.end(session)
    assert [table.pupils for table in session.table_sums.all()] == [3, 5]
