"""The child process of `workbooks`: a workbook on standard input, its text as JSON on output.

It imports nothing of Django or this project, so that it starts quickly.
"""

import datetime
import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum


def as_text(value: object) -> str:
    match value:
        case str():
            return value.replace("\r\n", "\n").strip()
        case bool():
            return str(value).upper()
        case float():
            # Spreadsheets keep 15 digits, and store the number 7 as 7.0.
            return str(int(value)) if value.is_integer() else f"{value:.15g}"
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case _:
            return str(value)


def read(data: bytes, allowance: dict[str, int]) -> dict[str, object]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    cell_count = characters = 0
    for index, about in enumerate(workbook.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_index(index)
        if sheet.end is None:
            continue
        height, width = sheet.end[0] + 1, sheet.end[1] + 1
        cell_count += height * width
        size = {"rows": height, "columns": width, "cells": cell_count}
        if any(amount > allowance[measure] for measure, amount in size.items()):
            return {"refusal": "size"}
        rows = []
        for number, values in enumerate(sheet.to_python(skip_empty_area=False), start=1):
            cells = [as_text(value) for value in values]
            characters += sum(map(len, cells))
            if characters > allowance["characters"]:
                return {"refusal": "size"}
            if any(cells):
                rows.append((number, cells))
        sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, rows))
    return {"sheets": sheets}


def limit_memory(size: int) -> None:
    """Linux enforces this. Elsewhere the parent's time limit is what stops the child."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def main() -> None:
    allowance = json.loads(sys.argv[1])
    limit_memory(allowance["memory"])
    try:
        answer = read(sys.stdin.buffer.read(), allowance)
    except PasswordError:
        answer = {"refusal": "password"}
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
