"""Joins, leaves, passes, skips, voids and pauses at any moment, in every game."""

from contextlib import suppress
from random import Random

import pytest

from classrooms.sessions import commands, joining, lifecycle
from classrooms.sessions.roll import roll
from content.errors import NotPossible
from games.kits import KITS
from games.models import Device
from games.rules.protocol import PASS, Move, Refused
from games.screens import device_screen
from games.tables import actions, store
from games.tables.records import record_of, replay, state_of
from tests import factories


class Chaos:
    def __init__(self, teacher, game, seed):
        self.chance = Random(seed)
        self.session = factories.lobby(teacher, 11, game=game, table_size=4)
        self.rules = KITS[game].rules
        self.pupils = list(roll(self.session).values_list("pk", flat=True))
        for pk in self.pupils[:8]:
            joining.claim(self.session, pk, None)
        lifecycle.start(self.session)
        self.sent = []

    def scenes(self):
        return store.load_all(self.session.room.tables.all())

    def send(self, scene, occupant, move):
        turn = {"step": scene.state.step, "move_number": occupant.move_number + 1, "text": "moon"}
        tap = (scene.table_id, occupant.device_id, occupant.seat_id, move)
        actions.play(*tap, **turn)
        self.sent.append((tap, turn))

    def answer(self, scene):
        due = [each for each in scene.seated() if each.number in self.rules.waiting(scene.state)]
        if due and (occupant := self.chance.choice(due)).device_id:
            self.send(
                scene, occupant, self.chance.choice(self.rules.moves(scene.state, occupant.number))
            )

    def resend(self):
        tap, turn = self.chance.choice(self.sent)
        with pytest.raises((actions.AlreadyApplied, Refused)):
            actions.play(*tap, **turn)

    def disturb(self, scene):
        pick, state, table = self.chance.choice, scene.state, scene.table_id
        pupil, seat = pick(self.pupils), pick(state.seats or [0])
        match self.chance.randrange(6):
            case 0:
                shared = pick([None, None, Device.objects.order_by("pk").first()])
                joining.claim(self.session, pupil, shared)
            case 1 if scene.seated() and (occupant := pick(scene.seated())).device_id:
                self.send(scene, occupant, Move(PASS))
            case 2 if self.sent:
                self.resend()
            case _:
                about_pupil = [
                    f"{verb} {pupil}" for verb in ("remove", "restore", "restore", "release")
                ]
                about_table = [
                    f"move {pupil} {table}",
                    f"skip {table} {state.step} {seat}",
                    f"excuse {table} {seat}",
                    f"void {table} {state.round_step}",
                    f"pause {table}",
                    "resume-all",
                ]
                commands.run(self.session, pick(about_pupil + about_table))

    def check(self):
        for scene in self.scenes():
            state, waiting = scene.state, self.rules.waiting(scene.state)
            if state.over:
                continue
            people = {*state.seats, *state.arriving} - set(state.computers) | set(state.arriving)
            assert sorted(each.number for each in scene.seated()) == sorted(people)
            assert waiting or self.rules.awaits_teacher(state)
            assert all(self.rules.moves(state, seat) for seat in waiting)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", KITS)
def test_no_table_stalls_or_scores_twice(teacher, game, seed):
    chaos = Chaos(teacher, game, seed)
    for _ in range(150):
        scene = chaos.chance.choice(chaos.scenes())
        with suppress(NotPossible, Refused):
            (chaos.disturb if chaos.chance.random() < 0.35 else chaos.answer)(scene)
        chaos.check()
    Device.objects.update(briefed=True)
    for device in Device.objects.all():
        assert device_screen(device.pk, "en").parts["say"].strip()
    lifecycle.end(chaos.session)
    for table in chaos.session.room.tables.all():
        assert replay(table) == state_of(table)
        if game == "feelinks":
            assert_scored_once(record_of(table))


def assert_scored_once(record):
    right = 0
    for each in record["rounds"]:
        guessed = [guess["about"] for guess in each["guesses"]]
        assert len(guessed) == len(set(guessed))
        right += sum(
            guess["guess"] == each["votes"][str(guess["about"])] for guess in each["guesses"]
        )
    assert record["result"]["score"] == right
