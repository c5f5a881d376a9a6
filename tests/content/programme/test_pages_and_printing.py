from io import BytesIO

import pytest
from django.utils import translation
from pypdf import PdfReader

from content.programme import catalogue, home_notes, printing
from content.programme.actions import lessons
from content.programme.situations import Situations
from content.programme.versions import PASSAGES, translated, values_of
from tests.content.curation.pages import Person

MIN_POINTS = 8


@pytest.fixture
def reader(school):
    return Person(school, "teacher")


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def change(library, entry, values):
    entry = lessons.locked(library, entry.lesson.pk)
    lessons.edit(library, None, entry, {}, values_of(entry.revision) | values)
    return catalogue.find(library, entry.lesson.pk)


def test_the_programme_shows_one_band_by_unit(reader, entry):
    page = reader.get("programme", band="12-14")
    assert [len(entries) for _unit, entries in page.context["units"]] == [3] * 6
    assert entry.words.title in page.text
    assert entry.words.title not in reader.get("programme", band="nonsense").text
    assert f'href="{reader.url("programme")}" aria-current="true"' in page.text


def test_a_lessons_page_offers_another_for_a_hidden_situation(reader, library, entry):
    hidden = Situations(library).dealt(entry.revision)[0].revision
    library.overrides.create(situation=hidden.situation, hidden=True)
    page = reader.get("lesson", entry.lesson.pk)
    substitute = page.context["situations"][0].substitute
    assert "The school has hidden it" in page.text
    assert reader.url("card", substitute.card.number) in page.text
    [plan] = pages(reader.get("lesson-plan", entry.lesson.pk).content)
    assert substitute.revision.text[:30] in plan
    assert hidden.text[:30] not in plan


def test_every_plan_is_one_legible_page_in_the_longest_language(deck, monkeypatch):
    situations = Situations(deck)
    monkeypatch.setattr(printing, "Situations", lambda *_: situations)
    with translation.override("fr"):
        for entry in catalogue.lessons(deck):
            [page] = PdfReader(BytesIO(printing.plan_pdf(deck, entry, "us-letter"))).pages
            sizes = []
            page.extract_text(
                visitor_text=lambda text, cm, tm, font, size, sizes=sizes: sizes.extend(
                    [abs(size * cm[0] * tm[0])] * len(text.strip())
                )
            )
            assert len(sizes) > sum(map(len, entry.revision.passages_in("fr").values())) * 0.9
            assert sorted(sizes)[len(sizes) // 2] >= MIN_POINTS, entry.lesson.slug


def test_a_plan_of_the_longest_texts_is_still_one_page(library, entry):
    entry = change(library, entry, dict.fromkeys(PASSAGES, "#read() *a*\n" * 60))
    [plan] = pages(printing.plan_pdf(library, entry))
    assert plan.count("#read() *a*") == 60 * len(PASSAGES)


def test_notes_print_four_to_a_page_in_each_language(entry):
    printed = pages(printing.home_notes_pdf(entry.revision, {"en": 3, "es": 2, "fr": 0}))
    english, spanish = (entry.revision.words(code).home[:20] for code in ("en", "es"))
    assert [(page.count(english), page.count(spanish)) for page in printed] == [(3, 1), (0, 1)]


def test_a_note_is_all_in_one_language(library, entry):
    entry = change(library, entry, translated("ur", {"home": "مرحبا"}, entry.revision.passages))
    assert home_notes.home_note(entry.revision, "ur") == home_notes.HomeNote("ur", "", "", "مرحبا")
    with translation.override("es"):
        assert home_notes.home_note(entry.revision, "so").text == entry.revision.words("es").home


def test_the_notes_page_gives_a_pdf_or_says_what_is_missing(reader, entry):
    pk = entry.lesson.pk
    assert "Say how many" in reader.get("lesson-home", pk, paper="a4", in_en=0).text
    assert len(pages(reader.get("lesson-home", pk, paper="a4", in_en=8, in_fr=1).content)) == 3


def test_a_link_fills_in_how_many_notes_and_untranslated_ones_join_the_readers(reader, entry):
    page = reader.get("lesson-home", entry.lesson.pk, in_en=20, in_fr=3, in_cs=2, in_es="many")
    assert page.context["form"].initial == {"in_en": 22, "in_fr": 3}
