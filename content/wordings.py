"""The wording that a library gives each situation, as queries that make no model instances.

A library may have 15,000 situations, so what reads them all reads plain values.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import (
    FilteredRelation,
    Func,
    Prefetch,
    Q,
    QuerySet,
    TextField,
    prefetch_related_objects,
)
from django.db.models.functions import Cast, Coalesce
from django.db.models.lookups import Contains

from content.models import Library, Revision, Situation, Translation


def in_force(library: Library, *filters: Q, **lookups: Any) -> QuerySet[Any]:
    """Situations, each with `revision_id` and `is_hidden` as they are in this library.

    `worded` reaches that revision's fields. The filters must keep to cards that the library sees.
    """
    return (
        Situation.objects.filter(*filters, **lookups)
        .annotate(own=FilteredRelation("overrides", condition=Q(overrides__library=library)))
        .annotate(
            revision_id=Coalesce("own__revision", "current"),
            is_hidden=Coalesce("own__hidden", False),
        )
        .filter(revision_id__isnull=False)
        .order_by()
    )


def worded(field: str) -> Func:
    """A field of the revision in force, for a query made by `in_force`."""
    return Coalesce(f"own__revision__{field}", f"current__{field}")


def has_tag(tag: str) -> Contains:
    """A filter for a query made by `in_force`. SQLite cannot look inside a JSON list."""
    return Contains(Cast(worded("tags"), TextField()), f'"{tag}"')


def translations(situations: QuerySet[Any], language: str) -> QuerySet[Translation]:
    """Of the revisions in force, outdated or not."""
    return Translation.objects.filter(
        language=language, revision__in=situations.values("revision_id")
    )


def translated(situations: QuerySet[Any], language: str) -> dict[int, tuple[str, str]]:
    """Text and question by revision id, wherever `Revision.in_language` gives a translation."""
    every = translations(situations, language)
    rows = every.filter(is_outdated=False).values_list("revision", "text", "question")
    found = {revision: (text, question) for revision, text, question in rows}
    # The deck's translation may stand in for a school's outdated one.
    overridden = situations.filter(own__revision__isnull=False)
    outdated = translations(overridden, language).filter(is_outdated=True).values("revision")
    revisions = Revision.objects.filter(pk__in=outdated).select_related("situation__current")
    for revision in revisions.prefetch_related("translations", "situation__current__translations"):
        if (shown := revision.in_language(language)) is not revision:
            found[revision.pk] = shown.text, shown.question
    return found


def fetch_translations(revisions: Iterable[Revision], *languages: str) -> None:
    """Afterwards these revisions know of no translation into any other language."""
    wanted = Translation.objects.filter(language__in=languages)
    prefetch_related_objects(list(revisions), Prefetch("translations", wanted))
