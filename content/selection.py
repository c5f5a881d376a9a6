"""What may be dealt. Every preview, print-out and deal asks here, so that they agree."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Greatest

from content import wordings
from content.models import Card, Category, Collection, Library, Picture, Revision, Status


@dataclass(frozen=True)
class Selection:
    """A teacher's choices."""

    themes: list[int] = field(default_factory=list)
    categories: list[int] = field(default_factory=list)  # narrow their own theme only
    collections: list[int] = field(default_factory=list)
    excluded_cards: list[int] = field(default_factory=list)  # by number
    hand: list[int] | None = None  # by number: of a large choice, the only cards that are drawn
    excluded_tags: list[str] = field(default_factory=list)
    excluded_situations: list[int] = field(default_factory=list)  # flagged in this session
    age_limit: int | None = None  # the class's age, or that of the oldest card she approved
    adult_present: bool = True
    pinned: list[list[int]] = field(default_factory=list)  # card numbers and positions, in order

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> "Selection":
        return cls(
            **{each.name: options[each.name] for each in fields(cls) if each.name in options}
        )


class CardIds(NamedTuple):
    """A playable card without its words, which is cheap enough to have thousands of."""

    pk: int
    number: int
    theme_id: int
    from_age: int
    revisions: dict[int, int]  # ids, by position


@dataclass(frozen=True)
class PlayableCard:
    card: Card
    situations: dict[int, Revision]  # by position


def playable_ids(library: Library, selection: Selection) -> list[CardIds]:
    """The cards that the choices come to, in order of number."""
    return _ids(library, selection, _chosen(selection))


def playable_cards(library: Library, selection: Selection) -> list[PlayableCard]:
    """The cards that the choices come to, as this library words them."""
    return with_words(playable_ids(library, selection))


def playable_situations(library: Library, selection: Selection) -> QuerySet[Any]:
    """The situations on those cards, as a query of `wordings.in_force`."""
    return _situations(library, selection, _cards(library, selection, _chosen(selection)))


def pinned_ids(library: Library, selection: Selection) -> list[CardIds]:
    """Those that may be dealt, one on each card, whether or not their themes were chosen."""
    if not selection.pinned:
        return []
    chosen = Q(number__in={number for number, _position in selection.pinned})
    cards = {each.number: each for each in _ids(library, selection, chosen)}
    return [
        cards[number]._replace(revisions={position: cards[number].revisions[position]})
        for number, position in selection.pinned
        if number in cards and position in cards[number].revisions
    ]


def pinned_situations(library: Library, selection: Selection) -> list[PlayableCard]:
    return with_words(pinned_ids(library, selection))


def with_words(cards: Sequence[CardIds]) -> list[PlayableCard]:
    rows = Card.objects.select_related("theme", "category").in_bulk({each.pk for each in cards})
    revisions = Revision.objects.in_bulk({pk for each in cards for pk in each.revisions.values()})
    return [
        PlayableCard(rows[each.pk], {at: revisions[pk] for at, pk in each.revisions.items()})
        for each in cards
    ]


def _chosen(selection: Selection) -> Q:
    narrowed = Category.objects.filter(pk__in=selection.categories).values("theme")
    collected = Collection.cards.through.objects.filter(collection__in=selection.collections)
    chosen = (
        Q(theme__in=selection.themes) & ~Q(theme__in=narrowed)
        | Q(category__in=selection.categories)
        | Q(pk__in=collected.values("card"))
    )
    return chosen if selection.hand is None else chosen & Q(number__in=selection.hand)


def _cards(library: Library, selection: Selection, chosen: Q) -> QuerySet[Card]:
    # As a list of ids, so that the index on library and number finds a few cards among many.
    libraries = Library.objects.filter(Q(pk=library.pk) | Q(is_builtin=True))
    cards = Card.objects.filter(chosen, library__in=libraries, status=Status.PUBLISHED)
    if age := selection.age_limit:
        cards = cards.filter(min_age__lte=age, theme__min_age__lte=age)
    if not selection.adult_present:
        cards = cards.filter(theme__needs_adult=False)
    return cards.exclude(number__in=selection.excluded_cards)


def _situations(library: Library, selection: Selection, cards: QuerySet[Card]) -> QuerySet[Any]:
    situations = wordings.in_force(library, card__in=cards).filter(is_hidden=False)
    for tag in selection.excluded_tags:
        situations = situations.exclude(wordings.has_tag(tag))
    return situations.exclude(pk__in=selection.excluded_situations)


def _ids(library: Library, selection: Selection, chosen: Q) -> list[CardIds]:
    cards = _cards(library, selection, chosen)
    situations = _situations(library, selection, cards).order_by("position")
    revisions: dict[int, dict[int, int]] = defaultdict(dict)
    for card, position, revision in situations.values_list("card", "position", "revision_id"):
        revisions[card][position] = revision
    rows = cards.values_list("pk", "number", "theme", Greatest("min_age", "theme__min_age"))
    return [
        CardIds(pk, number, theme, age, revisions[pk])
        for pk, number, theme, age in rows
        if pk in revisions
    ]


def playable_pictures(library: Library, pack_ids: Iterable[int]) -> QuerySet[Picture]:
    return Picture.objects.filter(
        library.sees("pack__library"), pack__in=pack_ids, is_retired=False
    )
