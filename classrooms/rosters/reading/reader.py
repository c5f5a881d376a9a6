"""From an upload or pasted text to a roster."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from content.sheets import NO_SEPARATOR, Document, Kind, SheetError, read_sheets
from content.sheets.reading import kind_of

from . import vocabulary
from .doubts import check_classes, check_names, check_table
from .headed import header_position
from .headless import leading_titles
from .layout import Layout, Options, Role, RosterError
from .notes import Notes
from .oneroster import read_oneroster
from .repeats import merge_repeats
from .roster import ListedPupil, Roster
from .rows import RowReader
from .table import Table
from .tables import choose_tables, class_named_by, refusal_for


def read_roster(data: bytes | str, options: Options | None = None) -> Roster:
    """Read a file's bytes, or pasted text. Every refusal is a RosterError."""
    options = options or Options()
    try:
        if kind_of(data) is Kind.ZIP and isinstance(data, bytes):
            return read_oneroster(data, options)
        return _read_list(data, options)
    except RosterError:
        raise
    except SheetError as error:
        raise RosterError(str(error)) from None


def _read_list(data: bytes | str, options: Options) -> Roster:
    notes = Notes()
    document = _open(data, options, notes)
    tables = choose_tables(document, options, notes)
    for table in tables:
        if refusal := refusal_for(table):
            raise RosterError(refusal, _layout(document, [table]))
        try:
            check_table(table, document, notes)
        except RosterError as error:
            error.layout = _layout(document, [table])
            raise
    pupils = merge_repeats(_listed_pupils(tables, options, notes), notes)
    layout = _layout(document, tables)
    if not pupils:
        last = notes.skipped[-1]
        raise RosterError(
            _("No pupils' names were found. Row %(row)d: %(reason)s")
            % {"row": last.row, "reason": last.reason},
            layout,
        )
    check_names(pupils, document.encoding if document.encoding_guessed else None, notes)
    check_classes(pupils, notes)
    sheets = {table.name: position for position, table in enumerate(tables)}
    skipped = sorted(notes.skipped, key=lambda row: (sheets.get(row.source, 0), row.row))
    return Roster(pupils, skipped, notes.warnings, layout)


def _open(data: bytes | str, options: Options, notes: Notes) -> Document:
    def read(separator: str | None) -> Document:
        return read_sheets(
            data,
            language=options.language,
            encoding=options.encoding,
            separator=separator,
            headings=vocabulary.KNOWN_HEADINGS,
        )

    document = read(options.separator)
    if options.separator is not None or document.separator != ",":
        return document
    rows = document.sheets[0].rows
    position = header_position(rows)
    if position is not None and len(rows[position].cells) > 1:
        return document

    # Typed as "Lee, Ann": the comma is part of the name. A spreadsheet puts no space after it.
    rows = rows[len(leading_titles(rows)) :]
    split = {row.number for row in rows if len(row.filled) > 1}
    if not split or any(len(row.filled) > 2 or _has_data(row.filled[1:]) for row in rows):
        return document
    lines = read(NO_SEPARATOR)
    if not all(", " in row.cell(0) for row in lines.sheets[0].rows if row.number in split):
        return document
    if not options.name_order:
        notes.warn(_("Names with a comma were read as “Family, Given”. Check the name order."))
    return lines


def _has_data(cells: list[str]) -> bool:
    return any(character.isdigit() or character == "@" for cell in cells for character in cell)


def _listed_pupils(tables: list[Table], options: Options, notes: Notes) -> Iterator[ListedPupil]:
    several = len(tables) > 1
    for table in tables:
        pupils = RowReader(table, options, notes, table.name if several else "").pupils()
        if several and table.index(Role.CLASS) is None and (name := class_named_by(table)):
            pupils = [replace(pupil, classes=pupil.classes or (name,)) for pupil in pupils]
        yield from pupils


def _layout(document: Document, tables: list[Table]) -> Layout:
    first = tables[0]
    return Layout(
        kind=document.kind,
        encoding=document.encoding,
        encoding_guessed=document.encoding_guessed,
        separator=document.separator,
        name_order=first.name_order,
        header_row=first.header.number if first.header else 0,
        columns=first.describe(),
        sheets=tuple(sheet.name for sheet in document.sheets if sheet.name),
    )
