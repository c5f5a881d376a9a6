"""However large the library, a table holds a bounded hand, dealt before any lock is taken."""

import pytest
from django.db import connection
from django.urls import reverse

from classrooms.classes.actions.pupils import keep_apart
from classrooms.lessons.running.actions import steps
from classrooms.sessions import options
from classrooms.sessions.joining import actions as joining
from classrooms.sessions.roll.actions import roll
from classrooms.sessions.running.actions import lifecycle
from classrooms.sessions.running.runners import runner_of
from classrooms.sessions.seating import plans
from classrooms.sessions.seating.actions import by_hand
from classrooms.supports import actions as supports
from content.curation.actions import cards
from content.lib.errors import NotPossible
from content.models import Card
from content.programme import catalogue
from games.kits import felix
from games.kits.feelinks import material
from games.tables.actions import tables
from games.tables.records import replay, state_of
from tests import factories


@pytest.fixture
def lobby(teacher, monkeypatch):
    monkeypatch.setattr(material, "MAX_HAND", 10)
    themes = [factories.theme("school"), factories.theme("family")]
    session = factories.lobby(teacher, 4, table_size=2, themes=themes, fitted=True)
    factories.join_all(session)
    return session


def test_a_table_holds_no_more_than_a_hand_with_every_theme_in_it(lobby):
    lifecycle.start(lobby)
    for table in lobby.room.tables.all():
        state = state_of(table)
        themes = [card.theme for card in state.cards()]
        assert [themes.count(each) for each in set(themes)] == [5, 5]
        assert len(state.fitted) == 30
        assert replay(table) == state


def test_the_hand_is_picked_before_the_lock_and_a_card_hidden_meanwhile_is_not_dealt(
    lobby, teacher, monkeypatch
):
    checked, hidden = options._checked, []

    def check_then_hide(session):
        found = checked(session)
        hidden.append(found["hand"][0])
        card = Card.objects.get(number=hidden[0])
        cards.set_hidden(session.school.library, teacher, card, (1, 2, 3))
        return found

    monkeypatch.setattr(options, "_checked", check_then_hide)
    lifecycle.start(lobby)
    dealt = {card.number for card in state_of(lobby.room.tables.first()).cards()}
    assert len(hidden) == 1
    assert dealt == set(lobby.options["hand"]) - set(hidden)


@pytest.fixture
def worked_under_lock(monkeypatch):
    """The slow functions that have been called inside a transaction."""
    outside, found = len(connection.atomic_blocks), set()

    def watch(module, name):
        real = getattr(module, name)

        def watched(*args, **kwargs):
            if len(connection.atomic_blocks) > outside:
                found.add(name)
            return real(*args, **kwargs)

        monkeypatch.setattr(module, name, watched)

    watch(options, "_checked")
    watch(material, "for_table")
    watch(plans, "opening_plan")
    watch(steps, "lesson_options")
    return found


@pytest.mark.parametrize("mode", ["tables", "whole-class"])
@pytest.mark.parametrize("is_lesson", [False, True])
def test_a_start_is_worked_out_before_the_lock(
    teacher, school, client, worked_under_lock, mode, is_lesson
):
    otters = factories.school_class(teacher, 4)
    if is_lesson:
        revision = catalogue.lessons(school.library)[0].revision
        steps.start_lesson(school, teacher, otters, revision, mode=mode)
    else:
        client.force_login(teacher)
        game = {"themes": [factories.theme("school")], "rounds": 3, "fitted": "on", "mode": mode}
        who = {"classes": [otters.pk], "table_size": 2, "seating": "random", "now": ""}
        client.post(
            reverse("assign", args=[school.pk]), {"planned_for": school.today(), **game, **who}
        )
    session = otters.sessions.get()
    if mode == "tables":
        factories.join_all(session)
    runner_of(session).run("start")
    assert session.has_started
    assert not worked_under_lock


@pytest.mark.parametrize("change", ["joins", "apart", "hidden", "support"])
def test_what_changes_while_a_start_is_worked_out_still_counts(teacher, change):
    session = factories.lobby(teacher, 5, table_size=2)
    *early, late = roll(session)
    for each in early:
        joining.claim(session, each.pk, None)
    by_hand.plan_seats(session, {each.pk: 1 + n // 2 for n, each in enumerate(early)})
    prepared = lifecycle.prepare_start(session)
    if change == "apart":
        keep_apart(early[0].pupil, early[1].pupil)
        with pytest.raises(NotPossible, match="kept apart"):
            lifecycle.start(session, prepared=prepared)
        return
    if change == "joins":
        joining.claim(session, late.pk, None)
    elif change == "hidden":
        cards.set_hidden(session.school.library, teacher, Card.objects.get(number=41), (1, 2, 3))
    else:
        supports.save(early[0].pupil, {"fewer_feelings": True}, by=teacher)
    lifecycle.start(session, prepared=prepared)
    state = state_of(session.room.tables.first())
    assert late.player.seats.exists() == (change == "joins")
    assert (41 not in {card.number for card in state.cards()}) == (change == "hidden")
    assert state.fewer == (change == "support")


def test_the_moves_that_computer_players_open_with_are_logged(teacher):
    session = factories.lobby(teacher, 1, themes=[], pinned=[[41, 1]], rounds=1, fitted=True)
    players = list(session.room.players.all())
    table = tables.open_table(session.room, 1, players, options.material(session), seats=3)
    table.refresh_from_db()
    assert list(table.moves.values_list("seat", "kind")) == [(1, "vote"), (2, "vote")]
    assert replay(table) == state_of(table)


def test_felix_holds_no_more_than_a_hand_of_pictures(teacher, monkeypatch):
    monkeypatch.setattr(felix, "MAX_HAND", 40)
    session = factories.playing(teacher, 3, game="felix", **felix.FelixKit().builtin_options())
    assert len(state_of(session.room.tables.get()).pictures()) == 40
