"""However large the library, a table holds a bounded hand."""

import pytest

from classrooms.sessions import options
from classrooms.sessions.running.actions import lifecycle
from content.curation.actions import cards
from content.models import Card
from games.kits import felix
from games.kits.feelinks import material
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


def test_felix_holds_no_more_than_a_hand_of_pictures(teacher, monkeypatch):
    monkeypatch.setattr(felix, "MAX_HAND", 40)
    session = factories.playing(teacher, 3, game="felix", **felix.FelixKit().builtin_options())
    assert len(state_of(session.room.tables.get()).pictures()) == 40
