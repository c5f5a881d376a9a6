"""What every game promises, checked by seeded random play at every player count."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from games.kits import KITS
from games.kits.base import Viewer
from games.rules.protocol import PASS, Move, Refused, Setup
from games.screens.devices import table_screens
from games.tables.context import Occupant, TableContext
from tests.games.rules.adapters import ADAPTERS

MAX_MOVES = 3000
SHARING = (0, 1)  # these seats are also looked at on one tablet


class Table:
    """One game at one player count, and the ways to play it."""

    def __init__(self, slug, seats, library):
        self.kit, self.adapter = KITS[slug], ADAPTERS[slug]
        self.rules, self.seats, self.library = self.kit.rules, seats, library

    def start(self, seed, computers=0):
        self.chance = Random(f"{self.seats}:{seed}")
        options = self.adapter.material(self.kit, self.library, self.chance)
        self.setup = Setup(seed, self.seats, options, tuple(range(self.seats))[::-1][:computers])
        return self.rules.start(self.setup)

    def offered(self, state):
        moves = [move for seat in state.seats for move in self.rules.moves(state, seat)]
        return [self.adapter.completed(move, self.chance) for move in moves]

    def needed_move(self, state):
        """A move that the table is waiting for. If there is none, it has stalled."""
        if waiting := self.rules.waiting(state):
            seat = self.chance.choice(waiting)
            moves = self.rules.moves(state, seat)
            assert moves, f"seat {seat} is waited for in {state.phase}, but can do nothing"
            return self.adapter.completed(self.chance.choice(moves), self.chance)
        assert self.rules.awaits_teacher(state), f"nobody is waited for in {state.phase}"
        return self.adapter.approval(state) or Move("arrive", (str(self.rules.free_seat(state)),))

    def upsets(self, state):
        """Everything but play that the rules promise to accept now."""
        people = [seat for seat in state.seats if seat not in state.computers]
        passing = [seat for seat in people if self.rules.can_pass(state, seat)]
        free = self.rules.free_seat(state)
        return [
            *(Move(PASS, (), seat) for seat in passing),
            *(Move("excuse", (str(seat),)) for seat in passing),
            *(Move("skip", (str(seat),)) for seat in self.rules.waiting(state)),
            *(Move("leave", (str(seat),)) for seat in (*people, *state.arriving)),
            *([] if free is None else [Move("arrive", (str(free),))]),
        ]

    def upset(self, state):
        move = self.chance.choice(
            [*self.upsets(state), Move("void"), *self.adapter.interventions(state)]
        )
        with suppress(Refused):
            self.rules.apply(state, move)
            return move
        return None

    def play(self, state, upset_rate=0.0):
        """Plays to the end. Returns the moves, and the states from first to last."""
        moves, states = [], [state]
        while not state.over:
            assert len(moves) < MAX_MOVES, "the game does not end"
            move = self.upset(state) if self.chance.random() < upset_rate else None
            move = move or self.needed_move(state)
            after = self.rules.apply(state, move)
            for each, state in [(move, after), *self.rules.computer_turns(after)]:
                moves.append(each)
                states.append(state)
        return moves, states

    def moments(self, states, each=2):
        """A few states of every phase."""
        by_phase = {}
        for state in states:
            by_phase.setdefault(state.phase, []).append(state)
        return [
            state
            for found in by_phase.values()
            for state in self.chance.sample(found, min(each, len(found)))
        ]

    def context(self, state, device_of):
        occupants = [
            Occupant(
                seat_id=seat + 1,
                number=seat,
                last_round=None if seat in (*state.seats, *state.arriving) else 1,
                move_number=0,
                holding=False,
                blind_step=None,
                player_id=seat + 1,
                name=f"Pupil {seat}",
                language="en",
                display="",
                device_id=device_of(seat),
                briefed=True,
            )
            for seat in range(state.seat_count)
            if seat not in state.computers
        ]
        return TableContext(
            table_id=1,
            room_id=1,
            number=1,
            kit=self.kit,
            state=state,
            version=1,
            paused=False,
            is_practice=False,
            occupants=occupants,
        )

    def seen(self, state):
        """All that reaches each viewer: a seat's number, "anyone", "teacher" or "tablet"."""
        rules, own = self.rules, self.context(state, lambda seat: seat + 1)
        screens = table_screens(own)
        seen = {
            seat: (rules.view(state, seat), rules.moves(state, seat), screens.get(seat + 1))
            for seat in state.seats
        }
        seen["anyone"] = (rules.view(state, None), rules.waiting(state), self.kit.progress(state))
        seen["teacher"] = [rules.teacher_view(state)]
        if not state.over:
            viewer = Viewer("en", own.people(), 1, state.step)
            glance = self.kit.glance(rules.teacher_view(state), viewer)
            seen["teacher"] += [glance, str(self.kit.phases[state.phase])]
        if set(SHARING) <= set(state.seats) - set(state.computers):
            tablet = self.context(state, lambda seat: 1 if seat in SHARING else None)
            seen["tablet"] = table_screens(tablet)
        return seen


@pytest.fixture(
    params=[
        (slug, seats)
        for slug, kit in KITS.items()
        for seats in range(kit.rules.min_seats, kit.rules.max_seats + 1)
    ],
    ids=lambda param: f"{param[0]}-{param[1]}",
)
def table(request, deck):
    return Table(*request.param, deck)


def test_random_play_ends_keeps_every_card_and_replays_to_the_snapshot(table):
    rules = table.rules
    for seed in range(3):
        moves, states = table.play(table.start(seed))

        dealt = Counter(table.adapter.cards(states[0]))
        assert all(Counter(table.adapter.cards(state)) == dealt for state in states)
        assert rules.dump(rules.replay(table.setup, moves)) == rules.dump(states[-1])
        assert rules.waiting(states[-1]) == table.offered(states[-1]) == []
        assert rules.record(states[-1])["seats"] == table.seats
        assert table.kit.outcome(rules.result(states[-1]))


def test_every_offered_move_is_accepted_and_applying_it_is_pure(table):
    rules = table.rules
    _, states = table.play(table.start(3), upset_rate=0.05)
    for state in table.moments(states[:-1]):
        snapshot = rules.dump(state)
        for move in [*table.offered(state), *table.upsets(state), Move("finish"), Move("end")]:
            assert rules.apply(state, move) == rules.apply(rules.load(snapshot), move)
            assert rules.dump(state) == snapshot


def test_a_move_that_is_not_offered_is_refused(table):
    moves, states = table.play(table.start(4))
    played = [move for move in moves if move.seat is not None]
    for state in table.moments(states):
        for move in table.chance.sample(played, min(20, len(played))):
            if move.kind not in {each.kind for each in table.rules.moves(state, move.seat)}:
                with pytest.raises(Refused):
                    table.rules.apply(state, move)
        for move in table.offered(state)[:1]:
            with pytest.raises(Refused):
                table.rules.apply(state, Move(move.kind, ("nonsense", "9", "9"), move.seat))


def test_computer_players_finish_a_game_alone(table):
    table.start(5, computers=table.seats)
    table.setup.options.pop("approve", None)
    *_, (_, state) = table.rules.computer_turns(table.rules.start(table.setup))
    assert state.over


def test_a_game_full_of_upsets_still_ends_and_replays(table):
    rules, adapter = table.rules, table.adapter
    for seed in range(6):
        moves, states = table.play(table.start(seed, computers=seed % 2), upset_rate=0.25)

        for before, after in pairwise(Counter(adapter.cards(state)) for state in states):
            assert after <= before if adapter.discards else after == before
        assert rules.dump(rules.replay(table.setup, moves)) == rules.dump(states[-1])
        assert rules.record(states[-1])["result"] == rules.result(states[-1])


def test_no_upset_at_any_step_stalls_the_table(table):
    rules = table.rules
    _, states = table.play(table.start(6), upset_rate=0.05)
    for state in table.moments(states[:-1], each=1):
        for move in [*table.upsets(state), Move("void"), *table.adapter.interventions(state)]:
            try:
                after = rules.apply(state, move)
            except Refused:
                assert move not in table.upsets(state)
                continue
            if move.kind == "skip":
                assert after.step > state.step or move.number() not in rules.waiting(after)
            if not after.over:
                assert table.play(rules.apply(after, Move("finish")))[1][-1].over
        assert rules.apply(state, Move("end")).over


def test_no_secret_reaches_another_viewer_before_its_time(table):
    rules, tried = table.rules, set()
    _, states = table.play(table.start(7), upset_rate=0.03)
    for state in table.moments(states):
        before = table.seen(state)
        secrets = list(table.adapter.secrets(state))
        reseed = ("the seed", [], lambda copy: setattr(copy, "seed", copy.seed + 1))
        # One of each name: which seat's it is varies from moment to moment.
        table.chance.shuffle(secrets)
        for name, knowers, alter in {each[0]: each for each in (reseed, *secrets)}.values():
            altered = rules.load(rules.dump(state))
            alter(altered)
            after = table.seen(altered)
            for viewer in before.keys() - set(knowers):
                assert after[viewer] == before[viewer], f"{viewer} sees {name} in {state.phase}"
            if knowers and altered != state:
                tried.add(name)
    assert tried, "no seat ever had a secret"
