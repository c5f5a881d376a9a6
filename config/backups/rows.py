"""A table as lines of JSON that mean the same on SQLite and on PostgreSQL.

Django's own serialisers cut timestamps to milliseconds, and look models up in today's code.
"""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import BinaryField, Field, JSONField, Model


def fields_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    """By column."""
    stored = [field for field in model._meta.local_fields if not field.generated]
    return {field.column: field for field in stored if field.column}


def _batch_size(model: type[Model]) -> int:
    holds_files = any(isinstance(field, BinaryField) for field in model._meta.local_fields)
    return 4 if holds_files else 500


def dump(model: type[Model]) -> Iterator[bytes]:
    names = [field.attname for field in fields_of(model).values()]
    rows = model._base_manager.order_by("pk").values_list(*names)
    encoder = json.JSONEncoder(default=_as_text, separators=(",", ":"))
    for row in rows.iterator(_batch_size(model)):
        yield encoder.encode(row).encode() + b"\n"


def _as_text(value: object) -> str:
    """What a field's `to_python` reads back with nothing lost."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def load(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> None:
    """In plain SQL, because saving a model would stamp its `auto_now` fields afresh."""
    database = connections[DEFAULT_DB_ALIAS]  # the proxy is too slow to ask for every value
    by_column, quote = fields_of(model), database.ops.quote_name
    fields = [by_column[column] for column in columns]

    def stored(field: "Field[Any, Any]", value: object) -> Any:
        if value is None and isinstance(field, JSONField) and not field.null:
            return field.get_db_prep_value(None, database)  # JSON's null, not SQL's
        return field.get_db_prep_save(None if value is None else field.to_python(value), database)

    rows = (
        [stored(field, value) for field, value in zip(fields, json.loads(line), strict=True)]
        for line in lines
    )
    table, names = quote(model._meta.db_table), ", ".join(map(quote, columns))
    insert = f"INSERT INTO {table} ({names}) VALUES ({', '.join(['%s'] * len(columns))})"
    with database.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")  # whatever a data migration has put there
        while batch := list(islice(rows, _batch_size(model))):
            cursor.executemany(insert, batch)


def last_id(model: type[Model]) -> int:
    if not (field := model._meta.auto_field):
        return 0
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [connection.ops.quote_name(table), field.column])
        return cursor.fetchone()[0] or 0


def continue_ids(model: type[Model], last: int) -> None:
    """Links and the audit log still hold the ids of deleted rows, so none is given out again."""
    if not (field := model._meta.auto_field):
        return
    last = max(last, model._base_manager.order_by("-pk").values_list("pk", flat=True).first() or 0)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        elif last:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [connection.ops.quote_name(table), field.column, last])
