"""Deleting any number of rows a few at a time, so that no transaction is long.

What points to a row goes before it. So whenever this is cut short, running it again finds the rest.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import CASCADE, SET_NULL, Model, QuerySet

from classrooms.models import Pupil, ReportPiece
from content.lib.batches import relations_to
from content.lib.transactions import then_pause
from content.models import Picture
from games.models import Room, Table

MAX_ROWS = 200
# These are large, or take a query or a file each. A room is fewer so that progress shows.
MAX_ROWS_OF: dict[type[Model], int] = {Room: 50, Table: 10, Pupil: 10, Picture: 10, ReportPiece: 1}


def delete(rows: QuerySet[Any], deleted: Callable[[int], None] = lambda count: None) -> None:
    """`deleted` is told how many of `rows` each step took."""
    while ids := _some(rows):
        empty(rows.model, ids)
        with then_pause():
            rows.model._base_manager.filter(pk__in=ids).delete()
        deleted(len(ids))


def empty(model: type[Model], ids: list[int]) -> None:
    """Delete all that would go with these rows, but for the other halves of one-to-one links."""
    for relation in relations_to(model):
        name = relation.field.name
        rows = relation.related_model._base_manager.filter(**{f"{name}__in": ids})
        if relation.on_delete is SET_NULL:
            update(rows, **{name: None})
        elif relation.on_delete is CASCADE and relation.one_to_one:
            # It stays to the last, since it may be how the caller finds these rows.
            empty(rows.model, list(rows.values_list("pk", flat=True)))
        elif relation.on_delete is CASCADE:
            delete(rows)


def update(rows: QuerySet[Any], **values: object) -> None:
    """A row that has `values` must no longer be one of `rows`."""
    while ids := _some(rows):
        with then_pause():
            rows.model._base_manager.filter(pk__in=ids).update(**values)


def _some(rows: QuerySet[Any]) -> list[int]:
    limit = MAX_ROWS_OF.get(rows.model, MAX_ROWS)
    return list(rows.order_by().values_list("pk", flat=True)[:limit])
