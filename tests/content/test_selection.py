"""Every preview and deal agrees on which cards a class may get."""

import pytest
from django.http import QueryDict

from content.curation.actions import bulk, groupings, suggestions
from content.curation.actions import cards as actions
from content.curation.actions.revisions import Words
from content.models import Card, Collection, Theme
from content.pictures import actions as pictures
from content.selection import with_words
from content.signals import playable_changed
from games.kits import KITS
from tests.content.curation.pages import Person, in_play, situation
from tests.content.pictures.packs import pack_of

KIT = KITS["feelinks"]


@pytest.fixture
def library(school):
    return school.library


@pytest.fixture
def trips(library):
    theme = groupings.save(library, Theme(), name="Trips")
    write(library, theme)
    return theme


@pytest.fixture
def heard():
    libraries = []

    def listen(library, **signal):
        libraries.append(library)

    playable_changed.connect(listen)
    yield libraries
    playable_changed.disconnect(listen)


def write(library, theme, **details):
    words = [Words("The coach is late.", "Why?")]
    actions.create_card(library, None, theme=theme, situations=words, status="published", **details)


def form(library, data):
    return KIT.options_form(data, library=library, age=9, seats=5)


def stored(library, query):
    typed = form(library, QueryDict(f"rounds=1&{query}"))
    assert typed.is_valid(), typed.errors
    return typed.options()


def dealt(library, options):
    numbers = [number for number, *_ in KIT.material(library, options)["cards"]]
    assert [each.number for each in form(library, options).cards_to_read] == numbers
    return numbers


@pytest.mark.parametrize(
    ("change", "cause"), [({"min_age": 12}, "age 12 and up"), ({"needs_adult": True}, "an adult")]
)
def test_a_themes_limits_hold_for_cards_written_before_them(library, trips, change, cause):
    options = stored(library, f"themes={trips.pk}")
    assert dealt(library, options) == [1001]
    groupings.save(library, trips, **change)
    assert dealt(library, options) == []
    [[error]] = form(library, options).errors.values()
    assert cause in error
    assert cause in str(form(library, QueryDict(f"rounds=1&themes={trips.pk}")).errors)


def test_approving_older_cards_does_not_approve_still_older_ones(library, trips):
    write(library, trips, min_age=11)
    options = stored(library, f"themes={trips.pk}&override_age=on")
    write(library, trips, min_age=16)
    assert dealt(library, options) == [1001, 1002]


def test_a_deleted_collection_is_named_and_the_rest_still_previewed(library, trips):
    kept, gone = (
        groupings.save_collection(library, Collection(), Card.objects.filter(number=n), name=str(n))
        for n in (41, 42)
    )
    options = stored(library, f"collections={kept.pk}&collections={gone.pk}")
    groupings.delete(gone)
    assert dealt(library, options) == [41]
    [[error]] = form(library, options).errors.values()
    assert "collection has been deleted" in error


def test_a_running_session_previews_what_its_tables_hold(library, trips):
    write(library, trips)
    options = stored(library, f"themes={trips.pk}")
    material = KIT.material(library, options)
    actions.reword(library, None, situation(1001), Words("Newer.", "Why?"))
    write(library, trips)
    preview = form(library, options)
    preview.show_dealt([material], withdrawn=[1002])
    [card] = with_words(preview.cards_to_read)
    assert (card.card.number, card.situations[1].text) == (1001, "The coach is late.")


def test_stop_hiding_leaves_a_flagged_situation_hidden(school, library, teacher):
    curator = Person(school, "curator")
    suggestions.flag(library, teacher, situation(41, 2).current_id)
    suggestions.answer_flag(library.suggestions.get(), curator.user, "hidden")
    curator.post("many-cards", card=[41, 42], order="hide")
    page = curator.post("many-cards", card=[41, 42], order="show")
    assert "stays hidden on card 41." in page.text
    playable = {place for place in in_play(library) if place[0] in (41, 42)}
    assert playable == {(41, 1), (41, 3), (42, 1), (42, 2), (42, 3)}


def test_each_narrowing_is_announced_once_after_commit(
    school, library, trips, heard, django_capture_on_commit_callbacks
):
    cards = list(Card.objects.filter(number__in=(41, 42)))
    ours = groupings.save_collection(library, Collection(), cards, name="Ours")
    [picture] = pictures.deal(library, [pack_of(school, 1).pk])
    for narrow in (
        lambda: bulk.apply(library, None, cards, "hide"),
        lambda: bulk.apply(library, None, cards, f"remove {ours.pk}"),
        lambda: actions.set_status(library, None, trips.cards.get(), "retired"),
        lambda: groupings.save(library, trips, min_age=14),
        lambda: pictures.remove(picture),
    ):
        heard.clear()
        with django_capture_on_commit_callbacks(execute=True):
            narrow()
            assert heard == []
        assert heard == [library]
