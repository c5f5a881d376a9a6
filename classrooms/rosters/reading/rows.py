"""Reading the pupils out of a table whose columns have their roles."""

import re
from collections.abc import Iterator

import regex
from django.utils.translation import gettext as _

from content.sheets import Row

from . import vocabulary
from .layout import NameOrder, Options, Role
from .names import bare_name, clean, clean_id, has_comma, order_shown_by, split_name, without_part
from .non_pupils import is_title, reason_to_skip, reason_too_long
from .notes import Notes
from .roster import ListedPupil
from .strays import without_strays
from .table import Table

_FAMILY_FIRST_LANGUAGES = frozenset({"hu", "ja", "ko", "vi", "zh"})
_FAMILY_FIRST_SCRIPT = regex.compile(r"[\p{Han}\p{Hangul}]")
_BETWEEN_CLASSES = re.compile(r"[|;$]")
_BETWEEN_LISTED_CLASSES = re.compile(r"[|;$,]")


class RowReader:
    def __init__(self, table: Table, options: Options, notes: Notes, source: str = "") -> None:
        self.table, self.options, self.notes, self.source = table, options, notes, source
        self.column = {role: index for index, role in table.roles.items()}
        self.status_columns = table.indexes(Role.STATUS)
        self.class_columns = {
            index: _BETWEEN_LISTED_CLASSES
            if table.key(index) in vocabulary.SEVERAL_CLASSES
            else _BETWEEN_CLASSES
            for index in table.indexes(Role.CLASS)
        }
        self.has_emails = any("@" in cell for row in table.rows[:10] for cell in row.cells)
        whole_names = [bare_name(name) for name in table.values(self.column.get(Role.FULL))]
        divisible = [name for name in whole_names if " " in name or "," in name]
        self.mostly_commas = sum(map(has_comma, divisible)) * 2 > len(divisible)
        if Role.FULL in self.column:
            table.name_order = options.name_order or self._name_order(divisible)

    def pupils(self) -> list[ListedPupil]:
        self._report_rows_above()
        for number, reason in self.table.left_out.items():
            self.notes.skip(number, reason, self.source)
        if self.table.class_of_row and not self.class_columns:
            self.notes.warn(_("Each class is named by the title above it. Check the classes."))
        return without_strays(list(self._named_rows()), self.notes)

    def _named_rows(self) -> Iterator[tuple[Row, ListedPupil]]:
        started = False
        for row in self.table.rows:
            given, family = self._names(row)
            external_id = clean_id(row.cell(self.column.get(Role.ID)))
            pupil = ListedPupil(
                given or family,
                family if given else "",
                external_id or "",
                self._classes(row),
                row.number,
                self.source,
            )
            reason = self._reason_to_skip(row, pupil)
            if not reason and not started and not given and self._is_gradebook_row(row, pupil):
                reason = _("This row has no given name or e-mail address, unlike the pupils'.")
            if reason:
                self.notes.skip(row.number, reason, self.source)
                continue
            started = True
            if not given:
                self._warn(_("Where there is only a family name, it is the whole name."), row)
            if external_id is None:
                self._warn(_("IDs that a spreadsheet has rounded (1.2E+11) were left out."), row)
            yield row, pupil

    def _name_order(self, names: list[str]) -> NameOrder:
        key = self.table.key(self.column[Role.FULL])
        shown = order_shown_by(names)
        stated = None
        if key in vocabulary.GIVEN_FIRST:
            stated = NameOrder.GIVEN_FIRST
        elif key in vocabulary.FAMILY_FIRST:
            stated = NameOrder.FAMILY_FIRST
        if shown and stated and shown != stated:
            self.notes.warn(_("The heading and the names disagree. Check the name order."))
        if order := shown or stated:
            return order
        undivided = " ".join(name for name in names if "," not in name)
        if undivided and (
            key in vocabulary.EITHER_ORDER
            or undivided.isupper()
            or self.options.language[:2] in _FAMILY_FIRST_LANGUAGES
            or _FAMILY_FIRST_SCRIPT.search(undivided)
        ):
            self.notes.warn(_("The given name was taken to come first. Check the name order."))
        return NameOrder.GIVEN_FIRST

    def _text(self, row: Row, role: Role) -> str:
        cell = row.cell(self.column.get(role))
        return bare_name(cell) if cell else ""

    def _names(self, row: Row) -> tuple[str, str]:
        given, family = self._text(row, Role.GIVEN), self._text(row, Role.FAMILY)
        if (whole := self._text(row, Role.FULL)) and not (given and family):
            given, family = self._divide(whole, given, family)
        parts = (self._text(row, Role.PREFIX), family, self._text(row, Role.SECOND_FAMILY))
        family = self._text(row, Role.PREFERRED_FAMILY) or " ".join(filter(None, parts))
        if preferred := self._text(row, Role.PREFERRED_GIVEN):
            # Some systems put the whole name under "Preferred name".
            given = without_part(preferred, family) or preferred
        return given, family

    def _divide(self, whole: str, given: str, family: str) -> tuple[str, str]:
        if (rest := without_part(whole, given or family)) is not None:
            return given or rest, family or rest
        order = self.table.name_order or NameOrder.GIVEN_FIRST
        # The list's order is that of most of its names. The odd one out speaks for itself.
        if has_comma(whole) != self.mostly_commas:
            order = order_shown_by([whole]) or NameOrder.GIVEN_FIRST
        halves = split_name(whole, order, self.options.language)
        return given or halves[0], family or halves[1]

    def _classes(self, row: Row) -> tuple[str, ...]:
        if not self.class_columns and row.number in self.table.class_of_row:
            return (self.table.class_of_row[row.number],)
        names = (
            clean(name)
            for index, between in self.class_columns.items()
            for name in between.split(row.cell(index))
        )
        year = clean(row.cell(self.column.get(Role.YEAR)))
        return tuple(dict.fromkeys(f"{year} {name}".lstrip() for name in names if name))

    def _reason_to_skip(self, row: Row, pupil: ListedPupil) -> str | None:
        name_cells = [
            text
            for role in vocabulary.GIVING_ROLES | vocabulary.FAMILY_ROLES
            if (text := self._text(row, role))
        ]
        in_one_cell = sum(any(map(str.isalpha, text)) for text in name_cells) == 1
        return reason_to_skip(
            name_cells[0] if len(name_cells) == 1 else pupil.name,
            in_one_cell=in_one_cell,
            statuses=[clean(row.cell(index)) for index in self.status_columns],
        ) or reason_too_long(pupil.given, pupil.family, pupil.external_id, *pupil.classes)

    def _is_gradebook_row(self, row: Row, pupil: ListedPupil) -> bool:
        """Google Classroom's "Date" and "Points" rows, in any language."""
        return self.has_emails and not pupil.external_id and "@" not in "".join(row.cells)

    def _report_rows_above(self) -> None:
        """Titles above a header go unmentioned, but not a row that could be a pupil."""
        header = self.table.header
        for row in self.table.above:
            if header is None:
                reason = _("This looks like a title or a note, not a name.")
            elif len(row.filled) >= len(header.filled) and not is_title(clean(row.filled[0])):
                reason = _("This row is above the headings.")
            else:
                continue
            self.notes.skip(row.number, reason, self.source)

    def _warn(self, message: str, row: Row) -> None:
        self.notes.warn(message, row.number, source=self.source)
