"""The things that a teacher can set for a pupil, as fields of `Support`."""

from typing import Any

from classrooms.models import Support

CHOICES = [each.name for each in Support._meta.fields if each.name not in ("id", "pupil")]


def chosen(support: Support) -> dict[str, Any]:
    """Those that are set, by field name."""
    return {name: value for name in CHOICES if (value := getattr(support, name))}
