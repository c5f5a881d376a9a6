"""Several classes one below another in a sheet: finding where each begins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median_low

from django.utils.translation import gettext as _

from content.sheets import Row, normalise_heading
from content.sheets.headings import count_headings

from . import vocabulary
from .class_titles import class_names, is_class_code
from .headed import name_columns
from .names import bare_name, clean, has_marker
from .non_pupils import is_title
from .table import Table, after_gaps

_SAMPLE_ROWS = 200
_NUMBERED_NAME = re.compile(r"\S+ \d+")


@dataclass
class _Block:
    header: Row | None
    titles: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def unstack(table: Table) -> None:
    """Leave only pupils in the table, in its header's columns, and note each one's title."""
    if not table.rows:
        return
    headers = _later_headers(table)
    titles = {*_titles_above(headers, table), *_titles_between(table)}
    blocks = [_Block(table.header, list(table.above))]
    for position, row in enumerate(table.rows):
        if blocks[-1].rows and (position in headers or position in titles):
            blocks.append(_Block(blocks[-1].header))
        if position in headers:
            blocks[-1].header = row
            table.left_out[row.number] = _("This row repeats the headings.")
        elif position in titles:
            blocks[-1].titles.append(row)
            table.left_out[row.number] = _("This looks like a title or a note, not a name.")
        else:
            blocks[-1].rows.append(row)

    lists = []
    for block in blocks:
        if reason := block is not blocks[0] and _reason_to_leave_out(block, table):
            numbers = [row.number for row in block.rows]
            table.left_out |= dict.fromkeys(numbers, reason)
        elif block.rows:
            lists.append(block)
    table.rows = [row for block in lists for row in _realigned(block, table)]
    for block, name in zip(lists, class_names([block.titles for block in lists]), strict=True):
        table.class_of_row |= {row.number: name for row in block.rows if name}


def _keys(row: Row) -> list[str]:
    return [normalise_heading(cell[:200]) for cell in row.cells]


def _later_headers(table: Table) -> set[int]:
    """Positions of the rows that have headings where the pupils have their names."""
    if table.header is None:
        return set()
    header = table.header
    columns = list(name_columns(header)) or [at for at, cell in enumerate(header.cells) if cell]
    own = {index: normalise_heading(header.cell(index)) for index in columns}

    def is_header(row: Row) -> bool:
        keys = {index: normalise_heading(row.cell(index)[:200]) for index in own}
        return keys == own or (
            any(key in vocabulary.SURE_HEADINGS for key in keys.values())
            and all(key in vocabulary.KNOWN_HEADINGS for key in keys.values() if key)
            and count_headings(row.cells, vocabulary.NAME_HEADINGS) > 0
            and count_headings(row.cells, vocabulary.SURE_HEADINGS) > 1
        )

    return {position for position, row in enumerate(table.rows) if is_header(row)}


def _titles_above(headers: set[int], table: Table) -> Iterator[int]:
    """A later header has no more titles than the first, and none of them looks like a pupil."""
    rows, is_wide = table.rows, _usual_width(table.rows) > 1
    names = name_columns(table.header) if table.header else {}
    # The first title may be "4C", with which every pupil's row starts too.
    labels = {row.filled[0] for row in table.above} - {rows[0].filled[0]}
    gaps = after_gaps(rows)
    for header in headers:
        nearest = range(header - 1, max(header - len(table.above), 0) - 1, -1)
        top = min((position for position in nearest if position in gaps), default=header)
        for position in nearest:
            first, *others = rows[position].filled
            has_name = any(rows[position].cell(index) in others for index in names)
            if position in headers or not (
                (not others if is_wide else position >= top)
                or first in labels
                or (not has_name and _is_plainly_a_title(first))
            ):
                break
            yield position


def _titles_between(table: Table) -> list[int]:
    """With no header to mark them, titles are cells that stand alone among the pupils' rows."""
    rows, width = table.rows, _usual_width(table.rows)
    # A cell alone in a column of IDs is a pupil's row that has lost its name.
    coded = {
        index
        for row in rows[:_SAMPLE_ROWS]
        for index, cell in enumerate(row.cells)
        if is_class_code(cell) and len(row.filled) > 1
    }
    lone = {
        at: clean(row.filled[0])
        for at, row in enumerate(rows)
        if len(row.filled) == 1 and not any(is_class_code(row.cell(index)) for index in coded)
    }
    numbered = sum(map(has_marker, lone.values())) * 2 > len(rows)
    plain = {at for at, text in lone.items() if _is_plainly_a_title(text)}
    if len(plain) * 2 > len(rows):  # a list of pseudonyms, such as "P1"
        return []

    def is_unlike_a_pupil(text: str) -> bool:
        if numbered:
            return not has_marker(text)
        name = bare_name(text)
        return width > 1 or " " not in name or bool(_NUMBERED_NAME.fullmatch(name))

    # Any of these may be a pupil with one name, unless each of them heads a group.
    odd = {at for at, text in lone.items() if at not in plain and is_unlike_a_pupil(text)}
    starts = set(range(len(rows))) if width > 2 or numbered else {0, *after_gaps(rows)}
    footer = {at for at in odd if at + 2 >= len(rows)}
    unusual = odd | plain
    heads = {at for at in (odd - footer) & starts if unusual.isdisjoint((at + 1, at + 2))}
    titled_above = bool(table.above) and (
        table.header is None or not is_title(clean(table.above[-1].filled[0]))
    )
    first_is_titled = 0 in heads | plain or titled_above
    if heads == odd - footer and first_is_titled and (heads | plain) - {0}:
        return sorted(plain | heads)
    return sorted(plain)


def _is_plainly_a_title(cell: str) -> bool:
    """The number of "7. Tom Page" is the list's, and does not make a page of him."""
    return is_class_code(clean(cell)) or is_title(bare_name(cell))


def _usual_width(rows: list[Row]) -> int:
    return median_low(len(row.filled) for row in rows[:_SAMPLE_ROWS])


def _reason_to_leave_out(block: _Block, table: Table) -> str | None:
    title = " ".join(block.titles[-1].filled) if block.titles else ""
    if block.header is None or block.header is table.header or table.header is None:
        return None
    if normalise_heading(title) in vocabulary.ADULTS:
        return _("The list marks this person as “%(status)s”.") % {"status": clean(title)}
    if set(name_columns(block.header).values()) != set(name_columns(table.header).values()):
        return _("This row is under other headings (row %(row)d). Import that table by itself.") % {
            "row": block.header.number
        }
    return None


def _realigned(block: _Block, table: Table) -> list[Row]:
    if block.header is None or table.header is None:
        return block.rows
    wanted, found = _keys(table.header), _keys(block.header)
    if wanted == found:
        return block.rows
    index_of = {key: index for index, key in reversed(list(enumerate(found))) if key}
    order = [index_of.get(key) for key in wanted]
    return [Row(row.number, tuple(map(row.cell, order))) for row in block.rows]
