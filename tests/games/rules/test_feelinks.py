"""The rulebook, with a test for each ruling."""

import pytest

from games.rules.feelinks import stars
from games.rules.protocol import Refused
from tests.games.rules.feelinks_table import CIRCLE, CROSS, RULES, Table, cards

# The highest score that earns one, two, three and four stars in a full game.
STARS_TABLE = {
    2: (4, 8, 12, 16),
    3: (6, 12, 18, 24),
    4: (8, 16, 24, 32),
    5: (10, 20, 30, 40),
    6: (12, 24, 36, 48),
    7: (14, 28, 42, 56),
    8: (16, 32, 48, 64),
}


@pytest.mark.parametrize(("players", "tops"), STARS_TABLE.items())
def test_every_cell_of_the_stars_table(players, tops):
    lows = (0, *(top + 1 for top in tops))
    for earned, (low, top) in enumerate(zip(lows, tops, strict=False), 1):
        assert {stars(score, players * 8) for score in range(low, top + 1)} == {earned}


def test_no_guesses_no_stars():
    assert stars(0, 0) == 0


@pytest.mark.parametrize("seats", range(2, 9))
def test_everyone_guesses_once_and_is_guessed_once_with_the_active_player_last(seats):
    rounds = Table(seats, seed=seats).until("over").record["rounds"]
    assert [each["active"] for each in rounds] == [n % seats for n in range(8)]
    for each in rounds:
        by, about = ([guess[key] for guess in each["guesses"]] for key in ("by", "about"))
        assert sorted(by) == sorted(about) == list(range(seats))
        assert by == [each["active"], *about[:-1]]
        assert about[-1] == each["active"]


@pytest.mark.parametrize(
    ("seats", "options"), [(1, {}), (9, {}), (4, {"rounds": 0}), (4, {"rounds": 13})]
)
def test_impossible_set_ups(seats, options):
    with pytest.raises(Refused):
        Table(seats, **options)


def test_a_swap_comes_from_the_same_deck_and_never_straight_back():
    table = Table(rounds=12)
    for _ in range(12):
        discarded = table.emotion(0)
        table.do(table.waiting[0], "swap", discarded)
        shown = table.state.emotions()
        assert discarded not in shown
        assert len(set(shown[:3]) & set(CIRCLE)) == len(set(shown[3:]) & set(CROSS)) == 3
        table.play_round()


def test_the_active_player_chooses_the_theme():
    table = Table(deck=cards(3, theme=1) + cards(3, theme=2, first=50)).until("draw")
    assert table.view(0).themes == [1, 2]
    assert table.do(0, "draw", 2).view(0).card >= 50


def test_drawing_again_is_no_round_and_unseen_cards_come_first():
    table, seen = Table(deck=cards(6)).until("draw"), []
    for _ in range(7):
        seen.append(table.do(0, "draw", 1).view(0).card)
    assert sorted(seen[:6]) == [1, 2, 3, 4, 5, 6]
    assert seen[6] != seen[5]
    assert table.state.round == 1


def test_rejected_cards_return_before_played_ones():
    table = Table(deck=cards(2)).until("choose")
    rejected = table.view(0).card
    table.do(0, "draw", 1).play_round()
    assert table.until("choose").view(1).card == rejected


def test_six_cards_are_enough_for_eight_rounds():
    rounds = Table(deck=cards(6)).until("over").record["rounds"]
    assert len({each["card"] for each in rounds[:6]}) == 6
    assert len({(each["card"], each["situation"]) for each in rounds}) == 8


def test_with_no_situation_left_the_game_ends_early_and_is_scored():
    record = Table(3, deck=cards(1)).until("over").record
    assert len(record["rounds"]) == 3
    assert record["result"] == {"score": 9, "guesses": 9, "stars": 4}


def test_only_the_chooser_sees_the_drawn_card():
    table = Table().until("choose")
    assert len(table.view(0).offer) == 3
    assert (table.view(1).offer, table.view(1).card, table.view().offer) == ({}, None, {})


def test_a_vote_can_be_changed_until_the_last_one_is_in():
    table = Table(2).until("vote")
    table.do(0, "vote", table.emotion(3)).do(0, "vote", table.emotion(4))
    table.do(1, "vote", table.emotion(1))
    assert table.state.current.votes[0] == table.emotion(4)
    with pytest.raises(Refused):
        table.do(0, "vote", table.emotion(0))


@pytest.mark.parametrize(("by", "about"), [(1, 0), (1, 1), (0, 2), (2, 3), (1, 9)])
def test_guesses_out_of_turn_or_order_are_refused(by, about):
    table = Table().vote_all().guess(0, 1)
    with pytest.raises(Refused):
        table.guess(by, about)


def test_only_a_right_guess_scores():
    table = Table(2).vote_all().guess(0, 1).guess(1, 0, right=False)
    assert RULES.result(table.state) == {"score": 1, "guesses": 2, "stars": 2}


def test_a_pass_leaves_the_chain_and_costs_the_table_nothing():
    table = Table(3, rounds=1).until("vote")
    table.do(1, "vote", table.emotion(1)).do(1, "pass").vote_all().guess(0, 2).guess(2, 0)
    record = table.until("over").record
    assert list(record["rounds"][0]["votes"]) == ["0", "2"]
    assert record["result"] == {"score": 2, "guesses": 2, "stars": 4}


@pytest.mark.parametrize("phase", ["swap", "draw", "choose"])
def test_the_next_seat_takes_over_before_the_situation_is_chosen(phase):
    table = Table().until(phase).do(0, "pass")
    assert (table.state.phase, table.waiting) == (phase, [1])
    assert table.until("vote").waiting == [1, 2, 3]


def test_a_skipped_step_hands_the_lead_on_but_keeps_the_vote():
    table = Table().teacher("skip", 0)
    assert table.waiting == [1]
    assert table.until("vote").waiting == [0, 1, 2, 3]


def test_later_the_next_voter_opens_and_closes_the_chain():
    table = Table().until("vote").do(0, "pass").do(1, "pass").vote_all()
    assert table.guess(2, 3).guess(3, 2).state.phase == "talk"


def test_fewer_than_two_votes_make_no_guesses():
    table = Table(2).until("vote").do(1, "pass").vote_all()
    assert (table.state.phase, table.view().reveals) == ("talk", [])


def test_in_mid_chain_the_turn_goes_back_to_the_latest_guesser_and_guesses_stand():
    table = Table(5).vote_all().guess(0, 1).guess(1, 2).do(2, "pass")
    assert (table.waiting, table.view(1).targets, table.view().score) == ([1], [3, 4], 2)


def test_with_no_earlier_guesser_the_turn_goes_to_the_next_voter():
    table = Table().vote_all().guess(0, 1).do(0, "pass").do(1, "pass")
    assert table.guess(2, 3).guess(3, 2).state.phase == "talk"
    assert 0 not in [reveal.about for reveal in table.view().reveals]


def test_a_record_holds_a_passers_vote_only_if_the_table_had_seen_it():
    table = Table(5, rounds=1).vote_all().guess(0, 1).guess(1, 2)
    table.do(0, "pass").do(1, "pass").do(4, "pass")
    [round_] = table.guess(2, 3).until("over").record["rounds"]
    assert list(round_["votes"]) == ["1", "2", "3"]
    assert [guess["by"] for guess in round_["guesses"]] == [0, 1, 2]


def test_the_round_ends_when_the_guesser_has_nobody_left():
    table = Table(3).vote_all().guess(0, 1).guess(1, 2).do(0, "pass")
    assert table.state.phase == "talk"


def test_a_newcomer_enters_at_the_next_round():
    table = Table(2).teacher("arrive", 2)
    assert table.until("vote").waiting == [0, 1]
    assert table.play_round().until("vote").waiting == [0, 1, 2]


def test_a_table_of_eight_takes_no_newcomer():
    with pytest.raises(Refused, match="full"):
        Table(8).teacher("arrive", 8)


def test_a_player_left_alone_waits_and_loses_no_round():
    table = Table(2).until("vote").teacher("leave", 1)
    assert (table.state.phase, table.waiting) == ("alone", [])
    table.teacher("arrive", 2)
    assert (table.state.phase, table.state.round, table.state.seats) == ("swap", 1, [0, 2])


@pytest.mark.parametrize("phase", ["vote", "guess", "talk", "swap"])
def test_a_void_round_scores_nothing_and_is_played_again_with_another_card(phase):
    table = Table(2, rounds=2).until("vote").until(phase).teacher("void")
    assert (table.state.round, table.waiting, table.view().score) == (1, [0], 0)
    voided, *played = table.until("over").record["rounds"]
    assert voided["void"]
    assert voided["card"] not in [each["card"] for each in played]
    assert table.record["result"]["guesses"] == 4


@pytest.mark.parametrize(
    ("phase", "then"), [("choose", "draw"), ("vote", "swap"), ("talk", "swap")]
)
def test_a_withdrawn_card_leaves_the_screen_and_the_game(phase, then):
    table = Table(deck=cards(2)).until(phase)
    card = table.view(0).card
    assert table.teacher("withdraw", card).state.phase == then
    later = table.until("over").record["rounds"][phase != "choose" :]
    assert {each["card"] for each in later} == {3 - card}


def test_no_seat_sees_a_card_until_it_is_approved():
    table = Table(approve=True).until("approve")
    assert not any(table.view(seat).offer or RULES.moves(table.state, seat) for seat in range(4))
    assert list(RULES.teacher_view(table.state).offer) == [1, 2, 3]
    assert list(table.teacher("strike", 2).teacher("approve").view(0).offer) == [1, 3]


def test_a_declined_card_is_replaced():
    table = Table(deck=cards(2), approve=True).until("approve")
    declined = table.state.drawn.number
    assert table.teacher("decline").until("approve").state.drawn.number != declined


def test_finishing_after_this_round():
    assert len(Table().play_round().teacher("finish").until("over").record["rounds"]) == 2


def test_ending_now_keeps_the_guesses_made_and_drops_an_open_vote():
    assert Table().vote_all().guess(0, 1).teacher("end").record["result"]["score"] == 1
    table = Table().until("vote")
    assert table.do(0, "vote", table.emotion(0)).teacher("end").record["rounds"] == []
