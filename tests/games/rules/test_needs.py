"""A table with fewer feelings, or with seats that are never first to speak."""

from random import Random

import pytest

from classrooms.reports.measures import Sums, figures
from classrooms.reports.measures.rounds import sums_of_record
from games.kits import DEFAULT_KIT as KIT
from games.kits.base import Habits
from games.rules.felix import Felix
from games.rules.protocol import PASS, Move, Setup
from tests.games.rules.feelinks_table import CIRCLE, CROSS, RULES, Table, cards


@pytest.mark.parametrize("seed", range(40))
def test_whatever_happens_a_spared_seat_is_not_first_and_the_log_replays(seed):
    chance = Random(seed)
    seats = chance.randint(2, 6)
    options = {"cards": cards(12), "circle": CIRCLE, "cross": CROSS, "rounds": 3, "says_why": True}
    setup = Setup(seed, seats, options | {"spared": [0], "fewer": seed % 2 == 0})
    state, log = RULES.start(setup), []
    assert state.current.active == 1
    while not state.over:
        seat, luck = chance.choice(RULES.waiting(state)), chance.random()
        if luck < 0.08 and state.present():
            move = Move(PASS, (), chance.choice(state.present()))
        elif luck < 0.12:
            move = Move("fewer", (str(chance.randint(0, 1)),))
        elif luck < 0.16:
            move = Move("spare", (str(chance.randrange(seats)),))
        else:
            move = chance.choice(RULES.moves(state, seat))
        if move.kind == "guess" and not state.current.guesses:
            assert move.number(1) not in state.spared
        state = RULES.apply(state, move)
        log.append(move)
        assert set(state.current.votes.values()) <= set(state.choices())
        assert sorted(e for d in state.decks for e in d.shown + d.pile + d.discards) == sorted(
            CIRCLE + CROSS
        )
    assert RULES.replay(setup, log) == state


def test_the_first_guess_goes_by_lot_so_no_list_shows_who_is_missing():
    tables = [Table(5, seed=seed, spared=[3]).vote_all() for seed in range(20)]
    assert {tuple(each.view(0).targets) for each in tables} == {(1,), (2,), (4,)}


def test_the_lead_of_the_first_round_passes_over_a_spared_seat_and_comes_later():
    assert Table(spared=[1]).do(0, PASS).waiting == [2]
    assert Table().teacher("spare", 0).waiting == [1]
    assert Table(spared=[1]).play_round().waiting == [1]


def test_a_spared_newcomer_watches_a_round_being_led_first():
    table = Table(2).play_round().teacher("arrive", 2).teacher("spare", 2).play_round()
    assert table.waiting == [0]


def test_a_spared_seat_does_not_tell_the_first_story():
    rules, pictures = Felix(), {"pictures": [f"p{n}" for n in range(40)]}
    state = rules.start(Setup(1, 4, pictures | {"spared": [1]}))
    assert rules.waiting(rules.apply(state, Move(PASS, (), 0))) == [2]
    assert rules.waiting(rules.apply(state, Move("spare", ("0",)))) == [1]


def test_four_fitted_feelings_are_the_first_listed_with_one_from_each_deck():
    pin = [[1, 1, {"1": 11}]]
    table = Table(pinned=pin, fitted={"11": [9, 10, 11, 12, 13, 4]}, fewer=True)
    assert sorted(table.view(2).emotions) == ["circle4", "cross0", "cross1", "cross2", "other"]


def measured(habits, **options):
    material, chance = {"cards": cards(8), "circle": CIRCLE, "cross": CROSS, **options}, Random(1)
    games = (KIT.simulate(Setup(seed, 5, material), habits, chance)[0] for seed in range(60))
    return figures(sum((sums_of_record(KIT.record(state)) for state in games), Sums()))


@pytest.mark.parametrize("skill", [0, 0.4])
def test_insight_stays_true_although_guessing_among_four_is_easier(skill):
    found = measured(Habits(skill, obviousness=1 / 4), fewer=True, spared=[2])
    assert found.accuracy.value == pytest.approx(skill + (1 - skill) / 4, abs=0.04)
    assert found.insight.value == pytest.approx(skill, abs=0.05)
