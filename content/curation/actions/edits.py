"""The rules of changing cards, applied in memory, so that one change or thousands are one write.

Each change is written to its card's history, and does nothing if nothing would differ.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext

from content.curation import fitting
from content.curation.actions import revisions
from content.curation.actions.revisions import Author, Words
from content.lib.batches import Batch
from content.lib.errors import NotPossible
from content.models import (
    Card,
    Category,
    Change,
    Library,
    Override,
    Revision,
    Situation,
    Status,
    Theme,
    Translation,
)
from content.signals import announce_playable_changed

Kind = Change.Kind


@dataclass
class Place:
    """A situation as the library has it, with the edits so far."""

    situation: Situation
    override: Override | None = None
    revision: Revision | None = None
    translations: list[Translation] = field(default_factory=list)

    def translation(self, language: str) -> Translation | None:
        return next((each for each in self.translations if each.language == language), None)


class Edits:
    """Changes by one library's curator, to new cards and to `cards`, which must be up to date.

    Nothing is saved before `write`, and the library must not have changed since they were read.
    """

    def __init__(self, library: Library, author: Author, cards: Iterable[Card] = ()) -> None:
        self.library, self.author = library, author
        self._cards = {card.pk: card for card in cards}
        self._batch = Batch()
        self._replaced: dict[int, tuple[Situation, Revision]] = {}  # built-in wordings, by id
        others = {card.library_id for card in self._cards.values()} - {library.pk}
        if others and others != {self._builtin_id}:
            raise NotPossible(gettext("That card belongs to another library."))

    def prepare(self) -> None:
        self._batch.prepare()

    def write(self) -> None:
        """The caller holds the library's lock."""
        self._batch.write()
        followed = Override.objects.filter(situation__in=self._replaced).exclude(revision=None)
        for pk in set(followed.values_list("situation", flat=True)):
            revisions.pass_on_to_schools(*self._replaced[pk])
        if self._batch:
            announce_playable_changed(self.library)

    def create_card(
        self,
        *,
        theme: Theme,
        situations: Sequence[Words],
        category: Category | None = None,
        min_age: int | None = None,
        status: str = Status.DRAFT,
        number: int | None = None,
    ) -> Card:
        """Without a `number`, the card takes the library's next one."""
        self._check_grouping(theme, category)
        if not situations:
            raise NotPossible(gettext("A card needs at least one situation."))
        card = Card(
            library=self.library,
            number=self._take_number(number),
            theme=theme,
            category=category,
            min_age=min_age or theme.min_age,
            status=status,
            was_published=status == Status.PUBLISHED,
        )
        self._log(self._batch.save(card), Kind.CREATED)
        for words in situations:
            self.add_situation(card, words)
        return card

    def add_situation(self, card: Card, words: Words) -> Revision:
        """Fill the next free place on one of the library's own cards."""
        self.check_own(card)
        places = self._places.setdefault(card.number, {})
        if (position := len(places) + 1) > Card.SITUATIONS:
            raise NotPossible(
                gettext("Card %(number)s already has three situations.") % {"number": card.number}
            )
        places[position] = Place(self._batch.save(Situation(card=card, position=position)))
        return self.reword(card, position, words)

    def reword(self, card: Card, position: int, words: Words) -> Revision:
        """A school's wording of a built-in situation is its alone. Translations become outdated."""
        if not words.text.strip():
            raise NotPossible(gettext("A situation cannot be empty."))
        place = self._places[card.number][position]
        if place.revision and Words.of(place.revision) == words:
            return place.revision
        if problem := fitting.problem(words.feelings):
            raise NotPossible(problem)
        displaced = place.translation(words.language)
        if displaced and not displaced.is_shipped and displaced.text != words.text:
            raise NotPossible(
                gettext(
                    "It already has a translation in that language. Edit that, or empty it first."
                )
            )
        return self._revise(place, words, self._copies(place, words), Kind.WORDED)

    def translate(self, card: Card, position: int, words: Words) -> Revision:
        """Set the translation into `words.language`, for this library. Empty text removes it.

        Giving an outdated translation's own words again confirms that it is still right.
        """
        place = self._places[card.number][position]
        if place.revision is None or place.revision.language == words.language:
            raise NotPossible(
                gettext("This situation was written in that language. Edit it instead.")
            )
        old = place.translation(words.language)
        if old is None and not words.text:
            return place.revision
        if old and not old.is_outdated and (old.text, old.question) == (words.text, words.question):
            return place.revision
        original = Words.of(place.revision)
        kept = [each for each in self._copies(place, original) if each.language != words.language]
        if words.text:
            written = {"language": words.language, "text": words.text, "question": words.question}
            kept.append(Translation(library=self.library, **written))
        return self._revise(place, original, kept, Kind.TRANSLATED)

    def restore(self, card: Card, position: int, revision: Revision) -> None:
        """Put this wording in force, with exactly the translations that it has."""
        if revision.library != self.library and not revision.library.is_builtin:
            raise NotPossible(gettext("That wording belongs to another library."))
        place = self._places[card.number][position]
        if place.revision and place.revision != revision:
            self._put_in_force(place, revision, [*revision.translations.all()], Kind.RESTORED)

    def set_details(
        self, card: Card, *, theme: Theme, category: Category | None, min_age: int
    ) -> None:
        self.check_own(card)
        self._check_grouping(theme, category)
        ids = {"theme_id": theme.pk, "category_id": category and category.pk}
        self._update(card, Kind.DETAILS, {**ids, "min_age": min_age})

    def set_status(self, card: Card, status: str) -> None:
        self.check_own(card)
        card.was_published |= status == Status.PUBLISHED
        self._update(card, Kind.STATUS, {"status": Status(status).value})

    def set_hidden(self, card: Card, positions: Collection[int]) -> None:
        """Keep exactly these situations of a card out of a school's games."""
        if self.library.is_builtin:
            raise NotPossible(
                gettext("Only a school can hide a situation. Retire the card instead.")
            )
        places, before = self._places.get(card.number, {}), self.hidden_positions(card)
        after = [position for position in places if position in positions]
        for position in {*before} ^ {*after}:
            self._override(places[position]).hidden = position in after
        if before != after:
            self._log(card, Kind.HIDDEN, before={"hidden": before}, after={"hidden": after})

    def hidden_positions(self, card: Card) -> list[int]:
        places = self._places.get(card.number, {})
        return [position for position, at in places.items() if at.override and at.override.hidden]

    def check_own(self, card: Card) -> None:
        if card.library_id != self.library.pk:
            message = gettext(
                "Card %(number)s is built in. A school can only hide, reword or translate it."
            )
            raise NotPossible(message % {"number": card.number})

    @cached_property
    def _places(self) -> dict[int, dict[int, Place]]:
        """By card number, then by position and in that order."""
        overrides = self.library.overrides.filter(situation__card__in=self._cards)
        own = {each.situation_id: each for each in overrides.select_related("revision")}
        places: dict[int, dict[int, Place]] = {}
        for situation in Situation.objects.filter(card__in=self._cards).select_related("current"):
            situation.card = self._cards[situation.card_id]
            override = own.get(situation.pk)
            revision = (override.revision if override else None) or situation.current
            place = Place(situation, override, revision)
            places.setdefault(situation.card.number, {})[situation.position] = place
        worded = {at.revision: at for on in places.values() for at in on.values() if at.revision}
        prefetch_related_objects([*worded], "translations")
        for revision, place in worded.items():
            place.translations = [*revision.translations.all()]
        return places

    @cached_property
    def _right_translations(self) -> set[revisions.Pairing]:
        return revisions.right_translations(revision__situation__card__in=self._cards)

    @cached_property
    def _numbers(self) -> set[int]:
        return set(Card.objects.filter(library=self.library).values_list("number", flat=True))

    def _take_number(self, number: int | None) -> int:
        is_builtin = self.library.is_builtin
        first = Card.FIRST_OPERATOR_NUMBER if is_builtin else Card.FIRST_SCHOOL_NUMBER
        if number is None:
            number = max(first, max(self._numbers, default=0) + 1)
        is_reserved = number < first or (is_builtin and number >= Card.FIRST_SCHOOL_NUMBER)
        if is_reserved or number in self._numbers:
            raise NotPossible(gettext("Card number %(number)s is not free.") % {"number": number})
        self._numbers.add(number)
        return number

    def _check_grouping(self, theme: Theme, category: Category | None) -> None:
        for row in filter(None, (theme, category)):
            if row.library_id not in (self.library.pk, self._builtin_id):
                raise NotPossible(gettext("That theme or category belongs to another library."))
        if category and category.theme_id != theme.pk:
            raise NotPossible(
                gettext("%(category)s is not a category of %(theme)s.")
                % {"category": category, "theme": theme}
            )

    @cached_property
    def _builtin_id(self) -> int:
        return Library.builtin().pk

    def _copies(self, place: Place, words: Words) -> list[Translation]:
        if not (place.revision and place.translations):
            return []
        return revisions.copies(place.translations, place.revision, words, self._right_translations)

    def _revise(
        self, place: Place, words: Words, translations: list[Translation], kind: str
    ) -> Revision:
        revision, translations = revisions.unsaved(
            self.library, self.author, place.situation, words, translations
        )
        self._batch.save_all([revision, *translations])
        self._put_in_force(place, revision, translations, kind)
        return revision

    def _put_in_force(
        self, place: Place, revision: Revision, translations: list[Translation], kind: str
    ) -> None:
        situation, before = place.situation, place.revision
        if situation.card.library_id == self.library.pk:
            if before and situation.pk and self.library.is_builtin:
                self._replaced.setdefault(situation.pk, (situation, before))
            self._batch.save(situation, "current").current = revision
        else:
            self._override(place).revision = None if revision == situation.current else revision
        place.revision, place.translations = revision, translations
        self._log(situation.card, kind, previous=before, revision=revision)

    def _override(self, place: Place) -> Override:
        place.override = place.override or Override(library=self.library, situation=place.situation)
        return self._batch.save(place.override, "hidden", "revision")

    def _update(self, card: Card, kind: str, values: dict[str, Any]) -> None:
        before = {name: getattr(card, name) for name in values}
        if before != values:
            for name, value in values.items():
                setattr(card, name, value)
            self._batch.save(card, "theme", "category", "min_age", "status", "was_published")
            self._log(card, kind, before=before, after=values)

    def _log(self, card: Card, kind: str, **facts: Any) -> None:
        change = Change(library=self.library, author=self.author, card=card, kind=kind, **facts)
        self._batch.save(change)
