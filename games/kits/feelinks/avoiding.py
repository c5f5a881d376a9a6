"""Leaves more subjects out of a teacher's choices, with a stand-in for each pin that is lost."""

from collections.abc import Collection, Container, Mapping
from dataclasses import replace
from typing import Any

from content.models import Library
from content.selection import PlayableCard, Selection, pinned_situations, playable_ids, with_words
from games.kits.feelinks.material import MAX_HAND


def avoiding(library: Library, options: Mapping[str, Any], tags: Collection[str]) -> dict[str, Any]:
    chosen = Selection.from_options(options)
    stricter = replace(chosen, excluded_tags=sorted({*chosen.excluded_tags, *tags}))
    taken, pinned = {number for number, _position in chosen.pinned}, []
    for pin in pinned_situations(library, chosen):
        [(position, revision)] = pin.situations.items()
        if set(revision.tags).isdisjoint(tags):
            pinned.append([pin.card.number, position])
        elif place := _stand_in(library, stricter, pin, taken):
            taken.add(place[0])
            pinned.append(place)
    return {**options, "excluded_tags": stricter.excluded_tags, "pinned": pinned}


def _stand_in(
    library: Library, limits: Selection, lost: PlayableCard, taken: Container[int]
) -> list[int] | None:
    """From the same theme, on no delicate subject if possible, and with the most alike feelings."""
    theme = replace(limits, themes=[lost.card.theme_id], categories=[], collections=[], hand=None)
    feelings = {slug for revision in lost.situations.values() for slug in revision.feelings}
    ranked = (
        (bool(revision.tags), -len(feelings & {*revision.feelings}), each.card.number, position)
        for each in with_words(playable_ids(library, theme)[:MAX_HAND])
        for position, revision in each.situations.items()
        if each.card.number not in taken
    )
    best = min(ranked, default=None)
    return [best[2], best[3]] if best else None
