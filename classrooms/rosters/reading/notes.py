"""Collecting what the person importing should know, without a warning for every row."""

from collections import defaultdict

from django.utils.translation import gettext as _

from .roster import SkippedRow

_EXAMPLES_SHOWN = 6


class Notes:
    def __init__(self) -> None:
        self.skipped: list[SkippedRow] = []
        self._rows_by_warning: defaultdict[str, list[str]] = defaultdict(list)

    def skip(self, row: int, reason: str, source: str = "") -> None:
        self.skipped.append(SkippedRow(row, reason, source))

    def warn(self, message: str, *rows: int, source: str = "") -> None:
        """A message given many times is shown once, with the first of its rows."""
        self._rows_by_warning[message] += (f"{source} {row}".strip() for row in rows)

    @property
    def warnings(self) -> list[str]:
        return [
            _("%(warning)s Rows: %(rows)s.") % {"warning": message, "rows": shortlist(rows)}
            if rows
            else message
            for message, rows in self._rows_by_warning.items()
        ]


def shortlist(items: list[str]) -> str:
    distinct = list(dict.fromkeys(items))
    shown = ", ".join(item[:60] for item in distinct[:_EXAMPLES_SHOWN])
    if len(distinct) <= _EXAMPLES_SHOWN:
        return shown
    return _("%(items)s and %(count)d more") % {
        "items": shown,
        "count": len(distinct) - _EXAMPLES_SHOWN,
    }
