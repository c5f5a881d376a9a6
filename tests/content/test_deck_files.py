"""The English deck as it is written in its files, before anything loads it."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

import content
from content.duplicates import Texts
from content.lib.text import fold
from content.wording_checks import MAX_QUESTION, MAX_TEXT, named_feelings

CONTENT = Path(content.__file__).parent
THEME_NUMBERS = {
    "family": range(1, 41),
    "school": range(41, 81),
    "friends": range(81, 121),
    "society": range(121, 157),
}
CATEGORIES = ["health", "parenthood", "digital", "education", "ecology", "together"]
TAGS = {
    "bereavement",
    "separation",
    "illness",
    "money",
    "body",
    "bullying",
    "family-conflict",
    "belief",
}


def read(name, table):
    path = CONTENT / "deck" / "en" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))[table]


THEMES = {theme: read(theme, "card") for theme in THEME_NUMBERS}
CARDS = {card["number"]: card for cards in THEMES.values() for card in cards}
SITUATIONS = {
    (number, position): situation
    for number, card in CARDS.items()
    for position, situation in enumerate(card["situations"], start=1)
}
EMOTIONS = read("emotions", "emotion")
COLLECTIONS = read("collections", "collection")


def wordings(field):
    return {place: situation[field] for place, situation in SITUATIONS.items()}


@pytest.mark.parametrize("theme", THEME_NUMBERS)
def test_each_theme_holds_its_numbers_in_order(theme):
    assert [card["number"] for card in THEMES[theme]] == list(THEME_NUMBERS[theme])


def test_every_card_has_three_complete_situations():
    for number, card in CARDS.items():
        assert set(card) - {"category"} == {"number", "situations"}, number
        fields = [set(situation) for situation in card["situations"]]
        assert fields == [{"text", "question", "tags", "feelings"}] * 3, number


def test_only_society_has_categories_with_six_cards_in_each():
    categories = {number: card["category"] for number, card in CARDS.items() if "category" in card}
    assert list(categories) == list(THEME_NUMBERS["society"])
    assert Counter(categories.values()) == dict.fromkeys(CATEGORIES, 6)


@pytest.mark.parametrize(
    ("field", "limit", "endings"),
    [("text", MAX_TEXT, (".", "”")), ("question", MAX_QUESTION, ("?",))],
)
def test_wording_is_a_tidy_sentence_that_fits(field, limit, endings):
    for place, wording in wordings(field).items():
        assert len(wording) <= limit, place
        assert wording.endswith(endings), place
        assert wording == " ".join(wording.split()), place


def test_tags_are_known_and_all_in_use():
    assert {tag for tags in wordings("tags").values() for tag in tags} == TAGS


def test_every_card_has_an_untagged_pick():
    for number, card in CARDS.items():
        assert any(not situation["tags"] for situation in card["situations"]), number


def test_every_situation_has_a_question_of_its_own():
    counts = Counter(fold(question) for question in wordings("question").values())
    assert [question for question, count in counts.items() if count > 1] == []


def test_no_situation_nearly_duplicates_another():
    texts = wordings("text")
    deck = Texts(texts)
    for place, text in texts.items():
        assert deck.near(text) == [place]


def test_no_situation_names_a_feeling():
    for place, text in wordings("text").items():
        assert named_feelings(text) == [], place


def test_there_are_nine_different_emotions_on_each_back_and_six_more_to_fit():
    decks = Counter((emotion["deck"], "fitted_only" in emotion) for emotion in EMOTIONS)
    assert decks == {
        ("circle", False): 9,
        ("cross", False): 9,
        ("circle", True): 2,
        ("cross", True): 4,
    }
    for field in ("slug", "name", "meaning"):
        assert len({emotion[field] for emotion in EMOTIONS if emotion[field]}) == 24


def test_each_emotion_has_its_own_drawing():
    folder = CONTENT / "static" / "content" / "emotions"
    drawings = {(folder / f"{emotion['slug']}.svg").read_bytes() for emotion in EMOTIONS}
    assert len(drawings) == 24
    assert all(b"<svg" in drawing for drawing in drawings)


def test_there_are_six_different_collections():
    for field in ("slug", "name", "note"):
        assert len({each[field] for each in COLLECTIONS if each[field]}) == len(COLLECTIONS) == 6


@pytest.mark.parametrize("collection", COLLECTIONS, ids=lambda collection: collection["slug"])
def test_a_collection_crosses_themes_and_states_an_age_limit(collection):
    numbers = set(collection["cards"])
    themes = {theme for theme, held in THEME_NUMBERS.items() if numbers.intersection(held)}
    assert set(collection) == {"slug", "name", "note", "cards"}
    assert 8 <= len(numbers) == len(collection["cards"]) <= 16
    assert numbers <= set(CARDS)
    assert len(themes) > 1
    assert ("friends" in themes) == ("12 and over" in collection["note"])


def test_every_situation_has_six_feelings_from_both_decks():
    decks = {emotion["slug"]: emotion["deck"] for emotion in EMOTIONS}
    assert len(SITUATIONS) == 468
    for place, feelings in wordings("feelings").items():
        assert len(feelings) == len(set(feelings)) == 6, place
        assert {decks[slug] for slug in feelings} == {"circle", "cross"}, place
    assert set().union(*wordings("feelings").values()) == set(decks)
