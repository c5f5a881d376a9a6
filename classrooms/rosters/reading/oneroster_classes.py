"""The classes and enrolments of a OneRoster zip."""

import datetime
from collections import Counter

from django.utils.translation import gettext as _

from .bundle import BundleClass, BundleEnrolment
from .notes import Notes
from .oneroster_files import Record
from .roster import MAX_TEXT_LENGTH


def read_classes(records: list[Record], notes: Notes) -> dict[str, BundleClass]:
    latest = {record["sourcedId"]: record for record in records if record["sourcedId"]}
    titles = Counter(record["title"].casefold() for record in latest.values())
    codes = Counter(record["classCode"].casefold() for record in latest.values())
    classes = {}
    for class_id, record in latest.items():
        name, code = record["title"] or class_id, record["classCode"]
        if titles[name.casefold()] > 1:
            notes.warn(_("Some classes share a title, so their codes were added to their names."))
            mark = code if code and codes[code.casefold()] == 1 else class_id
            name = f"{name[:55]} ({mark[-40:]})"
        classes[class_id] = BundleClass(
            class_id, name[:MAX_TEXT_LENGTH], record["schoolSourcedId"], record.active
        )
    return classes


def read_enrolments(
    records: list[Record], notes: Notes, *, is_delta: bool
) -> list[BundleEnrolment]:
    """One for each pupil and class: active if any of its records is active and has not ended."""
    today = datetime.date.today()
    ended = [_has_ended(record, today) for record in records]
    if not is_delta and records and all(ended):
        notes.warn(_("Every enrolment has ended. Check that this is this year's export."))
        ended = [False] * len(records)
    active: dict[tuple[str, str], bool] = {}
    for record, over in zip(records, ended, strict=True):
        key = record["userSourcedId"], record["classSourcedId"]
        active[key] = active.get(key, False) or (record.active and not over)
    return [BundleEnrolment(*key, is_active) for key, is_active in active.items()]


def _has_ended(record: Record, today: datetime.date) -> bool:
    try:
        return datetime.date.fromisoformat(record["endDate"][:10]) < today
    except ValueError:
        return False
