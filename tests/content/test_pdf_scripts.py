"""PDFs print every major script on a server that has no fonts of its own."""

import io
from functools import cache, partial

import pytest
import typst
from pypdf import PdfReader

from content.lib import pdf

# By the font that must draw them.
NAMES = {
    "SourceSansPro": ["Nguyễn Thị Phượng", "Łucja Żółć", "Ελένη", "Ґанна Їжак", "Şükrü Ağa"],
    "NotoSansArabic": ["نور الهدى", "عائشہ ٹوانہ بھٹی", "پریسا ژاله", "ځلاند"],
    "NotoSansHebrew": ["שָׂרָה כהן"],
    "NotoSansCJKjp": ["张晓梦", "陳美麗", "佐藤さくら", "김서연"],
    "NotoSansDevanagari": ["लक्ष्मी त्रिपाठी"],
    "NotoSansBengali": ["শ্রেয়া চক্রবর্তী"],
    "NotoSansGurmukhi": ["ਹਰਪ੍ਰੀਤ"],
    "NotoSansGujarati": ["પ્રિયા"],
    "NotoSansTamil": ["கௌசல்யா"],
    "NotoSansTelugu": ["శ్రీలక్ష్మి"],
    "NotoSansMalayalam": ["ലക്ഷ്മി"],
    "NotoSansSinhala": ["නිර්මලා"],
    "NotoSansThai": ["น้ำทิพย์"],
    "NotoSansKhmer": ["សុភ័ក្ត្រ"],
    "NotoSansMyanmar": ["သီရိ"],
    "NotoSansEthiopic": ["ሰላማዊት"],
    "NotoSansArmenian": ["Անահիտ"],
    "NotoSansGeorgian": ["ნინო"],
}


@pytest.fixture(autouse=True)
def _bare_server(monkeypatch):
    """An archival PDF is refused if a letter has no glyph, where a plain one would print a box."""
    monkeypatch.setattr(typst, "Fonts", partial(typst.Fonts, include_system_fonts=False))
    monkeypatch.setattr(typst, "compile", partial(typst.compile, pdf_standards="a-2b"))
    monkeypatch.setattr(pdf, "_fonts", cache(pdf._fonts.__wrapped__))


def record_of(names):
    request = {"facts": [(name, name) for name in names], "lines": []}  # in bold, and plain
    data = {"title": "Record", "school": "", "made": "", "headings": [], "requests": [request]}
    return PdfReader(io.BytesIO(pdf.render_pdf("talk_requests.typ", data)))


def test_a_name_in_any_major_script_has_all_its_letters():
    pages = record_of(name for names in NAMES.values() for name in names).pages
    fonts = [each for page in pages for each in page["/Resources"]["/Font"].values()]
    families = {each["/BaseFont"].split("+")[1].split("-")[0] for each in fonts}
    assert families == set(NAMES)


def test_a_missing_letter_would_be_noticed():
    with pytest.raises(typst.TypstError, match="could not be displayed"):
        record_of(["བཀྲ་ཤིས"])


@pytest.mark.parametrize(
    ("language", "word", "is_rtl"), [("ar", "مرحبا", True), ("en", "Hi", False)]
)
def test_a_note_for_families_begins_where_its_language_does(language, word, is_rtl):
    note = {"language": language, "rtl": is_rtl, "heading": word, "title": word, "text": word}
    data = {"paper": "a4", "title": "Notes", "cut": "", "notes": [note]}
    [page], starts = PdfReader(io.BytesIO(pdf.render_pdf("home_notes.typ", data))).pages, []

    def note_start(operator, _operands, placed, line):
        if operator in (b"Tj", b"TJ"):
            starts.append(placed[4] + line[4])

    page.extract_text(visitor_operand_before=note_start)
    middle_of_the_note = page.mediabox.width / 4
    assert len(starts) >= 3
    assert {each > middle_of_the_note for each in starts} == {is_rtl}
