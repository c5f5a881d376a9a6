"""A file undoes nothing that was done since its export, and keeps languages apart."""

import pytest

from content.curation.actions import cards as curation
from content.curation.actions.revisions import Words
from content.exchange.writing import write_cards
from content.lib.errors import NotPossible
from content.models import Card, Revision, Theme
from tests import factories
from tests.content.curation.pages import situation
from tests.content.exchange.files import as_csv, preview, take_in
from tests.content.exchange.test_card_import import own_card, wording

FRENCH = "Tu trouves une tortue dans la cour de ton école."
CZECH = "Najdeš želvu ve školní šatně."


@pytest.fixture
def library(school):
    return school.library


@pytest.mark.parametrize(("file_format", "language"), [("csv", ""), ("csv", "fr"), ("json", "fr")])
def test_an_older_export_undoes_nothing(library, file_format, language):
    card = own_card(library, "It snows.", "It rains.", "Emma sings.", status="published")
    file = write_cards(library, file_format, language)
    curation.reword(library, None, situation(1001), Words("It hails.", "Why?", ("illness",)))
    curation.translate(library, None, situation(1001, 2), Words("Il pleut.", "Et ?", (), "fr"))
    Revision.objects.filter(text="Emma sings.").update(text="… sings.", question="… sings.")
    curation.reword(library, None, situation(41), Words("Gentler.", "Why?"))
    curation.translate(library, None, situation(42), Words("Corrigé.", "Et ?", (), "fr"))
    curation.set_hidden(library, None, situation(43).card, [1])
    curation.set_status(library, None, card, "retired")
    family = Theme.objects.get(slug="family")
    curation.set_details(library, None, card, theme=family, category=None, min_age=12)

    plan = preview(library, file)
    assert plan.notable == []
    assert {41, 1001} <= {step.number for step in plan.held_back}


def test_an_older_export_still_brings_its_own_edits(library):
    own_card(library, "It snows.")
    file = write_cards(library, "csv").replace(b'.","It snows."', b'.","What now?"')
    curation.reword(library, None, situation(1001), Words("It hails.", "It snows."))
    take_in(library, file)
    assert Words.of(wording(library, 1001)) == Words("It hails.", "What now?")


def test_new_cards_imported_again_after_a_rewording_are_not_doubled(library):
    file = as_csv(("theme", "text"), ("school", "You miss the bus."))
    take_in(library, file)
    curation.reword(library, None, situation(1001), Words("You catch the bus.", ""))
    assert preview(library, file).notable == []


def test_writing_no_releases_a_hidden_situation(library):
    curation.set_hidden(library, None, situation(41).card, [1])
    row = (41, 1, wording(library, 41).text, "no")
    take_in(library, as_csv(("number", "position", "text", "hidden"), row))
    assert curation.hidden_positions(library, situation(41).card) == []


@pytest.mark.parametrize(("language", "text"), [("fr", FRENCH), ("fr", "Zut."), ("cs", CZECH)])
def test_a_new_row_takes_the_language_of_its_sheet(library, language, text):
    library.languages.create(code="cs", name="Čeština")
    take_in(library, write_cards(library, "csv", language) + f",,school,,,{text}\r\n".encode())
    assert wording(library, 1001).language == language


def test_an_untranslated_card_copied_in_a_french_export_stays_english(library):
    own_card(library, "You find your friend alone in the playground.")
    other = factories.school("Other").library
    take_in(other, write_cards(library, "csv", "fr"))
    assert wording(other, 1001).language == "en"


def test_a_french_sheet_with_no_language_column_leaves_the_english_alone(library):
    english = wording(library, 41).text
    rows = [(41, 1, "", FRENCH), ("", "", "school", "Ton ami ne veut plus jouer avec toi.")]
    take_in(library, as_csv(("number", "position", "theme", "text"), *rows))
    revision = wording(library, 41)
    assert (revision.text, revision.in_language("fr").text) == (english, FRENCH)
    assert wording(library, 1001).language == "fr"


def test_a_language_that_the_cards_do_not_show_is_asked_for(library):
    library.languages.create(code="cs", name="Čeština")
    english, file = wording(library, 41).text, as_csv(("card", "position", "text"), (41, 1, CZECH))
    with pytest.raises(NotPossible, match="language is not clear"):
        take_in(library, file)
    take_in(library, file, language="cs")
    revision = wording(library, 41)
    assert (revision.text, revision.in_language("cs").text) == (english, CZECH)


def test_a_theme_spelt_in_several_ways_makes_one_card(library):
    rows = zip(("SCHOOL", "school", "At School"), ("You run.", "You sit.", "You win."), strict=True)
    take_in(library, as_csv(("theme", "text"), *rows))
    assert Card.objects.get(library=library).situations.count() == 3
