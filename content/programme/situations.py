"""A lesson's situations as a library words them, and what to deal where a class cannot have one."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Q, TextChoices
from django.utils.translation import gettext_lazy as _

from content import wordings
from content.curation import catalogue
from content.lib.languages import current_language
from content.models import Card, LessonRevision, Library, Revision, Status
from content.programme.substitutes import Candidates, Place, most_alike
from content.selection import Selection, pinned_ids


class Problem(TextChoices):
    RETIRED = "retired", _("Its card has been retired.")
    HIDDEN = "hidden", _("The school has hidden it.")
    AGE = "age", _("It is for older pupils.")
    TAGGED = "tagged", _("It touches a subject that this class leaves out.")


@dataclass(frozen=True)
class CardSituation:
    card: Card
    position: int
    revision: Revision  # the library's wording

    @property
    def place(self) -> Place:
        return self.card.number, self.position


@dataclass(frozen=True)
class LessonSituation:
    chosen: CardSituation  # by the lesson's author
    problem: Problem | None = None
    substitute: CardSituation | None = None  # offered with a problem, if any card is left

    @property
    def dealt(self) -> CardSituation | None:
        return self.substitute if self.problem else self.chosen


class Situations:
    """What one class can be dealt. It reads only the cards that it is asked about."""

    def __init__(
        self,
        library: Library,
        age: int | None = None,
        excluded_tags: Collection[str] = (),
        candidates: Candidates | None = None,
    ) -> None:
        self.library, self.age, self.tags = library, age, frozenset(excluded_tags)
        self.candidates = candidates or Candidates(library)
        self._asked: set[Place] = set()
        self._playable: set[Place] = set()

    def playable(self, places: Iterable[Place]) -> set[Place]:
        """Those of `places` that the class can be dealt. Each is looked up only once."""
        places = set(places)
        pinned = [list(place) for place in places - self._asked]
        selection = Selection(pinned=pinned, excluded_tags=list(self.tags), age_limit=self.age)
        dealt = pinned_ids(self.library, selection)
        self._playable |= {(each.number, at) for each in dealt for at in each.revisions}
        self._asked |= places
        return places & self._playable

    def has_problem(self, revision: LessonRevision) -> bool:
        places = set(_places(revision))
        return self.playable(places) != places

    def of(self, revision: LessonRevision, language: str = "") -> list[LessonSituation]:
        """In the lesson's order. The same question always gets the same substitutes.

        Only the translations into `language`, or else the active one, are fetched.
        """
        language = language or current_language()
        places = _places(revision)
        numbers, playable = {number for number, _position in places}, self.playable(places)
        worded = {
            (entry.card.number, line.situation.position): (entry.card, line)
            for entry in catalogue.entries(self.library, Q(number__in=numbers), language)
            for line in entry.lines
        }
        found = []
        for place in places:
            card, line = worded[place]
            chosen = CardSituation(card, line.situation.position, line.revision)
            if place in playable:
                found.append(LessonSituation(chosen))
                continue
            if substitute := self._substitute(chosen, revision.lesson.band, numbers):
                numbers.add(substitute.card.number)
                wordings.fetch_translations([substitute.revision], language)
            found.append(LessonSituation(chosen, self._problem(card, line.is_hidden), substitute))
        return found

    def dealt(self, revision: LessonRevision, language: str = "") -> list[CardSituation]:
        """The lesson's situations, with a substitute for each that this class cannot have."""
        return [each.dealt for each in self.of(revision, language) if each.dealt]

    def _problem(self, card: Card, is_hidden: bool) -> Problem:
        if card.status != Status.PUBLISHED:
            return Problem.RETIRED
        if is_hidden:
            return Problem.HIDDEN
        return Problem.AGE if self.age and card.from_age > self.age else Problem.TAGGED

    def _substitute(
        self, chosen: CardSituation, band: str, numbers: set[int]
    ) -> CardSituation | None:
        """The most alike that is on none of the cards in `numbers`, and for the lesson's ages."""
        tiers = self.candidates.tiers(band, self.age, self.tags)
        if not (best := most_alike(chosen.card, chosen.revision, tiers, numbers)):
            return None
        revision = Revision.objects.select_related("situation__card__theme").get(
            pk=best.revision_id
        )
        return CardSituation(revision.situation.card, best.position, revision)


def _places(revision: LessonRevision) -> list[Place]:
    return [(number, position) for number, position in revision.situations]
