"""Loading a revised deck around what curators have done."""

import shutil

import pytest
from django.apps import apps

from content.deck.actions.loading import load_deck
from content.deck.files import ROOT, DeckFiles
from content.models import Card, Collection, Theme
from tests import factories
from tests.content.curation.pages import pupils_read, situation


@pytest.fixture
def upgrade(tmp_path):
    """Loads the deck with some of its text replaced: (file, old, new)."""

    def load(*edits):
        root = shutil.copytree(ROOT, tmp_path / "deck", dirs_exist_ok=True)
        for name, old, new in edits:
            text = (root / name).read_text("utf-8")
            assert old in text
            (root / name).write_text(text.replace(old, new, 1), "utf-8")
        load_deck(DeckFiles(root))

    return load


def revised(number, new, language="en"):
    return f"{language}/school.toml", situation(number).shipped.in_language(language).text, new


def everything():
    models = apps.get_app_config("content").get_models(include_auto_created=True)
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def test_loading_again_changes_nothing_even_after_edits(curator, operator):
    curator.open("card-translate", 41, "fr")(s1_text="À nous.")
    operator.open("card", 42)(s1_text="Edited.", status="retired", min_age=10)
    before = everything()
    load_deck()
    assert everything() == before


def test_six_collections_come_with_notes_in_three_languages(deck):
    assert Collection.objects.count() == 6
    for collection in Collection.objects.all():
        assert len({collection.local("note", code) for code in ("en", "fr", "es")}) == 3
        assert len({card.theme_id for card in collection.cards.all()}) > 1


def test_an_upgrade_reaches_only_what_nobody_edited(curator, operator, outsider, upgrade):
    curator.open("card", 41)(s1_text="The school’s.")
    operator.open("card", 42)(s1_text="The operator’s.")
    curator.open("card", 43)(s1_hidden="on")
    upgrade(*(revised(number, f"New {number}.") for number in (41, 42, 43, 44)))

    def read(person):
        return [pupils_read(person.library, number) for number in (41, 42, 43, 44)]

    assert read(curator) == ["The school’s.", "The operator’s.", None, "New 44."]
    assert read(outsider) == ["New 41.", "The operator’s.", "New 43.", "New 44."]
    assert "Revised by an upgrade" in curator.get("card", 44).text


def test_corrected_translations_survive_an_upgrade(curator, operator, outsider, upgrade):
    curator.open("card-translate", 41, "fr")(s1_text="À nous.")
    operator.open("card-translate", 42, "fr")(s1_text="À tous.")
    curator.open("card-translate", 43, "fr")(s1_text="Encore à nous.")
    upgrade(
        revised(41, "Nouveau.", "fr"),
        revised(41, "Nuevo.", "es"),
        revised(42, "Nouveau.", "fr"),
        revised(43, "New."),
    )
    assert pupils_read(outsider.library, 41, "fr") == "Nouveau."
    assert pupils_read(curator.library, 41, "fr") == "À nous."
    assert pupils_read(curator.library, 41, "es") == "Nuevo."
    assert pupils_read(curator.library, 42, "fr") == "À tous."
    # The English changed, so the school's French is kept, but flagged until someone looks.
    assert pupils_read(curator.library, 43) == "New."
    assert curator.finds(language="fr", translated="outdated") == [43]
    assert "Encore à nous." in curator.get("card-translate", 43, "fr").text


def test_the_operators_groupings_survive_an_upgrade(operator, upgrade):
    weeks = Collection.objects.get(slug="first-weeks")
    operator.open("theme", factories.theme("school"))(name="In class")
    operator.post("many-cards", card=41, order=f"remove {weeks.pk}")
    operator.post("many-cards", card=41, order="retired")
    upgrade(
        ("en/themes.toml", '"At School"', '"School days"'),
        ("en/collections.toml", "First weeks of term", "New term"),
        ("en/collections.toml", "[22, 41,", "[23, 41,"),
    )
    weeks.refresh_from_db()
    assert Theme.objects.get(slug="school").name == "In class"
    assert Card.objects.get(number=41).status == "retired"
    assert weeks.name == "New term"
    assert [card.number for card in weeks.cards.filter(number__lte=41)] == [23]


def test_a_newly_shipped_language_arrives_around_a_schools_own_work(curator, outsider, tmp_path):
    curator.open("card-languages")(name="Deutsch", code="de")
    curator.open("card-translate", 41, "de")(s1_text="Unsere.", s1_question="Und nun?")
    theme = Theme.objects.get(slug="school")
    theme.translations["fr"] = {"name": "Au collège"}
    theme.save()
    root = shutil.copytree(ROOT, tmp_path / "deck")
    shutil.copytree(root / "es", root / "de")
    load_deck(DeckFiles(root))

    assert pupils_read(curator.library, 41, "de") == "Unsere."
    for library, number in (curator.library, 42), (outsider.library, 41):
        assert pupils_read(library, number, "de") == pupils_read(library, number, "es")
    theme.refresh_from_db()
    assert theme.local("name", "de") == theme.local("name", "es")
    assert theme.local("name", "fr") == "Au collège"
