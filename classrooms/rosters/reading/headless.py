"""Giving columns their roles in a list that has no header, such as a pasted one."""

import re
from itertools import takewhile

from django.utils.translation import gettext as _

from content.sheets import Row, normalise_heading

from . import vocabulary
from .class_titles import is_class_code
from .layout import NameOrder, Role
from .names import bare_name, clean, has_marker, order_shown_by
from .non_pupils import is_title
from .notes import Notes
from .table import Table

_SAMPLE_ROWS = 200
_NUMBER_OR_DATE = re.compile(r"\d[\d./-]*")
_NOT_NAMES = frozenset(
    {"m", "f", "w", "x", "y", "n", "male", "female", "boy", "girl", "yes", "no", "true", "false"}
)


def leading_titles(rows: list[Row]) -> list[Row]:
    """The rows before the first pupil."""
    numbered = sum(has_marker(clean(row.filled[0])) for row in rows[:_SAMPLE_ROWS])
    is_numbered = numbered > 1 and numbered * 2 > len(rows[:_SAMPLE_ROWS])

    # One cell, then a gap, above a list that otherwise has several columns.
    if len(rows) > 1 and len(rows[0].filled) == 1 and rows[1].number > rows[0].number + 1:
        below = rows[1:_SAMPLE_ROWS]
        if all(len(row.filled) > 1 for row in below):
            return [rows[0], *leading_titles(rows[1:])]

    if _has_unknown_headings(rows[:_SAMPLE_ROWS]):
        return rows[:1]

    # Where most rows start with a class or a date, a first cell like that makes no title.
    wide = [row for row in rows[:_SAMPLE_ROWS] if len(row.filled) > 1]
    if sum(is_title(clean(row.filled[0])) for row in wide) * 2 > len(rows[:_SAMPLE_ROWS]):
        return list(takewhile(lambda row: len(row.filled) == 1, rows))

    def precedes_pupils(row: Row) -> bool:
        first = clean(row.filled[0])
        if is_numbered:
            return not has_marker(first)
        is_heading = normalise_heading(first) in vocabulary.SURE_HEADINGS
        return is_title(first) or (is_heading and len(row.filled) == 1)

    return list(takewhile(precedes_pupils, rows))


def _has_unknown_headings(rows: list[Row]) -> bool:
    """A first row of words, one of which stands over a column of numbers or dates."""
    first, *below = rows
    if len(below) < 2 or len(first.filled) < 2 or any(map(str.isdigit, "".join(first.cells))):
        return False
    return any(
        clean(cell) and all(_NUMBER_OR_DATE.fullmatch(row.cell(index)) for row in below)
        for index, cell in enumerate(first.cells)
    )


def roles_from_content(table: Table, order: NameOrder | None, notes: Notes) -> dict[int, Role]:
    """Empty unless one column, or one pair of columns, plainly holds the names."""
    sample = table.rows[:_SAMPLE_ROWS]
    used = [index for index in range(table.width) if any(row.cell(index) for row in sample)]
    names = [index for index in used if _holds_names(sample, index, digits=False)]
    names = names or [index for index in used if _holds_names(sample, index, digits=True)]
    if len(used) > len(names) > 0:
        notes.warn(_("The list has no headings, so only its names were read. Check the columns."))
    if len(names) == 1:
        return {names[0]: Role.FULL}
    if len(names) != 2 or _two_whole_names(sample, names):
        return {}
    first, second = names
    shown = order_shown_by(f"{bare_name(row.cell(first))} {row.cell(second)}" for row in sample)
    if not order and not shown:
        notes.warn(
            _(
                "No headings were recognised, so the first row was read as a pupil, and the "
                "given names were taken to come first. Check both."
            )
        )
    table.name_order = order or shown or NameOrder.GIVEN_FIRST
    if table.name_order == NameOrder.FAMILY_FIRST:
        first, second = second, first
    return {first: Role.GIVEN, second: Role.FAMILY}


def _holds_names(rows: list[Row], index: int, *, digits: bool) -> bool:
    cells = [row.cell(index) for row in rows if row.cell(index)]
    return sum(_could_be_name(bare_name(cell), digits=digits) for cell in cells) * 2 > len(cells)


def _could_be_name(text: str, *, digits: bool) -> bool:
    letters = sum(map(str.isalpha, text))
    if text.lower() in _NOT_NAMES or any(mark in text for mark in "|{}=\t"):
        return False
    if any(map(str.isdigit, text)):
        return digits and letters > 2 and not is_title(text)
    return letters > 0


def _two_whole_names(rows: list[Row], indexes: list[int]) -> bool:
    """As in a column of pupils beside a column of parents."""
    names = (bare_name(row.cell(i)) for row in rows for i in indexes if row.cell(i))
    return all(" " in name or is_class_code(name) for name in names)
