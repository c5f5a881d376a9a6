"""Runs plain SQL. On PostgreSQL it is prepared, and several statements share a round trip."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from hashlib import blake2s
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

M = TypeVar("M", bound=Model)
Row = dict[str, Any]  # by column name
Statement = tuple[str, Sequence[Any]]

_prepared: "WeakKeyDictionary[Any, set[str]]" = WeakKeyDictionary()  # for each connection


def run(*statements: Statement) -> list[list[Row]]:
    """Runs the statements in turn, and returns the rows of each."""
    results, connection = [], connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        if statements and connection.vendor == "postgresql":
            # Set behind a pooler, which would hand what we prepared to someone else.
            is_pooled = connection.settings_dict.get("DISABLE_SERVER_SIDE_CURSORS")
            known = _prepared.setdefault(connection.connection, set())
            calls = [sql if is_pooled else _prepare(cursor, sql, known) for sql, _ in statements]
            cursor.execute(";".join(calls), [each for _, values in statements for each in values])
            for _ in statements:
                results.append(_rows(cursor.cursor))
                cursor.nextset()
        else:
            for sql, values in statements:
                cursor.execute(sql, values)
                results.append(_rows(cursor.cursor))
    return results


def instance(model: type[M], row: Row) -> M:
    """From the columns that are named for its fields. It reads any other when asked for it."""
    names = [field.attname for field in model._meta.concrete_fields if field.attname in row]
    values = (row[name] for name in names)  # SQLite's times are in UTC, but do not say so
    aware = [each.replace(tzinfo=UTC) if isinstance(each, datetime) else each for each in values]
    return model.from_db(DEFAULT_DB_ALIAS, names, aware)


def moment(when: datetime) -> Any:
    """A time, as a statement's value."""
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(when)


def among(sql: str, values: Sequence[Any], ids: Collection[int]) -> Statement:
    """Fills in a last condition, "column {among}". The ids are one value, however many."""
    if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        return sql.format(among="= ANY(%s)"), [*values, list(ids)]
    return sql.format(among="IN (SELECT value FROM json_each(%s))"), [*values, str(list(ids))]


@contextmanager
def without_waiting() -> Iterator[None]:
    """A transaction that raises OperationalError, and does not wait, if a lock is taken."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '1ms'")
            yield
        return
    [[usual], _] = run(("PRAGMA busy_timeout", []), ("PRAGMA busy_timeout = 0", []))
    try:
        with transaction.atomic():
            yield
    finally:
        run((f"PRAGMA busy_timeout = {usual['timeout']}", []))


def _rows(cursor: Any) -> list[Row]:
    """`cursor` is the driver's own, since Django's wrapper slows each of these calls."""
    if not (columns := cursor.description):
        return []
    names = [column[0] for column in columns]
    return [dict(zip(names, row, strict=False)) for row in cursor.fetchall()]


def _prepare(cursor: Any, sql: str, known: set[str]) -> str:
    """Returns the call of a prepared statement. Planning these takes longer than running them."""
    name, count = _name(sql), sql.count("%s")
    if name not in known:
        numbers = tuple(f"${n + 1}" for n in range(count))
        cursor.execute(f"PREPARE {name} AS {sql % numbers}")
        known.add(name)
    return f"EXECUTE {name}({','.join(['%s'] * count)})"


@cache
def _name(sql: str) -> str:
    return f"feelroom_{blake2s(sql.encode(), digest_size=6).hexdigest()}"
