"""The tables of a web page, which is what many school systems export under the name ".xls"."""

import html
import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from . import limits
from .archives import damaged
from .document import Row, Sheet, SheetError

# Not html.parser: on unclosed markup it can take quadratic time. This never looks back.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(?P<unseen>script|style|title)\b.*?(?:</(?P=unseen)[^<>]*+>|\Z)"
    r"|<(?P<tag>[/!?]?[a-z\[][\w:]*+)(?P<attributes>[^<>]*+)>",
    re.IGNORECASE | re.DOTALL,
)
_SPAN = re.compile(r"""\b(col|row)span\s*+=\s*+["']?([0-9]{1,9})""", re.IGNORECASE)
_BREAKS = frozenset({"br", "p", "div", "li"})


@dataclass
class _Table:
    """A merged cell has its text in its first place only, as in a workbook."""

    rows: list[Row] = field(default_factory=list)
    number: int = 0
    cells: list[list[str]] = field(default_factory=list)
    text: list[str] | None = None  # of the cell that is open
    merged_until: dict[int, int] = field(default_factory=dict)  # a row number, by column

    def start_row(self) -> None:
        self.end_row()
        self.number += 1

    def start_cell(self, attributes: str) -> int:
        """Returns the number of places that the row has gained."""
        self.number, before = max(1, self.number), len(self.cells)
        while self.merged_until.get(len(self.cells), 0) >= self.number:
            self.cells.append([])
        spans = {axis.lower(): max(1, int(size)) for axis, size in _SPAN.findall(attributes)}
        first, width = len(self.cells), spans.get("col", 1)
        limits.check_size(columns=first + width)
        for column in range(first, first + width):
            self.cells.append([])
            self.merged_until[column] = self.number + spans.get("row", 1) - 1
        self.text = self.cells[first]
        return len(self.cells) - before

    def end_row(self) -> None:
        cells = tuple(_plain("".join(pieces)) if pieces else "" for pieces in self.cells)
        if any(cells):
            self.rows.append(Row(self.number, cells))
        self.cells, self.text = [], None


def read_tables(page: str) -> list[Sheet]:
    """Each table that holds anything is a sheet. One inside another is a sheet of its own."""
    if page.count("<") > limits.MAX_PAGE_TAGS:
        raise _too_large()
    tables: list[_Table] = []
    unclosed: list[_Table] = []
    position = rows = cells = 0
    for markup in _MARKUP.finditer(page):
        tag, table = (markup["tag"] or "").lower(), unclosed[-1] if unclosed else None
        if table and table.text is not None:
            table.text.append(page[position : markup.start()] + " " * (tag in _BREAKS))
        position = markup.end()
        if tag == "table":
            tables.append(_Table())
            unclosed.append(tables[-1])
            if len(tables) > limits.MAX_PAGE_TABLES:
                raise _too_large()
        elif table is None:
            continue
        elif tag == "/table":
            unclosed.pop().end_row()
        elif tag == "tr":
            table.start_row()
            limits.check_size(rows=(rows := rows + 1))
        elif tag in ("td", "th"):
            limits.check_size(cells=(cells := cells + table.start_cell(markup["attributes"])))
        elif tag in ("/td", "/th"):
            table.text = None
    if unclosed:  # the download was cut short, and rows are missing
        raise damaged()
    filled = [table.rows for table in tables if table.rows]
    return [Sheet(f"Sheet{number}", rows) for number, rows in enumerate(filled, start=1)]


def _plain(text: str) -> str:
    try:
        return " ".join(html.unescape(text).split())
    except ValueError:  # a character's number with thousands of digits
        raise damaged() from None


def _too_large() -> SheetError:
    return SheetError(
        _("The web page is too large to read. Open it in a spreadsheet and save it as CSV.")
    )
