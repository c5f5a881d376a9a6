"""Each of the pupils' languages has all of the deck that a pupil sees."""

import pytest
from django.conf import settings

from content.deck.actions.loading import by_place
from content.deck.files import ORIGINAL, DeckFiles
from content.lib.text import fold
from content.wording_checks import MAX_QUESTION, MAX_TEXT, named_feelings
from games import wordfilter

FILES = DeckFiles()
LABELS = [
    ("themes.toml", "theme", {"name"}),
    ("themes.toml", "category", {"name"}),
    ("emotions.toml", "emotion", {"name", "meaning"}),
    ("ideas.toml", "idea", {"clue", "words"}),
    ("pictures/pack.toml", "pack", {"name"}),
    ("pictures/*.toml", "picture", {"description"}),
]
COLLECTIONS = ("collections.toml", "collection", {"name", "note"})  # which only staff see

pytestmark = pytest.mark.parametrize(
    "language", [code for code, _ in settings.LANGUAGES if code != ORIGINAL], ids="in_{}".format
)


@pytest.mark.parametrize(("field", "limit"), [("text", MAX_TEXT), ("question", MAX_QUESTION)])
def test_every_situation_has_words_of_its_own_that_fit(language, field, limit):
    originals, translated = by_place(FILES.cards()), by_place(FILES.cards(language))
    assert translated.keys() == originals.keys()
    words = {row[field] for row in translated.values()}
    assert len(words) == len(originals)
    assert not words & {row[field] for row in originals.values()}
    assert [each for each in words if not 0 < len(each) <= limit] == []


def test_no_situation_names_a_feeling(language):
    texts = [row["text"] for row in by_place(FILES.cards(language)).values()]
    assert [text for text in texts if named_feelings(text, language)] == []


def test_the_name_of_a_feeling_is_recognised(language):
    [sadness] = (
        row for row in FILES.rows("emotions.toml", "emotion", language) if row["slug"] == "sadness"
    )
    assert named_feelings(sadness["name"], language), "add its words to feeling_words.txt"


def test_no_two_feelings_share_a_name(language):
    names = {fold(row["name"]) for row in FILES.rows("emotions.toml", "emotion", language)}
    assert len(names) == len(FILES.rows("emotions.toml", "emotion"))


def test_the_word_filter_has_a_list_that_spares_every_languages_feelings_and_clues(language):
    assert wordfilter.read_list(language)
    innocent = [row["name"] for row in FILES.rows("emotions.toml", "emotion", language)]
    innocent += [row["clue"] for row in FILES.rows("ideas.toml", "idea", language)]
    assert [text for text in innocent if not wordfilter.is_clean(text)] == []


def test_the_letter_to_families_has_every_paragraph_and_blank(language):
    def shape(code):
        paragraphs = (FILES.root / code / "letter.txt").read_text("utf-8").strip().split("\n\n")
        return [(each.count("**"), each.count("["), each.count("]")) for each in paragraphs]

    assert shape(language) == shape(ORIGINAL)


def test_every_name_and_description_is_translated(language):
    is_for_staff = language in dict(settings.STAFF_LANGUAGES)
    for pattern, kind, fields in [*LABELS, COLLECTIONS] if is_for_staff else LABELS:
        rows = FILES.labelled(pattern, kind)
        assert rows
        for row in rows:
            translation = row["translations"].get(language, {})
            assert {field for field, words in translation.items() if words} >= fields, row["slug"]
