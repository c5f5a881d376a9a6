"""What a Feelinks table is dealt, as the rules' Options take it: ids of content, never its text."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain, zip_longest
from random import Random
from typing import Any

from content.models import Emotion, Library, Revision
from content.selection import CardIds, Selection, pinned_ids, playable_ids
from games.rules.feelinks.state import DEFAULT_ROUNDS

MAX_HAND = 160  # cards: the whole of the box fits


def hand(library: Library, options: Mapping[str, Any], chance: Random) -> list[int] | None:
    """The themes take turns to give a card, so that a small one can still be drawn from."""
    cards = playable_ids(library, Selection.from_options(options))
    if len(cards) <= MAX_HAND:
        return None
    by_theme = defaultdict(list)
    for card in chance.sample(cards, len(cards)):
        by_theme[card.theme_id].append(card.number)
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_theme.values())))
    return sorted(list(in_turn)[:MAX_HAND])


def for_table(library: Library, options: Mapping[str, Any]) -> dict[str, Any]:
    selection, is_fitted = Selection.from_options(options), bool(options.get("fitted"))
    cards, pinned = playable_ids(library, selection), pinned_ids(library, selection)
    emotions = Emotion.objects.all() if is_fitted else Emotion.objects.filter(fitted_only=False)
    slugs = list(emotions.values_list("slug", "deck"))
    circle = [slug for slug, deck in slugs if deck == Emotion.Deck.CIRCLE]
    cross = [slug for slug, deck in slugs if deck == Emotion.Deck.CROSS]
    return {
        "cards": list(map(_card, cards)),
        "pinned": list(map(_card, pinned)),
        "circle": circle,
        "cross": cross,
        "fitted": _fitted([*cards, *pinned], circle + cross) if is_fitted else None,
        "rounds": options.get("rounds", DEFAULT_ROUNDS),
        "approve": options.get("approve", False),
        "says_why": True,
    }


def _card(card: CardIds) -> list[Any]:
    return [card.number, card.theme_id, {str(at): pk for at, pk in card.revisions.items()}]


def _fitted(cards: list[CardIds], emotions: list[str]) -> dict[str, list[int]]:
    """Places rather than slugs, because the table's snapshot is saved at every move."""
    revisions = Revision.objects.filter(pk__in=[pk for c in cards for pk in c.revisions.values()])
    return {
        str(pk): [emotions.index(slug) for slug in feelings]
        for pk, feelings in revisions.order_by("pk").values_list("pk", "feelings")
    }
