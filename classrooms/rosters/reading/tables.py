"""Choosing the sheets to read, and laying each one out as a table."""

import re

from django.utils.translation import gettext as _

from content.sheets import Document, Sheet, normalise_heading

from . import vocabulary
from .headed import header_position, roles_from_headings
from .headless import leading_titles, roles_from_content
from .layout import Options, Role, RosterError
from .notes import Notes, shortlist
from .stacks import unstack
from .table import REPEATABLE_ROLES, Table

_UNNAMED_SHEET = re.compile(r"(sheet|feuil|feuille|tabelle|hoja|blad|foglio|folha|ark|лист)\d*")


def choose_tables(document: Document, options: Options, notes: Notes) -> list[Table]:
    """The chosen sheet; else every visible one with a header of names; else the first."""
    if options.sheet:
        chosen = [sheet for sheet in document.sheets if sheet.name == options.sheet]
        if not chosen:
            raise RosterError(
                _("There is no sheet called “%(name)s” with anything in it.")
                % {"name": options.sheet}
            )
        return [_lay_out(chosen[0], options, notes)]
    if len(document.sheets) == 1:
        return [_lay_out(document.sheets[0], options, notes)]

    visible = [sheet for sheet in document.sheets if not sheet.hidden] or document.sheets
    lists = [sheet for sheet in visible if _lists_pupils(sheet)] or visible[:1]
    first = _lay_out(lists[0], options, notes)
    tables = [first]
    for sheet in lists[1:]:
        # Corrections were made while looking at the first sheet, so they suit only its like.
        alike = _headings(sheet) == _headings(lists[0])
        tables.append(_lay_out(sheet, options if alike else Options(), notes))
    read = {table.name for table in tables}
    if unread := [sheet.name for sheet in document.sheets if sheet.name not in read]:
        notes.warn(_("These sheets were not read: %(names)s.") % {"names": shortlist(unread)})
    if len(tables) > 1:
        notes.warn(
            _("Several sheets were read: %(names)s. Choose one to read only that.")
            % {"names": shortlist([table.name for table in tables])}
        )
    return tables


def class_named_by(table: Table) -> str:
    """In a workbook with a sheet for each class, the name of the sheet."""
    return "" if _UNNAMED_SHEET.fullmatch(normalise_heading(table.name)) else table.name.strip()


def refusal_for(table: Table) -> str | None:
    """Why no pupils can be read with these roles."""
    for role in set(table.roles.values()) - REPEATABLE_ROLES:
        if len(indexes := sorted(table.indexes(role))) > 1:
            return _(
                "Columns %(first)d and %(second)d both hold “%(role)s”. Choose the pupil's one."
            ) % {"first": indexes[0] + 1, "second": indexes[1] + 1, "role": role.label}
    if not table.rows:
        return _("The list has a title or headings, but no pupils below them.")
    filled = {role for index, role in table.roles.items() if table.values(index, 1)}
    if filled & vocabulary.GIVING_ROLES:
        return None
    if filled & vocabulary.FAMILY_ROLES:
        return _("The list has family names but no given names. Choose the column that has them.")
    if table.header:
        return _(
            "No column of pupils' names was found (the headings are: %(headings)s). "
            "Choose the columns, or head them “First name” and “Last name”."
        ) % {"headings": shortlist(table.header.filled)}
    return _(
        "The list has no known headings, and it is not clear where the pupils' names are. "
        "Choose the columns, or put one pupil's name on each line."
    )


def _headings(sheet: Sheet) -> list[str]:
    position = header_position(sheet.rows)
    return [] if position is None else list(map(normalise_heading, sheet.rows[position].cells))


def _lists_pupils(sheet: Sheet) -> bool:
    if normalise_heading(sheet.name) in vocabulary.ADULTS:
        return False
    return not refusal_for(table := _lay_out(sheet, Options(), Notes())) and bool(table.header)


def _lay_out(sheet: Sheet, options: Options, notes: Notes) -> Table:
    rows = sheet.rows
    position = _chosen_header(sheet, options.header_row)
    if position is None:
        titles = leading_titles(rows)
        table = Table(sheet.name, None, rows[len(titles) :], titles)
        unstack(table)
        # Once the user has set the columns, doubts about the guess are beside the point.
        doubts = Notes() if options.columns else notes
        detected = roles_from_content(table, options.name_order, doubts)
    else:
        table = Table(sheet.name, rows[position], rows[position + 1 :], rows[:position])
        unstack(table)
        detected = roles_from_headings(table)

    width = table.width
    if missing := [index for index in options.columns if not 0 <= index < width]:
        raise RosterError(_("The list has no column %(number)d.") % {"number": missing[0] + 1})
    displaced = set(options.columns.values())
    roles = {index: role for index, role in detected.items() if role not in displaced}
    roles |= options.columns
    table.roles = {index: Role(role) for index, role in roles.items() if role != Role.IGNORE}
    return table


def _chosen_header(sheet: Sheet, number: int | None) -> int | None:
    if number is None:
        return header_position(sheet.rows)
    position = next((i for i, row in enumerate(sheet.rows) if row.number == number), None)
    if number and position is None:
        raise RosterError(
            _("Row %(row)d is empty, so it cannot hold the headings.") % {"row": number}
        )
    return position
