"""FEELINGS through the dashboard's commands, the pupils' taps and their screens."""

import json
import re
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils.html import strip_tags

from classrooms.sessions.joining import actions as joining
from classrooms.sessions.roll.actions import roll
from classrooms.sessions.running import commands
from classrooms.sessions.running.actions import lifecycle
from content.lib.errors import NotPossible
from games import taps
from games.rules.feelings import cards, scoring
from games.screens.devices import device_screen
from games.tables import records, store
from games.tables.actions import tables as actions
from tests import factories


@pytest.fixture(autouse=True)
def _same_deal(monkeypatch):
    monkeypatch.setattr(actions.secrets, "randbits", lambda bits: 15)


def contexts(session):
    return store.load_all(session.room.tables.all())


def screen(occupant):
    return "".join(device_screen(occupant.device_id, "en").parts.values())


def send(context, occupant, **tap):
    numbers = {"seat": occupant.seat_id, "step": context.state.step, "n": occupant.move_number + 1}
    return taps.take(occupant.device_id, taps.Tap.parse({**numbers, **tap}))


def play_out(table_id):
    """Each pupil who is waited for taps what a computer player would."""
    while not (context := store.load(table_id)).state.over:
        rules, state = context.kit.rules, context.state
        seat = rules.waiting(state)[0]
        view, moves = rules.view(state, seat), rules.moves(state, seat)
        move = rules.computer_move(view, moves, Random(state.step))
        occupant = next(each for each in context.seated() if each.number == seat)
        assert send(context, occupant, tap=move.kind, pick=list(move.args)) == ""
    return context.state


def dashboard(client, session):
    client.force_login(session.teacher)
    return client.get(reverse("session-screen", args=[session.pk])).content.decode()


def attendance_of(session, occupant):
    return roll(session).get(player=occupant.player_id).pk


@pytest.mark.parametrize(
    ("size", "tables"), [(2, [2]), (5, [3, 2]), (29, [4, 4, 4, 4, 4, 3, 3, 3])]
)
def test_a_class_of_any_size_plays_a_session(client, teacher, size, tables):
    session = factories.playing(teacher, size, game="feelings")
    assert [len(context.seated()) for context in contexts(session)] == tables
    assert [len(context.state.computers) for context in contexts(session)] == [
        4 - n for n in tables
    ]
    page = dashboard(client, session)
    assert page.count("Turn 1") == len(tables)
    assert "Void the round" not in page

    first = contexts(session)[0]
    commands.run(session, f"skip {first.table_id} {first.state.step} 0")
    assert not all(play_out(first.table_id).held)
    commands.run(session, "finish")
    for context in contexts(session)[1:]:
        assert play_out(context.table_id).round == 1
    commands.run(session, "end")

    assert dashboard(client, session).count("Best score") == len(tables)
    for table in session.room.tables.all():
        assert records.replay(table) == records.state_of(table)


def test_voiding_is_refused_with_the_reason(teacher):
    session = factories.playing(teacher, 2, game="feelings")
    [context] = contexts(session)
    with pytest.raises(NotPossible, match="cards have been seen"):
        commands.run(session, f"void {context.table_id} {context.state.round_step}")


def test_undoing_removals_gives_each_pupil_their_own_seat(teacher):
    session = factories.playing(teacher, 4, game="feelings")
    [before] = contexts(session)
    pupils = [attendance_of(session, each) for each in before.seated()[1:]]  # not the roller
    for pupil in reversed(pupils):
        commands.run(session, f"remove {pupil}")
    assert len(contexts(session)[0].seated()) == 1

    for pupil in pupils:
        commands.run(session, f"restore {pupil}")

    [after] = contexts(session)
    assert [(each.number, each.name) for each in after.seated()] == [
        (each.number, each.name) for each in before.seated()
    ]
    assert (after.state.held, after.state.phase) == (before.state.held, "roll")


def test_a_latecomer_takes_over_a_computers_hand_at_once(teacher):
    session = factories.lobby(teacher, 3, game="feelings")
    *early, late = roll(session)
    for each in early:
        joining.claim(session, each.pk, None)
    lifecycle.start(session)
    joining.claim(session, late.pk, None)

    [context] = contexts(session)
    newcomer = context.seated()[-1]
    send(context, newcomer, aside="ready")
    assert (newcomer.number, context.state.computers) == (2, [3])
    assert screen(newcomer).count('class="fcard"') == 9


def test_a_shared_tablet_shows_a_hand_only_to_whoever_has_taken_it(teacher):
    session = factories.lobby(teacher, 2, game="feelings")
    factories.join_all(session)
    device = roll(session)[0].player.device
    session.room.players.update(device=device)
    lifecycle.start(session)
    [context] = contexts(session)
    first, second = context.seated()

    def shown():
        return re.findall(r'class="fcard" role="img" aria-label="(\w+) with (\d)', screen(first))

    assert f"Pass it to {first.name}" in strip_tags(screen(first))
    assert shown() == []
    send(context, first, aside=f"hold {first.seat_id}")
    assert ["-".join(card) for card in shown()] == context.state.held[0]

    for move in ("roll", "wait", "wait", "done"):
        context = store.load(context.table_id)
        assert send(context, context.seated()[0], tap=move) == ""
    assert f"Pass it to {second.name}" in strip_tags(screen(first))
    assert shown() == []


def test_picking_no_card_is_explained(teacher):
    [context] = contexts(factories.playing(teacher, 2, game="feelings"))
    for move in ("roll", "wait", "swap 1", "offer"):
        context = store.load(context.table_id)
        answer = send(context, context.seated()[0], tap=move)
    assert answer == "Tap one or two cards, then try again."


def test_a_teacher_can_practise_against_three_computers(client, teacher, school):
    client.force_login(teacher)
    url = reverse("practice", args=[school.pk]) + "?game=feelings"
    assert "nothing to set up" in client.get(url).content.decode()
    page = client.post(url, {"table_size": 4}, follow=True).content.decode()
    assert "Three of one feeling make a set" in page


def test_simulate_prints_whole_records_and_the_same_ones_for_a_seed(deck):
    def simulate():
        call_command("simulate", "feelings", games=3, seed=1, stdout=(out := StringIO()))
        return [json.loads(line) for line in out.getvalue().splitlines()]

    printed = simulate()
    assert len(printed) == 3
    assert printed == simulate()
    for record in printed:
        laid = [card for sets in record["laid"] for each in sets for card in each]
        held = [card for hand in record["held"] for card in hand]
        assert sorted(laid + held + record["pile"]) == sorted(cards.DECK)
        assert (record["format"], record["game"], record["seats"]) == (1, "feelings", 4)
        assert record["result"]["scores"] == scoring.scores(record["laid"], record["held"])
