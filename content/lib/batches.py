"""Saving many rows of several models at once, with the SQL made before any lock is taken.

`bulk_create` spends ten times as long in Python as in the database, all of it inside the
transaction, and a row cannot point to another until that one is saved.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)

MAX_PARAMETERS = 999  # in one statement


class Batch:
    """Call `save` for each row, then `prepare`, and then `write` in a transaction.

    No `save` method runs and no signal is sent. A changed row that has been deleted would come
    back, so the writer must know that none has.
    """

    def __init__(self) -> None:
        self._db = connections[DEFAULT_DB_ALIAS]
        self._new: dict[type[Model], dict[int, Model]] = defaultdict(dict)
        self._changed: dict[type[Model], dict[int, Model]] = defaultdict(dict)
        self._fields: dict[type[Model], set[str]] = defaultdict(set)
        self._statements: list[tuple[str, list[Any]]] | None = None

    def __bool__(self) -> bool:
        return bool(self._new or self._changed)

    def save(self, row: Row, *fields: str) -> Row:
        """A new row may point to other new rows. Of a stored one, only `fields` are written."""
        if row.pk is None:
            self._new[type(row)][id(row)] = row
        else:
            self._changed[type(row)][row.pk] = row
            self._fields[type(row)].update(fields)
        return row

    def save_all(self, rows: Iterable[Model], *fields: str) -> None:
        for row in rows:
            self.save(row, *fields)

    def prepare(self) -> None:
        """Gives ids to the new rows that others could point to, and makes the statements."""
        for model, rows in self._new.items():
            if relations_to(model):
                for row, pk in zip(rows.values(), self._reserve(model, len(rows)), strict=True):
                    row.pk, row._state.adding, row._state.db = pk, False, self._db.alias
        self._statements = []
        for model, rows in self._changed.items():
            self._statements += self._inserts(model, [*rows.values()], self._fields[model])
        for model, rows in self._new.items():
            self._statements += self._inserts(model, [*rows.values()])

    def write(self) -> None:
        if self._statements is None:
            self.prepare()
        with self._db.cursor() as cursor:
            for sql, values in self._statements or ():
                cursor.execute(sql, values)

    def _reserve(self, model: type[Model], count: int) -> Sequence[int]:
        table = model._meta.db_table
        with transaction.atomic(savepoint=False), self._db.cursor() as cursor:
            if self._db.vendor == "postgresql":
                sql = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
                cursor.execute(sql, [table, count])
                return [pk for (pk,) in cursor.fetchall()]
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
            [last] = cursor.fetchone()
            if last is None:
                sql = "INSERT INTO sqlite_sequence (seq, name) VALUES (%s, %s)"
            else:
                sql = "UPDATE sqlite_sequence SET seq = %s WHERE name = %s"
            first = (last or 0) + 1
            cursor.execute(sql, [first + count - 1, table])
            return range(first, first + count)

    def _inserts(
        self, model: type[Model], rows: list[Model], changed: Iterable[str] = ()
    ) -> Iterator[tuple[str, list[Any]]]:
        """With `changed` they are upserts, since an UPDATE's CASE for each row is slow."""
        meta, quoted = model._meta, self._db.ops.quote_name
        fields = [each for each in meta.concrete_fields if rows[0].pk or not each.primary_key]
        columns = ", ".join(quoted(each.column or "") for each in fields)
        updated = [quoted(each.column or "") for each in fields if each.name in changed]
        upsert = ", ".join(f"{column} = excluded.{column}" for column in updated)
        tail = f" ON CONFLICT (id) DO UPDATE SET {upsert}" if upsert else ""
        size, marks = MAX_PARAMETERS // len(fields), f"({', '.join(['%s'] * len(fields))})"
        for start in range(0, len(rows), size):
            some = rows[start : start + size]
            yield (
                f"INSERT INTO {quoted(meta.db_table)} ({columns}) "
                f"VALUES {', '.join([marks] * len(some))}{tail}",
                [self._value(row, field, not upsert) for row in some for field in fields],
            )

    def _value(self, row: Model, field: "Field[Any, Any]", is_new: bool) -> Any:
        if field.is_relation and (other := row._state.fields_cache.get(field.name)):
            setattr(row, field.name, other)  # it may have had no id when it was assigned
        return field.get_db_prep_save(field.pre_save(row, is_new), self._db)


def relations_to(model: type[Model]) -> list[Any]:
    """The foreign keys that point to a model, with those that have no name on its side."""
    fields = model._meta.get_fields(include_hidden=True)
    return [
        each
        for each in fields
        if each.auto_created and not each.concrete and (each.one_to_many or each.one_to_one)
    ]
