"""Add up a file of game records, however an editor or a shell has saved it."""

import json
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from classrooms.reports.measures.rounds import RecordError, sums_of_record
from classrooms.reports.measures.sums import Sums

_BETWEEN_RECORDS = re.compile(r"[\s,\ufeff]*")


def sums_of_file(content: bytes) -> Sums:
    """Read JSON lines, indented records or a JSON array, in UTF-8 or UTF-16."""
    text = _decode(content)
    total = Sums()
    for position, record in _records(text):
        try:
            total += sums_of_record(record)
        except RecordError as error:
            raise _at(text, position, str(error)) from error
    return total


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise RecordError(_("the file is not UTF-8 or UTF-16 text")) from error


def _records(text: str) -> Iterator[tuple[int, object]]:
    """Each record with its position. An array is read item by item, to keep those positions."""
    decoder = json.JSONDecoder()
    position = _skip(text, 0)
    in_array = text.startswith("[", position)
    position += in_array
    while (position := _skip(text, position)) < len(text):
        if in_array and text[position] == "]":
            in_array, position = False, position + 1
            continue
        try:
            record, end = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            cause = _("not valid JSON (%(cause)s)") % {"cause": getattr(error, "msg", error)}
            raise _at(text, position, cause) from error
        yield position, record
        position = end
    if in_array:
        raise _at(text, len(text.rstrip()), _("the list of records is cut short"))


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN_RECORDS.match(text, position)
    return gap.end() if gap else position


def _at(text: str, position: int, cause: str) -> RecordError:
    line = text.count("\n", 0, position) + 1
    return RecordError(_("line %(line)d: %(cause)s") % {"line": line, "cause": cause})
