"""What the cards used to say, so that an older file does not undo what was changed since."""

import re
from collections import defaultdict
from typing import Any

from content.exchange.cells import comparable
from content.exchange.columns import LISTS
from content.models import Change, Library, Revision, Translation

_ERASED_NAME = re.compile(r"(?<!\w)…")  # what erasing a pupil leaves of a name


class PastValues:
    """Every value that one library has seen on some cards, the present ones included."""

    def __init__(self, library: Library, card_ids: list[int]) -> None:
        self.texts: dict[int, set[str]] = defaultdict(set)  # by situation id, in any language
        self.questions: dict[int, set[str]] = defaultdict(set)
        self.lists: set[tuple[int, str, tuple[str, ...]]] = set()  # situation id, column, values
        self.details: dict[tuple[int, str], list[Any]] = defaultdict(list)  # by card id and field
        revisions = Revision.objects.filter(library.sees(), situation__card__in=card_ids)
        translations = Translation.objects.filter(revision__in=revisions)
        for situation, text, question in (
            *revisions.values_list("situation", "text", "question"),
            *translations.values_list("revision__situation", "text", "question"),
        ):
            self.texts[situation].add(comparable(text))
            self.questions[situation].add(comparable(question))
        for column in LISTS:
            for situation, values in revisions.values_list("situation", column):
                self.lists.add((situation, column, tuple(sorted(values))))
        changes = Change.objects.filter(library.sees(), card__in=card_ids)
        for card, before in changes.values_list("card", "before"):
            for name, value in before.items():
                self.details[card, name.removesuffix("_id")].append(value)

    def had_words(self, situation_id: int, column: str, cell: str) -> bool:
        known = (self.texts if column == "text" else self.questions)[situation_id]
        return any(_reads_as(each, comparable(cell)) for each in known)

    def had_list(self, situation_id: int, column: str, values: tuple[str, ...]) -> bool:
        return (situation_id, column, values) in self.lists

    def had_detail(self, card_id: int, column: str, value: Any) -> bool:
        return getattr(value, "pk", value) in self.details[card_id, column]


def _reads_as(stored: str, cell: str) -> bool:
    """A file from before an erasure has a word wherever a name has been struck out."""
    around = _ERASED_NAME.split(stored)
    if len(around) == 1:
        return stored == cell
    pattern = r"(?>[\w'’-]+?(?=%s))"
    first, *rest = map(re.escape, around)
    names = "".join((pattern % (each or "$")) + each for each in rest)
    return stored == cell or bool(re.fullmatch(first + names, cell))
