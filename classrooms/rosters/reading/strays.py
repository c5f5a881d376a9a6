"""Telling a title or a footer in unknown words from a pupil, by how it differs from the rest.

The preview can leave a row out but cannot put one back, so a row that may be a pupil is kept.
"""

import re

from django.utils.translation import gettext as _

from content.sheets import Row

from .names import is_particle
from .notes import Notes
from .roster import ListedPupil
from .table import after_gaps

_FEWEST_ROWS = 3
_LONGEST_FOOTER = 3
_SIGNS_OF_A_NOTE = 3
_NUMBER_OR_DATE = re.compile(r"\d[\d./)-]*(?= |$)")
_DIGITS = re.compile(r"\d+")


def without_strays(listed: list[tuple[Row, ListedPupil]], notes: Notes) -> list[ListedPupil]:
    if len(listed) < _FEWEST_ROWS:
        return [pupil for _row, pupil in listed]
    rows, names = [row for row, _pupil in listed], [pupil.name for _row, pupil in listed]
    lower_case = [_lower_case_words(name) for name in names]
    gaps = after_gaps(rows)
    edges = {0, len(rows) - 1, *gaps}

    unlike = _few([len(row.filled) == 1 for row in rows])
    apart = _set_apart(gaps, len(rows))
    prose = _few(list(map(bool, lower_case))) & (edges | unlike | apart)
    prose |= {at for at, count in enumerate(lower_case) if count >= _SIGNS_OF_A_NOTE}
    one_word = _few([" " not in name for name in names])
    doubtful = unlike | apart | prose | (one_word if one_word & edges else set())
    if forms := _forms(rows):
        # Where pupils have a number or a date, having one settles it.
        bare = {at for at, row in enumerate(rows) if not _has_any(row, forms)}
        unlike |= bare
        doubtful = (doubtful | edges) & unlike

    pupils = []
    for position, (row, pupil) in enumerate(listed):
        signs = lower_case[position] + (position in unlike) + (position in apart)
        is_alone = position in unlike or len(row.filled) == 1
        if position in doubtful and position in prose and is_alone and signs >= _SIGNS_OF_A_NOTE:
            reason = _("This looks like a title or a note, not a name.")
            notes.skip(row.number, reason, pupil.source)
            continue
        if position in doubtful:
            message = _("Some rows are unlike the others. Leave out any that is a title or a note.")
            notes.warn(message, row.number, source=pupil.source)
        pupils.append(pupil)
    return pupils


def _few(marks: list[bool]) -> set[int]:
    """The positions that are marked, if they are the exception."""
    positions = {position for position, is_marked in enumerate(marks) if is_marked}
    return positions if len(positions) * 3 <= len(marks) else set()


def _set_apart(gaps: set[int], count: int) -> set[int]:
    """The first row or the last few, beyond the only empty rows in the list."""
    foot = count - min(_LONGEST_FOOTER, count // 3)
    if any(1 < position < foot for position in gaps):
        return set()
    start = min((position for position in gaps if position >= foot), default=count)
    return {*range(start, count), *([0] if 1 in gaps else [])}


def _forms(rows: list[Row]) -> dict[int, str]:
    """By column, the form of number or date that every row has, but for those at either end."""
    body = rows[1 : max(_FEWEST_ROWS, len(rows) - _LONGEST_FOOTER)]
    forms = {index: _form(cell) for index, cell in enumerate(body[0].cells)}
    return {
        index: form
        for index, form in forms.items()
        if form and all(_form(row.cell(index)) == form for row in body)
    }


def _has_any(row: Row, forms: dict[int, str]) -> bool:
    return any(_form(row.cell(index)) == form for index, form in forms.items())


def _form(cell: str) -> str:
    """Such as "0/0/0" for a date, and "0." for "7. Una Ray"."""
    found = _NUMBER_OR_DATE.match(cell)
    return _DIGITS.sub("0", found[0]) if found else ""


def _lower_case_words(name: str) -> int:
    """Of a name that is written as a sentence is. One all in lower case is only hurried."""
    words = name.split() if name[:1].isupper() else []
    return sum(word.islower() and len(word) > 1 and not is_particle(word) for word in words)
