"""Finding the situation that is most like one which a class cannot be dealt."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache, cached_property
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast, Greatest

from content import wordings
from content.models import Band, Card, Library, Revision, Theme
from content.programme import catalogue
from content.selection import Selection, playable_situations

Place = tuple[int, int]  # card number, position


class Candidate(NamedTuple):
    number: int
    position: int
    revision_id: int
    theme_id: int
    category_id: int | None
    from_age: int
    text: str
    tags: frozenset[str]
    feelings: frozenset[str]


class Candidates:
    """A library's playable situations. They are read when first needed, once for all classes."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.tiers = cache(self._tiers)

    @cached_property
    def in_lessons(self) -> dict[str, set[Place]]:
        """By the band of the lesson."""
        found: dict[str, set[Place]] = defaultdict(set)
        for entry in catalogue.lessons(self.library):
            found[entry.lesson.band] |= {(number, at) for number, at in entry.revision.situations}
        return found

    @cached_property
    def _all(self) -> list[Candidate]:
        themes = Theme.objects.filter(self.library.sees()).values_list("pk", flat=True)
        rows = playable_situations(self.library, Selection(themes=list(themes))).values_list(
            *("card__number", "position", "revision_id", "card__theme", "card__category"),
            Greatest("card__min_age", "card__theme__min_age"),
            wordings.worded("text"),
            *(Cast(wordings.worded(name), TextField()) for name in ("tags", "feelings")),
        )
        as_set = cache(lambda text: frozenset(json.loads(text)))  # most recur
        return [Candidate._make((*row[:-2], as_set(row[-2]), as_set(row[-1]))) for row in rows]

    def _tiers(self, band: str, age: int | None, tags: frozenset[str]) -> list[list[Candidate]]:
        """Those that suit the class and the band. First what no lesson uses, and has no tag."""
        youngest, used = Band(band).ages[0], self.in_lessons[band]
        limit, tiers = min(age or youngest, youngest), defaultdict(list)
        for each in self._all:
            if each.from_age <= limit and tags.isdisjoint(each.tags):
                tiers[(each.number, each.position) in used, bool(each.tags)].append(each)
        return [tiers[key] for key in sorted(tiers)]


def most_alike(
    card: Card, revision: Revision, tiers: list[list[Candidate]], taken: Collection[int]
) -> Candidate | None:
    """From the first tier with any that is on none of the cards numbered in `taken`."""
    free = ([each for each in tier if each.number not in taken] for tier in tiers)
    if not (best := next(filter(None, free), None)):
        return None
    theme, category = card.theme_id, card.category_id
    feelings, words = set(revision.feelings), _words(revision.text)
    # Each settles only the ties that those before it leave.
    likenesses: list[Callable[[Candidate], int]] = [
        lambda other: other.theme_id == theme,
        lambda other: len(feelings & other.feelings),
        lambda other: other.category_id == category,
        lambda other: len(words & _words(other.text)),
    ]
    for likeness in likenesses:
        scores = list(map(likeness, best))
        top = max(scores)
        best = [each for each, score in zip(best, scores, strict=True) if score == top]
    return min(best)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{5,}", text.casefold()))
