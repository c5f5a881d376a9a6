"""The situations that a teacher pins, as a form's field and as the rows of its list."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.models import Library, Revision
from content.selection import CardIds, Selection, pinned_ids, pinned_situations

Place = tuple[int, int]  # a card's number, and a position on it

MAX_LISTED = 100
_PLACE = re.compile(r"([0-9]{1,8})-([1-3])")


def read_place(value: Any) -> Place | None:
    """From "41-2", as a browser sends it, or from [41, 2], as it is stored."""
    text = "-".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return (int(found[1]), int(found[2])) if (found := _PLACE.fullmatch(text)) else None


def read_places(values: Iterable[Any] | None) -> list[Place]:
    """Those that can be read, each once, in their order."""
    return list(dict.fromkeys(filter(None, map(read_place, values or ()))))[:MAX_LISTED]


def places_on(cards: Iterable[CardIds]) -> set[Place]:
    return {(each.number, position) for each in cards for position in each.revisions}


class PinnedField(forms.Field):
    widget = forms.MultipleHiddenInput
    default_error_messages = {"invalid": _("A pinned situation was not understood. Pin it again.")}

    def to_python(self, value: Any) -> list[list[int]]:
        if not all(map(read_place, value or ())):
            raise forms.ValidationError(self.error_messages["invalid"])
        return [list(place) for place in read_places(value)]


@dataclass(frozen=True)
class Pin:
    """One row of the list. A row that is unticked stays, so that the others do not move."""

    number: int
    position: int
    turn: int | None  # from 1, or None if it is unticked
    revision: Revision | None
    reason: str  # why it cannot be dealt

    @property
    def value(self) -> str:
        return f"{self.number}-{self.position}"

    @property
    def name(self) -> str:
        return gettext("Card %(number)s, situation %(position)s") % vars(self)

    @property
    def problem(self) -> str:
        if not (self.turn and self.reason):
            return ""
        message = gettext("%(situation)s is pinned, but can no longer be dealt. %(reason)s")
        return message % {"situation": self.name, "reason": self.reason}


def rows(library: Library, selection: Selection, listed: Sequence[Place]) -> list[Pin]:
    """A row for each of `listed`. Those that `selection` pins are ticked."""
    ticked = read_places(selection.pinned)
    everything = [list(place) for place in listed]
    revisions = {
        (each.card.number, position): revision
        for each in pinned_situations(library, Selection(pinned=everything))
        for position, revision in each.situations.items()
    }
    allowed = places_on(pinned_ids(library, replace(selection, pinned=everything)))
    return [
        Pin(
            *place,
            turn=ticked.index(place) + 1 if place in ticked else None,
            revision=revisions.get(place),
            reason="" if place in allowed else _reason(selection, place, revisions.get(place)),
        )
        for place in listed
    ]


def _reason(selection: Selection, place: Place, revision: Revision | None) -> str:
    if revision is None:
        return gettext("It has been hidden or retired.")
    if place[0] in selection.excluded_cards:
        return gettext("You have left its card out.")
    if not set(revision.tags).isdisjoint(selection.excluded_tags):
        return gettext("It is about a subject that you have left out.")
    return gettext("It is now meant for older pupils, or needs an adult in the room.")
