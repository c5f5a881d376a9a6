"""Keeping a school's running totals for each situation equal to the sum of its rounds."""

from collections.abc import Mapping

from classrooms.libraries.tallies import FIELDS
from classrooms.models.sums import SituationSums
from content.curation.evidence import Tally
from content.models import Revision


def replace_tallies(school_id: int, old: Mapping[int, Tally], new: Mapping[int, Tally]) -> None:
    """Takes `old` off the totals and adds `new`, both by revision id. Call it in a transaction."""
    if old == new:
        return
    changed = Revision.objects.filter(pk__in={*old, *new}).order_by("pk")
    ids = list(changed.values_list("pk", flat=True))
    # Made and locked in order of id, so that sessions which end together take turns.
    SituationSums.objects.bulk_create(
        (SituationSums(school_id=school_id, revision_id=pk) for pk in ids), ignore_conflicts=True
    )
    held = SituationSums.objects.filter(school=school_id, revision__in=ids)
    rows = list(held.order_by("revision_id").select_for_update())
    for row in rows:
        before, after = (side.get(row.revision_id, Tally()) for side in (old, new))
        for name in FIELDS:
            setattr(row, name, getattr(row, name) - getattr(before, name) + getattr(after, name))
    # Many times quicker than bulk_update.
    SituationSums.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["pk"], update_fields=FIELDS
    )
