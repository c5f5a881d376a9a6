"""Every text that a library's cards have had, as plain values: there may be tens of thousands."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from content.curation import catalogue
from content.exchange.cells import comparable
from content.models import Library, Revision, Situation, Translation


class Known(NamedTuple):
    is_present: bool  # in the wording that the library's pupils get now
    place: tuple[int, int]  # its card's number, and its position
    language: str
    text: str
    question: str


class KnownTexts:
    def __init__(self, library: Library) -> None:
        self.library = library

    def present(self) -> Iterator[Known]:
        return (each for each in self._all if each.is_present)

    @cached_property
    def places(self) -> dict[str, tuple[int, int]]:
        """By comparable text, in any language. A present text wins over an earlier one."""
        in_turn = sorted(self._all, key=lambda each: (each.is_present, each.place))
        return {comparable(each.text): each.place for each in in_turn}

    @cached_property
    def _all(self) -> list[Known]:
        own = dict(self.library.overrides.values_list("situation", "revision"))
        situations = Situation.objects.filter(card__in=catalogue.cards(self.library)).order_by()
        in_force = {
            pk: (own.get(pk) or current, (number, position))
            for pk, current, number, position in situations.values_list(
                "pk", "current", "card__number", "position"
            )
        }
        revisions = Revision.objects.filter(self.library.sees())
        translations = Translation.objects.filter(revision__in=revisions)
        words = "language", "text", "question"
        return [
            Known(revision == found[0], found[1], language, text, question)
            for situation, revision, language, text, question in (
                *revisions.values_list("situation", "pk", *words),
                *translations.values_list("revision__situation", "revision", *words),
            )
            if (found := in_force.get(situation)) and found[0]
        ]
