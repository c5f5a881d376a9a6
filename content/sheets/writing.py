"""Writing CSV and XLSX row by row, so that no cell can become a formula."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO, Any

import xlsxwriter
from django.utils.translation import gettext as _

from .document import SheetError

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_SHEET_NAME_LENGTH = 31
_NOT_IN_SHEET_NAMES = str.maketrans(dict.fromkeys("[]:*?/\\'", " "))


def escape(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run, or that starts with one."""
    return f"'{text}" if _needs_escape(text) else text


def unescape(text: str) -> str:
    """Undo `escape`. Right for cells from either writer; a typed "'Tis" is left alone."""
    return text[1:] if text.startswith("'") and _needs_escape(text[1:]) else text


def _needs_escape(text: str) -> bool:
    return text.startswith(("'", "\t", "\r")) or text.lstrip().startswith(_FORMULA_STARTS)


def csv_chunks(rows: Rows, *, separator: str = ",") -> Iterator[bytes]:
    """The file piece by piece, as for a streaming response. The mark tells Excel it is UTF-8."""
    yield codecs.BOM_UTF8
    line = io.StringIO()
    # Quoting all text keeps a cell whole in a spreadsheet that also splits at other separators.
    writer = csv.writer(line, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow([escape(cell) if isinstance(cell, str) else cell for cell in row])
        yield line.getvalue().encode()
        line.seek(0)
        line.truncate()


def write_csv(file: IO[bytes], rows: Rows, *, separator: str = ",") -> None:
    file.writelines(csv_chunks(rows, separator=separator))


def write_xlsx(file: IO[bytes], sheets: Mapping[str, Rows], *, widths: Sequence[int] = ()) -> None:
    """Write named sheets in constant memory. The first row of each is its header.

    `widths` are those of the first columns, in characters; other columns fit their heading.
    """
    options = {"constant_memory": True, "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(file, options) as workbook:
        bold = workbook.add_format({"bold": True})
        # Keeps the cell as text even after someone edits it.
        literal = workbook.add_format({"quote_prefix": True})
        for name, rows in zip(_sheet_names(sheets), sheets.values(), strict=True):
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    style = literal if isinstance(cell, str) and _needs_escape(cell) else None
                    if y == 0:
                        style = bold
                        width = widths[x] if x < len(widths) else max(12, len(str(cell)) + 2)
                        sheet.set_column(x, x, width)
                    if _write_cell(sheet, y, x, cell, style):
                        raise SheetError(
                            _("Row %(row)d does not fit in an xlsx file. Export as CSV instead.")
                            % {"row": y + 1}
                        )


def _write_cell(sheet: Any, y: int, x: int, cell: Cell, style: Any) -> int:
    """XlsxWriter's status: not 0 if the cell was cut short or is outside the sheet."""
    if cell is None or cell == "":
        return 0
    if not isinstance(cell, str):
        return int(sheet.write_number(y, x, cell, style))
    if cell.startswith("<r>") and cell.endswith("</r>"):
        # XlsxWriter would take this for its own XML. In pieces, it is escaped like other text.
        return int(sheet.write_rich_string(y, x, cell[0], cell[1], cell[2:]))
    # A string cell needs no apostrophe, unless `unescape` would take away one of its own.
    text = cell if unescape(cell) == cell else escape(cell)
    return int(sheet.write_string(y, x, text, style))


def _sheet_names(wanted: Iterable[str]) -> Iterator[str]:
    """Names that Excel accepts: short, distinct and without its reserved characters."""
    taken: set[str] = set()
    for number, title in enumerate(wanted, start=1):
        stem = " ".join(title.translate(_NOT_IN_SHEET_NAMES).split()) or str(number)
        name, copy = stem[:_SHEET_NAME_LENGTH], 1
        while name.lower() in taken:
            copy += 1
            name = f"{stem[: _SHEET_NAME_LENGTH - 6]} ({copy})"
        taken.add(name.lower())
        yield name
