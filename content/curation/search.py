"""Narrowing a library's cards to those that a curator is looking for."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db import models
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from content import wordings
from content.curation import catalogue
from content.curation.catalogue import Entry
from content.lib.text import fold
from content.models import Card, Language, Library, Revision, Status, Translation


class Mark(models.TextChoices):
    """What a school has done, offered beside the statuses."""

    HIDDEN = "hidden", _("Hidden")
    REWORDED = "reworded", _("Reworded by this school")
    OWN = "own", _("This school’s own")


class Translated(models.TextChoices):
    DONE = "done", _("Translated")
    MISSING = "missing", _("Not translated")
    OUTDATED = "outdated", _("Translation outdated")


def translation_state(revision: Revision, language: str) -> Translated:
    if revision.language == language:
        return Translated.DONE
    if (translation := revision.translation(language)) is None:
        return Translated.MISSING
    return Translated.OUTDATED if translation.is_outdated else Translated.DONE


def translation_states(entry: Entry, language: str) -> set[Translated]:
    return {translation_state(line.revision, language) for line in entry.lines}


def in_state(situations: QuerySet[Any], language: str, state: str) -> QuerySet[Any]:
    """Narrows a query of `wordings.in_force` to those with this `translation_state`."""
    situations = situations.alias(written_in=wordings.worded("language"))
    original = Q(written_in=language)
    found = Translation.objects.filter(language=language, revision=OuterRef("revision_id"))
    if state == Translated.DONE:
        return situations.filter(original | Exists(found.filter(is_outdated=False)))
    if state == Translated.OUTDATED:
        return situations.filter(~original, Exists(found.filter(is_outdated=True)))
    return situations.filter(~original, ~Exists(found))


def next_to_translate(library: Library, language: str, after: int) -> int | None:
    """The number of the next card that has work left, and is neither retired nor wholly hidden."""
    cards = catalogue.cards(library).filter(number__gt=after).exclude(status=Status.RETIRED)
    situations = wordings.in_force(library, card__in=cards)
    left = situations.exclude(pk__in=in_state(situations, language, Translated.DONE).values("pk"))
    cards = _having(_having(cards, left), situations.filter(is_hidden=False))
    return cards.values_list("number", flat=True).first()


def translation_counts(library: Library) -> dict[str, Counter[str]]:
    """For each language that is offered, how many situations in play are in each state."""
    in_play = catalogue.cards(library).filter(status=Status.PUBLISHED)
    situations = wordings.in_force(library, card__in=in_play).filter(is_hidden=False)
    written = dict(situations.values_list(wordings.worded("language")).annotate(Count("pk")))
    translations = Translation.objects.filter(revision__in=situations.values("revision_id"))
    rows = translations.values_list("language", "is_outdated").annotate(Count("pk"))
    translated = Counter({(code, is_outdated): count for code, is_outdated, count in rows})
    counts: dict[str, Counter[str]] = {}
    for code in Language.offered(library.pk):
        done, outdated = written.get(code, 0) + translated[code, False], translated[code, True]
        missing = sum(written.values()) - done - outdated
        counts[code] = Counter(done=done, outdated=outdated, missing=missing)
    return counts


@dataclass(frozen=True)
class Search:
    language: str
    q: str = ""
    theme: int | None = None
    category: int | None = None
    age: int | None = None
    tag: str = ""
    status: str = ""
    translated: str = ""

    def among(self, library: Library, cards: QuerySet[Card]) -> list[int]:
        """The numbers of those that match, in order."""
        situations = wordings.in_force(library, card__in=cards)
        if self.theme:
            cards = cards.filter(theme=self.theme)
        if self.category:
            cards = cards.filter(category=self.category)
        if self.age:
            cards = cards.filter(min_age__lte=self.age, theme__min_age__lte=self.age)
        if self.tag:
            cards = _having(cards, situations.filter(wordings.has_tag(self.tag)))
        if self.translated:
            cards = _having(cards, in_state(situations, self.language, self.translated))
        if self.status:
            cards = self._with_status(library, cards, situations)
        numbers = list(cards.values_list("number", flat=True))
        if not (words := fold(self.q).split()):
            return numbers
        found = self._with_words(wordings.in_force(library, card__in=cards), words)
        return [number for number in numbers if number in found or words == [str(number)]]

    def _with_status(
        self, library: Library, cards: QuerySet[Card], situations: QuerySet[Any]
    ) -> QuerySet[Card]:
        match self.status:
            case Mark.HIDDEN:
                return _having(cards, situations.filter(is_hidden=True))
            case Mark.REWORDED:
                overridden = library.overrides.exclude(revision=None).values("situation__card")
                entries = catalogue.entries(library, Q(pk__in=overridden), self.language)
                return cards.filter(pk__in=[each.card.pk for each in entries if each.is_reworded])
            case Mark.OWN:
                return cards.filter(library=library)
            case Status.PUBLISHED:
                cards = _having(cards, situations.filter(is_hidden=False))
        return cards.filter(status=self.status)

    def _with_words(self, situations: QuerySet[Any], words: list[str]) -> set[int]:
        """The cards with every word within one situation and its question, original or translated.

        Not in SQL, where neither database ignores accents unaided.
        """
        finders = [_finder(word) for word in words]

        def has_words(text: str, question: str) -> bool:
            written = f"{text} {question}".split()
            return all(any(map(finder, written)) for finder in finders)

        translated, found = wordings.translated(situations, self.language), set()
        for number, revision, text, question in situations.values_list(
            "card__number", "revision_id", wordings.worded("text"), wordings.worded("question")
        ):
            if number not in found and (
                has_words(text, question)
                or (revision in translated and has_words(*translated[revision]))
            ):
                found.add(number)
        return found


def _finder(wanted: str) -> Callable[[str], bool]:
    """Says whether a written word holds a folded one. It folds each only once, however common."""
    return cache(lambda written: wanted in fold(written))


def _having(cards: QuerySet[Card], situations: QuerySet[Any]) -> QuerySet[Card]:
    return cards.filter(pk__in=situations.values("card"))
