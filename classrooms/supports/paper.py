"""Keeps avoided subjects out of the cards that a teacher prints."""

from typing import Any

from classrooms.models import Class, User
from classrooms.models.supports import avoided_by_class
from content.models import Library


def on_printing_cards(user: User, library: Library, **kwargs: Any) -> set[str]:
    """A pack is for no one class, so it heeds all of hers."""
    classes = Class.objects.filter(school__library=library, teachers=user, is_archived=False)
    return set().union(*avoided_by_class(classes).values())
