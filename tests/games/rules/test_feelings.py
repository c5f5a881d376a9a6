"""The rules of FEELINGS. Each ruling in docs/feelings.md is held by a test here."""

from collections import Counter

import pytest

from games.rules.feelings import Feelings, cards, scoring
from games.rules.protocol import Move, Refused, Setup

rules = Feelings()
HANDS = (
    "happy-1 happy-2 sad-1 sad-1 sad-1 angry-1 cool-3 special-1 special-3",
    "happy-1 happy-2 happy-3 happy-3 sad-2 sad-2 sad-2 scared-1 scared-2",
    "angry-1 angry-2 angry-3 scared-1 scared-2 scared-3 special-1 special-2 special-2",
    "sad-3 sad-3 angry-2 angry-2 scared-3 cool-1 cool-1 cool-2 cool-2",
)


def start(seed=0, computers=()):
    return rules.start(Setup(seed, 4, {}, computers))


def table(phase, die="happy", hands=HANDS):
    """Seat 0's turn, with these hands. The rest of the deck is the pile, in order."""
    state = start()
    state.held = [hand.split() for hand in hands]
    state.pile = cards.without(cards.DECK, " ".join(hands).split())
    state.phase, state.turn.die = phase, die
    return state


def play(state, *lines):
    """Each line is a seat, or "teacher", and then a move."""
    for line in lines:
        who, kind, *args = line.split()
        state = rules.apply(state, Move(kind, tuple(args), None if who == "teacher" else int(who)))
    return state


def offered(state, seat):
    return {" ".join((move.kind, *move.args)) for move in rules.moves(state, seat)}


def refusal(state, line):
    with pytest.raises(Refused) as caught:
        play(state, line)
    return caught.value.reason


ALL_DONE = ("0 done", "1 done", "2 done", "3 done")


def test_the_deck_has_three_of_each_card_and_the_die_a_red_hand():
    kinds = ("happy", "sad", "angry", "scared", "cool", "special")
    assert Counter(cards.DECK) == {f"{kind}-{hands}": 3 for kind in kinds for hands in (1, 2, 3)}
    faces = {play(start(seed), "0 roll").turn.die for seed in range(60)}
    assert faces == {"happy", "sad", "angry", "scared", "cool", "red-hand"}


def test_nine_cards_each_are_dealt_to_exactly_four():
    state = start()
    assert [*map(len, state.held), len(state.pile)] == [9, 9, 9, 9, 18]
    assert state.held != start(1).held
    for seats in (3, 5):
        with pytest.raises(Refused):
            rules.start(Setup(0, seats, {}))


def test_the_first_seat_starts_and_turns_go_round():
    state, rollers = start(), []
    for _ in range(5):
        [seat] = rules.waiting(state)
        rollers.append(seat)
        state = play(state, f"{seat} roll", f"{seat} wait", f"{seat} wait", *ALL_DONE)
    assert rollers == [0, 1, 2, 3, 0]
    assert state.held == start().held


@pytest.mark.parametrize(("die", "may"), [("happy", True), ("sad", False), ("red-hand", False)])
def test_only_a_player_with_no_set_for_the_die_may_draw(die, may):
    assert offered(table("draw", die), 0) == ({"draw 1", "draw 2", "wait"} if may else {"wait"})


def test_a_special_set_does_not_stop_a_draw_on_the_red_hand():
    hands = ("happy-1 happy-2 sad-1 special-1 special-3 special-3", *HANDS[1:])
    assert "draw 2" in offered(table("draw", "red-hand", hands), 0)


def test_cards_come_from_the_top_and_as_many_go_under():
    state = play(table("draw"), "0 draw 2")
    assert state.held[0][:4] == ["happy-1", "happy-1", "happy-2", "happy-2"]
    assert refusal(state, "0 put cool-3") == "pick_two"
    assert refusal(state, "0 put cool-3 cool-3") == "illegal"
    state = play(state, "0 put cool-3 angry-1")
    assert (len(state.held[0]), state.pile[-2:]) == (9, ["angry-1", "cool-3"])


def test_a_swap_is_with_either_neighbour_who_picks_blind_and_cannot_refuse():
    assert offered(table("trade"), 0) == {"swap 1", "swap 3", "ask 1", "ask 3", "wait"}
    state = play(table("trade"), "0 swap 3", "0 offer angry-1 cool-3")
    assert rules.view(state, 3).hand == HANDS[3].split()
    assert {move.kind for move in rules.moves(state, 3)} == {"give"}
    state = play(state, "3 give sad-3 scared-3")
    assert Counter(state.held[0]) - Counter(HANDS[0].split()) == {"sad-3": 1, "scared-3": 1}
    assert Counter(state.held[3]) - Counter(HANDS[3].split()) == {"angry-1": 1, "cool-3": 1}
    assert state.phase == "lay"


def test_a_swap_is_of_one_or_two_cards_and_can_be_dropped_until_they_are_offered():
    state = play(table("trade"), "0 swap 1")
    assert refusal(state, "0 offer") == "pick_one_or_two"
    assert refusal(state, "0 offer sad-1 sad-1 sad-1") == "pick_one_or_two"
    assert offered(play(state, "0 back sad-1"), 0) == offered(table("trade"), 0)
    assert refusal(play(state, "0 offer sad-1"), "0 back") == "not_your_turn"


def test_asking_takes_a_special_card_and_names_a_feeling():
    assert "ask 1" not in offered(table("trade", hands=("sad-1 sad-1 sad-1", *HANDS[1:])), 0)
    assert refusal(play(table("trade"), "0 ask 1"), "0 wish special special-1") == "illegal"


def test_a_neighbour_must_give_what_is_asked_for_and_picks_among_those_that_fit():
    asking = play(table("trade"), "0 ask 1")
    assert offered(play(asking, "0 wish happy-3 special-1"), 1) == {"give happy-3"}
    state = play(asking, "0 wish happy special-3")
    assert offered(state, 1) == {"give happy-1", "give happy-2", "give happy-3"}
    state = play(state, "1 give happy-3")
    assert state.held[0][:3] == ["happy-1", "happy-2", "happy-3"]
    assert (state.held[1][-1], state.phase) == ("special-3", "lay")


def test_after_asking_in_vain_the_special_card_is_kept_and_only_a_swap_is_left():
    state = play(table("trade"), "0 ask 3", "0 wish happy special-1")
    assert state.held[0] == HANDS[0].split()
    assert offered(state, 0) == {"swap 1", "swap 3", "wait"}


def test_everyone_may_lay_any_three_of_the_rolled_feeling_or_a_special_set():
    state = table("lay")
    assert offered(state, 0) == offered(state, 3) == {"done"}
    assert offered(state, 1) == {
        "lay happy-1 happy-2 happy-3",
        "lay happy-1 happy-3 happy-3",
        "lay happy-2 happy-3 happy-3",
        "done",
    }
    assert offered(state, 2) == {"lay special-1 special-2 special-2", "done"}


def test_two_sets_of_the_rolled_feeling_may_be_laid_in_one_turn():
    hands = ("cool-1 cool-2 cool-3 cool-3 cool-3 cool-2 sad-1 sad-1 sad-1", *HANDS[1:3], "sad-3")
    state = play(table("lay", "cool", hands), "0 lay cool-1 cool-2 cool-3")
    assert "lay cool-2 cool-3 cool-3" in offered(state, 0)


def test_the_red_hand_allows_each_player_one_set_of_any_feeling_besides_specials():
    state = table("lay", "red-hand")
    assert len(offered(state, 2)) == 4
    state = play(state, "2 lay scared-1 scared-2 scared-3")
    assert offered(state, 2) == {"lay special-1 special-2 special-2", "done"}
    assert "lay sad-1 sad-1 sad-1" in offered(state, 0)


def test_laying_is_a_choice_that_all_four_confirm():
    state = play(table("lay"), *ALL_DONE[:3])
    assert rules.waiting(state) == [3]
    state = play(state, "3 done")
    assert (state.round, state.laid) == (2, [[], [], [], []])


def test_the_laying_step_is_finished_and_all_who_run_out_earn_the_bonus():
    hands = ("sad-1 sad-1 sad-2", "sad-1 sad-2 sad-2", "happy-1 happy-1 happy-1", "cool-1")
    state = play(table("lay", "sad", hands), "0 lay sad-1 sad-1 sad-2")
    assert rules.waiting(state) == [1, 2, 3]
    state = play(state, "1 lay sad-1 sad-2 sad-2", "2 done", "3 done")
    assert state.over
    assert rules.result(state) == {"scores": [8 + 5, 10 + 5, -3, -2], "winners": [1]}


@pytest.mark.parametrize(
    ("laid", "held", "points"),
    [
        *((f"{kind}-1 {kind}-1 {kind}-3", "sad-1", 10 - 1) for kind in cards.FEELINGS[:4]),
        ("cool-2 cool-3 cool-3", "sad-1", 0 - 1),
        ("special-2 special-2 special-3", "sad-1", 7 - 1),
        *(("", f"{kind}-2 {kind}-3", -5) for kind in cards.FEELINGS[:4]),
        ("", "cool-2 cool-3", -10),
        ("", "special-1 special-3", -4),
        ("angry-1 angry-2 angry-3", "sad-1", 12 + 5 - 1),
        ("cool-1 cool-2 cool-3", "sad-1", 0 + 5 - 1),
        ("special-1 special-2 special-3", "sad-1", 6 + 5 - 1),
        ("sad-2 sad-2 sad-2", "sad-1", 12 - 1),
        ("", "happy-1 happy-2 happy-3", -6),
        ("sad-1 sad-1 sad-1", "", 6 + 5),
    ],
)
def test_each_line_of_the_points_table(laid, held, points):
    assert scoring.scores([[tuple(laid.split())] if laid else []], [held.split()]) == [points]


def test_the_worked_example_line_by_line():
    laid = [("happy-1", "happy-2", "happy-3"), ("special-1", "special-1", "special-2")]
    lines = scoring.count(laid, ["cool-3", "sad-1", "sad-2"])
    assert [(line.reason, line.hands, line.each, line.points) for line in lines] == [
        ("laid", 6, 2, 12),
        ("run", 0, 0, 5),
        ("laid", 4, 1, 4),
        ("held", 3, -1, -3),
        ("held", 3, -2, -6),
    ]
    assert scoring.total(lines) == 12


def test_a_tie_is_shared():
    assert scoring.winners([7, -2, 7, 6]) == [0, 2]


def test_a_game_is_scored_as_it_stands_after_sixty_turns():
    state = start()
    while not state.over:
        state = play(state, "0 pass", "1 pass", "2 pass", "3 pass")
    record = rules.record(state)
    assert (record["turns"], record["held"]) == (60, start().held)


def test_a_game_that_the_teacher_ends_is_scored_as_it_stands():
    record = rules.record(play(table("roll", None), "teacher end"))
    assert record["result"] == {"scores": [-17, -18, -17, -25], "winners": [0, 2]}
    assert record["turns"] == 0
    assert play(table("lay"), "teacher finish", *ALL_DONE).over


def test_drawn_cards_are_put_back_before_the_count():
    assert len(play(table("draw"), "0 draw 2", "teacher end").held[0]) == 9


@pytest.mark.parametrize("sit_out", ["0 pass", "teacher skip 0", "teacher excuse 0"])
def test_a_skipped_roller_waits_and_lays_nothing_but_the_die_is_rolled_for_the_others(sit_out):
    state = play(table("roll", None), sit_out)
    assert (state.phase, rules.waiting(state)) == ("lay", [1, 2, 3])
    assert state.turn.die in cards.DIE
    state = play(state, *ALL_DONE[1:])
    assert state.held[0] == HANDS[0].split()
    assert 0 in rules.waiting(play(state, "1 pass"))


def test_what_a_skipped_player_owes_is_chosen_as_a_computer_would():
    state = play(table("draw"), "0 draw 2", "teacher skip 0")
    assert state.pile[-2:] == ["angry-1", "cool-3"]
    state = play(table("trade"), "3 pass", "0 swap 3", "0 offer angry-1")
    assert "scared-3" in state.held[0]  # seat 3's only loose card of its kind
    assert rules.waiting(state) == [0, 1, 2]


def test_a_computer_takes_over_a_leavers_hand_and_a_newcomer_takes_it_back():
    state = play(table("lay"), "teacher leave 2", "teacher leave 1")
    assert (state.computers, rules.free_seat(state)) == ([2, 1], 2)
    assert refusal(state, "teacher arrive 0") == "full"
    state = play(state, "teacher arrive 1")
    assert (state.computers, state.held[1]) == ([2], HANDS[1].split())


def test_a_table_with_no_pupils_waits_where_it_stopped():
    before = play(start(computers=(1, 2, 3)), "0 roll")
    state = play(before, "teacher leave 0")
    assert rules.awaits_teacher(state)
    assert list(rules.computer_turns(state)) == []
    assert rules.view(play(state, "teacher arrive 0"), 0) == rules.view(before, 0)
    assert play(state, "teacher finish").over


def test_a_turn_cannot_be_voided():
    assert refusal(table("lay"), "teacher void") == "never_void"


def test_the_hand_is_sorted_and_shows_its_sets_and_new_cards():
    seen = rules.view(play(table("draw"), "0 draw 1"), 0)
    assert [(each.kind, each.is_set, each.can_be_laid) for each in seen.groups[:3]] == [
        ("happy", True, True),
        ("sad", True, False),
        ("angry", False, False),
    ]
    assert seen.groups[0].cards == [("happy-1", True), ("happy-1", False), ("happy-2", False)]
    assert [each.points for each in rules.view(table("lay"), 1).sets] == [17, 16, 14]


def test_computer_players_run_out_of_cards_within_thirty_turns():
    in_time = 0
    for seed in range(100):
        *_, (_, state) = rules.computer_turns(start(seed, computers=(0, 1, 2, 3)))
        in_time += state.round <= 30 and not all(state.held)
    assert in_time >= 95
