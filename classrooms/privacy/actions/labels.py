"""A pupil's full name in what a school has called its themes, collections and pictures."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from classrooms.models import School
from classrooms.privacy.names import Search, struck
from content.models import Category, Collection, Pack, Picture, Statement, Theme

Struck = tuple[QuerySet[Any], dict[str, Any]]  # a row, and its fields without the name


def _labelled(school: School) -> list[tuple[QuerySet[Any], tuple[str, ...]]]:
    library = school.library_id
    return [
        (Theme.objects.filter(library=library), ("name", "translations")),
        (Category.objects.filter(library=library), ("name", "translations")),
        (Pack.objects.filter(library=library), ("name", "translations")),
        (Collection.objects.filter(library=library), ("name", "note", "translations")),
        (Picture.objects.filter(pack__library=library), ("description", "translations")),
        (Statement.objects.filter(library=library), ("text",)),
        (school.sessions.all(), ("summary",)),  # it repeats those names
    ]


def struck_labels(search: Search) -> Iterator[Struck]:
    for rows, fields in _labelled(search.school):
        for pk, *values in rows.values_list("pk", *fields):
            if (left := [_without_name(search, value) for value in values]) != values:
                yield rows.filter(pk=pk), dict(zip(fields, left, strict=True))


def _without_name(search: Search, value: object) -> object:
    """Translations are texts inside dictionaries."""
    if isinstance(value, dict):
        return {key: _without_name(search, each) for key, each in value.items()}
    return struck(value, search.find(value).certain) if isinstance(value, str) else value
