"""Running a few plain statements as cheaply as each database allows."""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2s
from typing import Any
from weakref import WeakKeyDictionary

from django.db import connection

Row = tuple[Any, ...]
Statement = tuple[str, Sequence[Any]]

_prepared: "WeakKeyDictionary[Any, set[str]]" = WeakKeyDictionary()


def run(*statements: Statement) -> list[list[Row]]:
    """Each statement's rows. They run in turn."""
    with connection.cursor() as cursor:
        if statements and cursor.db.vendor == "postgresql":
            return _in_one_round_trip(cursor, statements)
        results = []
        for sql, values in statements:
            cursor.execute(sql, values)
            results.append(cursor.fetchall())
        return results


def _in_one_round_trip(cursor: Any, statements: Sequence[Statement]) -> list[list[Row]]:
    """Prepared once on each connection, because planning these takes longer than running them."""
    known = _prepared.setdefault(cursor.db.connection, set())
    for sql in {sql for sql, _ in statements} - known:
        numbers = tuple(f"${n + 1}" for n in range(sql.count("%s")))
        cursor.execute(f"PREPARE {_name(sql)} AS {sql % numbers}")
        known.add(sql)
    calls = (f"EXECUTE {_name(sql)}({','.join(['%s'] * len(args))})" for sql, args in statements)
    cursor.execute(";".join(calls), [value for _, values in statements for value in values])
    results = []
    for _ in statements:
        results.append(cursor.fetchall() if cursor.rownumber is not None else [])
        cursor.nextset()
    return results


@cache
def _name(sql: str) -> str:
    return f"feelroom_{blake2s(sql.encode(), digest_size=6).hexdigest()}"
