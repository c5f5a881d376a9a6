"""The phrases as a spreadsheet of two columns, for a translator who has no account."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO

from django.conf import settings
from django.utils.translation import gettext, gettext_noop

from content.lib import sheets
from content.lib.fields import clean_name
from content.lib.languages import speaking
from content.lib.text import fold
from content.phrases.originals import problem_with

HEADINGS = (gettext_noop("English"), gettext_noop("Translation"))


@dataclass
class Reading:
    translations: dict[str, str] = field(default_factory=dict)  # by their English
    problems: list[str] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)  # rows whose English is no phrase of ours


def as_xlsx(name: str, originals: Collection[str], known: Mapping[str, str]) -> bytes:
    file, rows = BytesIO(), [(english, known.get(english, "")) for english in originals]
    sheets.write_xlsx(file, {name: [list(map(gettext, HEADINGS)), *rows]}, widths=(70, 70))
    return file.getvalue()


def read(data: bytes, originals: Collection[str]) -> Reading:
    """Raises SheetError. A row with no translation is passed over."""
    phrases = {fold(each): each for each in originals} | {each: each for each in originals}
    found = Reading()
    for number, typed, translation in _rows(data):
        if (english := phrases.get(typed) or phrases.get(fold(typed))) is None:
            found.unknown.append(number)
            continue
        problem = problem_with(translation, english)
        if found.translations.setdefault(english, translation) != translation:
            problem = gettext("An earlier row translates the same English differently.")
        if problem:
            line = gettext("Row %(row)s: %(problem)s")
            found.problems.append(line % {"row": number, "problem": problem})
    return found


def _rows(data: bytes) -> Iterator[tuple[int, str, str]]:
    columns = _columns_by_heading()
    for sheet in sheets.read_sheets(data, headings=columns).sheets:
        if (top := sheets.find_header(sheet.rows, columns)) is None:
            continue
        kinds = [columns.get(sheets.normalise_heading(cell)) for cell in sheet.rows[top].cells]
        if all(kinds.count(heading) == 1 for heading in HEADINGS):
            for row in sheet.rows[top + 1 :]:
                english, text = (sheets.unescape(row.cell(kinds.index(each))) for each in HEADINGS)
                if text := clean_name(text):
                    yield row.number, english, text
            return
    message = gettext("It needs one column headed “%(english)s” and one headed “%(translation)s”.")
    english, translation = map(gettext, HEADINGS)
    raise sheets.SheetError(message % {"english": english, "translation": translation})


def _columns_by_heading() -> dict[str, str]:
    """In every staff language, since a colleague may have downloaded the file."""
    found: dict[str, str] = {}
    for code, _name in settings.STAFF_LANGUAGES:
        with speaking(code):
            found |= {sheets.normalise_heading(gettext(each)): each for each in HEADINGS}
    return found
