"""Recognising a pupil on a class list by a name that is no longer stored.

A list may still give the name from before an edit or a merge, or name a pupil who was erased.
Whoever calls a function here that saves holds the school's lock.
"""

import hmac
from collections.abc import Collection, Iterable

from classrooms.classes.names import loose_name, plain_id
from classrooms.models import NameHash, NameHashKey, Pupil, School


def keyed_hash(key: str, text: str) -> str:
    return hmac.digest(key.encode(), text.encode(), "sha256")[:16].hex() if text else ""


def stored_hashes(school: School, texts: Iterable[str]) -> list[NameHash]:
    """The school's rows, to be read only. A hash of one of `texts` is replaced by that text."""
    rows = list(school.name_hashes.order_by("pk"))
    if rows:
        key = NameHashKey.objects.get(school=school).key
        plain = {keyed_hash(key, text): text for text in set(texts)}
        for row in rows:
            row.name = plain.get(row.name, row.name)
            row.external_id = plain.get(row.external_id, row.external_id)
            row.sourced_id = plain.get(row.sourced_id, row.sourced_id)
    return rows


def remember_names(school: School, records: Iterable[Pupil], *, is_duplicate: bool = False) -> None:
    """Let later lists find each pupil by the name and IDs that the record has in memory."""
    if not (records := list(records)):
        return
    key = NameHashKey.objects.get_or_create(school=school)[0].key
    NameHash.objects.bulk_create(
        NameHash(
            school=school,
            pupil_id=record.pk,
            name=keyed_hash(key, loose_name(record)),
            external_id=keyed_hash(key, plain_id(record.external_id)),
            sourced_id=keyed_hash(key, record.sourced_id),
            is_duplicate=is_duplicate,
        )
        for record in records
    )


def remember_erased(school: School, pupils: Collection[Pupil]) -> None:
    """Make later lists leave these pupils out. Call it just before deleting them."""
    remember_names(school, pupils)
    NameHash.objects.filter(pupil__in=pupils).update(pupil=None)
