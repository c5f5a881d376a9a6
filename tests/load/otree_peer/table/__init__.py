"""The peer's equivalent of a move: store it, update the table, and send five players their HTML.

It has no rules, templates or dashboard to run, all of which favours it.
"""

import json

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, ExtraModel, Page, models


class C(BaseConstants):
    NAME_IN_URL = "table"
    PLAYERS_PER_GROUP = 5
    NUM_ROUNDS = 1


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    snapshot = models.LongStringField(initial='{"step": 0, "votes": {}}')


class Player(BasePlayer):
    pass


class Move(ExtraModel):
    player = models.Link(Player)
    choice = models.StringField()


class Play(Page):
    @staticmethod
    def live_method(player, data):
        group = player.group
        state = json.loads(group.snapshot)
        state["step"] += 1
        state["votes"][str(player.id_in_group)] = data["tap"]
        group.snapshot = json.dumps(state)
        Move.create(player=player, choice=data["tap"])
        buttons = "".join(
            f'<button name="tap" value="vote {n}">Emotion</button>' for n in range(24)
        )
        return {
            seat: f"<h1>Seat {seat}, step {state['step']}</h1>{buttons}" for seat in range(1, 6)
        }


page_sequence = [Play]
