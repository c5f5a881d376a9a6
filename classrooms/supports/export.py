"""A pupil's support, for the export of all that is held about them."""

from collections.abc import Mapping
from typing import Any

from classrooms.models import Pupil, Support
from classrooms.supports.choices import CHOICES
from content.models import Tag


def support_of(pupil: Pupil) -> dict[str, Any]:
    """It names no buddy, and does not say whose buddy they are: that is the other child's data."""
    support = Support.objects.filter(pupil=pupil).first() or Support()
    return {name: getattr(support, name) for name in CHOICES} | {"buddy": bool(support.buddy_id)}


def in_words(exported: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The label of each thing that is set, with its value if it is more than a tick."""
    values = {
        "language": exported["language"],
        "avoided_tags": ", ".join(str(Tag(each).label) for each in exported["avoided_tags"]),
    }
    set_fields = (each for each in Support._meta.fields if exported.get(each.name))
    return [(str(each.verbose_name), values.get(each.name, "")) for each in set_fields]
