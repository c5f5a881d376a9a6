import json
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from content.curation import catalogue
from content.curation.actions import cards as curation
from content.curation.actions.revisions import Words
from content.exchange.reading import read_lines
from content.exchange.writing import write_cards
from content.lib.errors import NotPossible
from content.lib.sheets import SheetError
from content.models import Card, Change, Situation, Tag, Theme
from tests import factories
from tests.content.exchange.files import as_csv, preview, take_in

HEAD = ("number", "position", "theme", "text", "question", "tags")
AWKWARD = [
    "=1+1",
    "'=already quoted",
    '-"a", b; c\td',
    "<b>bold</b> &amp; {{ x }}",
    "two\nlines",
    "הכיתה יוצאת לטיול",
    "@home _x000D_ 🙂",
]


@pytest.fixture
def library(school):
    return school.library


def wording(library, number, position=1):
    [entry] = [each for each in catalogue.entries(library) if each.card.number == number]
    return entry.lines[position - 1].revision


def own_card(library, *texts, **details):
    words = [Words(text, text, ("money", "body")) for text in texts]
    theme = Theme.objects.get(slug="school")
    return curation.create_card(library, None, **{"theme": theme, **details}, situations=words)


@pytest.mark.parametrize("file_format", ["csv", "xlsx", "json"])
def test_an_export_changes_nothing_at_home_and_copies_the_cards_elsewhere(library, file_format):
    for start in range(0, len(AWKWARD), 3):
        own_card(library, *AWKWARD[start : start + 3], status="published", min_age=11)
    curation.set_hidden(library, None, Card.objects.get(number=2), [2])
    file = write_cards(library, file_format)

    assert preview(library, file).notable == []

    other = factories.school("Other").library
    take_in(other, file)
    assert write_cards(other, "json") == write_cards(library, "json")


sentences = st.text(
    st.sampled_from("=+-@'\",;\t\n <>\\_") | st.characters(categories=["L", "N", "P", "Zs"]),
    min_size=1,
    max_size=20,
).filter(lambda text: text == text.strip())


@settings(max_examples=4, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(sentences, sentences), min_size=15, max_size=15))
def test_any_text_comes_back_as_it_was(deck, pairs):
    library = factories.school().library
    theme = Theme.objects.get(slug="school")
    for start in range(0, len(pairs), 3):
        words = [Words(*pair, tuple(Tag.values[:start])) for pair in pairs[start : start + 3]]
        curation.create_card(library, None, theme=theme, situations=words)
    for file_format in ("csv", "json"):
        own = read_lines(write_cards(library, file_format))[-len(pairs) :]
        assert [(line.cells["text"], line.cells["question"]) for line in own] == pairs


def test_a_school_rewords_a_built_in_card_for_itself_alone(deck, library, teacher):
    before = wording(deck, 41, 2)
    take_in(library, as_csv(("card", "position", "text"), (41, 2, "The bell rings.")), teacher)

    after = wording(library, 41, 2)
    assert (after.text, after.question, after.author) == (
        "The bell rings.",
        before.question,
        teacher,
    )
    assert wording(deck, 41, 2) == wording(factories.school("Other").library, 41, 2) == before


def test_a_row_in_another_language_edits_the_translation(library):
    english = wording(library, 1).text
    file = as_csv(("number", "position", "language", "text"), (1, 1, "Français", "Il neige."))
    take_in(library, file)
    revision = wording(library, 1)
    assert (revision.text, revision.in_language("fr").text) == (english, "Il neige.")


@pytest.mark.parametrize("language", ["fr", "cs"])
def test_typing_over_an_export_translates_that_row_alone(library, language):
    library.languages.create(code="cs", name="Čeština")
    own_card(library, "It snows.", "It rains.")
    file = write_cards(library, "csv", language)
    assert preview(library, file).notable == []

    plan = take_in(library, file.replace(b"It snows.", b"Translated."))
    assert [(step.number, step.position) for step in plan.notable] == [(1001, 1)]
    revision = wording(library, 1001)
    assert (revision.text, revision.in_language(language).text) == ("It snows.", "Translated.")


def test_a_french_export_without_its_language_column_leaves_the_english_alone(library):
    first = wording(library, 1)
    rows = [(1, 1, "Il neige."), (1, 2, wording(library, 1, 2).in_language("fr").text)]
    take_in(library, as_csv(("number", "position", "text"), *rows))
    assert wording(library, 1).text == first.text
    assert wording(library, 1).in_language("fr").text == "Il neige."


def test_rows_with_no_number_become_drafts_once(library):
    rows = [("At School", f"Moment {n}.", "Why?") for n in range(4)] + [("family", "Tea.", "Why?")]
    file = as_csv(("Theme", "Situation", "Question"), *rows)
    take_in(library, file)
    cards = Card.objects.filter(library=library)
    assert [(c.number, c.theme.slug, c.status, c.situations.count()) for c in cards] == [
        (1001, "school", "draft", 3),
        (1002, "school", "draft", 1),
        (1003, "family", "draft", 1),
    ]
    assert preview(library, file).notable == []


def test_one_row_may_speak_for_its_card(library):
    card = own_card(library, "One.", "Two.")
    head = ("number", "position", "theme", "category", "age", "status", "text")
    first = ("1,001", 1, "society", "Digital World", "10.0", "Published", "One.")
    take_in(library, as_csv(head, first, ("", 2, *[""] * 4, "Two."), ("", 3, *[""] * 4, "New.")))
    card.refresh_from_db()
    assert (card.category.slug, card.min_age, card.status) == ("digital", 10, "published")
    assert wording(library, 1001, 3).text == "New."


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("x", 1, "school", "A.", "", "")], "“x” is not a whole number"),
        ([(41, 4, "school", "A.", "", "")], "from 1 to 3"),
        ([(41, "", "school", "A.", "", "")], "position"),
        ([(300, 1, "school", "A.", "", "")], "There is no card 300"),
        ([(41, 1, "family", "A.", "", "")], "built in"),
        ([(41, 1, "school", "", "Why?", "")], "cannot be empty"),
        ([(41, 1, "school", "A" * 501, "", "")], "too many"),
        ([(41, 1, "school", "Caf\ufffd", "", "")], "unreadable"),
        ([(41, 1, "school", "#NAME?", "", "")], "for a formula"),
        ([(41, 1, "school", "A.", "", "spiders")], "“spiders” is not known"),
        ([("", 1, "space", "A.", "", "")], "family, school, friends, society"),
        ([("", 1, "", "A.", "", "")], "needs a theme"),
        ([(1500, 2, "school", "A.", "", "")], "no situation 1"),
        ([(41, 1, "", "A.", "", ""), (41, 1, "", "B.", "", "")], "Row 3 is about the same"),
        ([(1500, 1, "school", "A.", "", ""), (1500, 2, "family", "B.", "", "")], "row 3 says"),
    ],
)
def test_one_bad_row_is_named_and_nothing_is_imported(library, rows, cause):
    file = as_csv(HEAD, (1, 1, "family", "A good change.", "Why?", ""), *rows)
    with pytest.raises(NotPossible, match=f"Row {2 + len(rows)}: .*{cause}"):
        take_in(library, file)
    assert not Change.objects.filter(library=library).exists()


def test_another_schools_theme_is_unknown(library):
    other = factories.school("Other").library
    Theme.objects.create(library=other, slug="trips", name="Trips")
    file = as_csv(("theme", "text"), ("Trips", "The coach is late."))
    assert preview(library, file).counts["refused"] == 1
    assert preview(other, file).counts["added"] == 1


ROW = ("41", "1", "school", "You’re at the café, alone; it rains.", "Why?", "money, body")
AS_JSON = json.dumps([{"situations": [dict(zip(HEAD, ROW, strict=True))]}])


@pytest.mark.parametrize(
    "file",
    [
        as_csv(HEAD, ROW, delimiter=";").decode().encode("cp1252"),
        as_csv(HEAD, ROW, delimiter="\t").decode().encode("utf-16"),
        as_csv([f" {each.upper()} " for each in HEAD[::-1]], ROW[::-1]),
        as_csv(["Our cards"], [], HEAD, [""] * 6, ROW, HEAD),
        as_csv(("Carte", "Position", "Thème", "Texte", "Question", "Étiquettes"), ROW),
        as_csv((*HEAD, "my notes"), (*ROW[:5], "Body; Money", "ask Sam")),
        unicodedata.normalize("NFD", as_csv(HEAD, ROW).decode()).encode(),
        f"```json\n{AS_JSON}\n```".encode(),
    ],
    ids=["windows", "utf-16", "order", "title", "french", "notes", "mac-accents", "fenced-json"],
)
def test_other_ways_of_saving_give_the_same_result(library, file):
    [step] = preview(library, file).steps
    assert (step.number, step.position) == (41, 1)
    kept = step.existing.revision.feelings
    assert step.words == Words(ROW[3], "Why?", ("body", "money"), feelings=kept)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"name,class\nAda,5B", "No column is headed"),
        (b"number,text\n", "no situations"),
        (b"text,situation\na,b", "mean the same"),
        (b"number,text\n1,You run, and fall", "Row 2 has more cells"),
        (b'[{"number": 1,]', "line 1"),
        (b'{"number": 1}', "list of cards"),
        (b'[{"number": 1}]', "Item 1"),
        (json.dumps([{"situations": [{"text": ["a"]}]}]).encode(), "single value"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(file, cause):
    with pytest.raises(SheetError, match=cause):
        read_lines(file)


def test_weak_wording_is_warned_of_but_imported(library):
    plan = take_in(library, as_csv(("theme", "text"), ("school", "You are sad.")))
    assert "sad" in plan.steps[0].warnings[0]
    assert Situation.objects.filter(current__text="You are sad.").exists()
