"""Every card that a library sees, whatever its status, as that library words it."""

from dataclasses import dataclass, field

from django.db.models import Max, Q, QuerySet, prefetch_related_objects

from content import wordings
from content.curation.actions.revisions import Words
from content.models import Card, Change, Library, Revision, Situation

CARDS_PER_PAGE = 40  # so that a built-in theme fits on one


@dataclass(frozen=True)
class Line:
    """One situation of a card, with the wording that this library's pupils get."""

    situation: Situation
    revision: Revision
    is_hidden: bool

    @property
    def is_reworded(self) -> bool:
        """Whether a school's words differ from the built-in ones."""
        current = self.situation.current
        return current is not None and Words.of(current) != Words.of(self.revision)


@dataclass(frozen=True)
class Entry:
    card: Card
    is_own: bool
    lines: list[Line] = field(default_factory=list)
    version: int = 0  # the id of its latest Change

    @property
    def is_hidden(self) -> bool:
        return all(line.is_hidden for line in self.lines)

    @property
    def is_reworded(self) -> bool:
        return any(line.is_reworded for line in self.lines)


def cards(library: Library) -> QuerySet[Card]:
    """The operator's unfinished cards are not yet any school's business."""
    return Card.objects.filter(Q(library=library) | Q(library__is_builtin=True, was_published=True))


def entries(library: Library, which: Q | None = None, language: str | None = None) -> list[Entry]:
    """In order of number. `which` is a filter on cards.

    With a `language`, only that one's translations are fetched, and the others seem missing.
    """
    chosen = cards(library).filter(which or Q())
    # Read before the words, so that a version is never newer than what is shown with it.
    changes = Change.objects.filter(library.sees(), card__in=chosen).order_by().values_list("card")
    versions = dict(changes.annotate(Max("pk")))
    found = {
        card.pk: Entry(card, card.library_id == library.pk, version=versions.get(card.pk, 0))
        for card in chosen.select_related("theme", "category")
    }
    own = library.overrides.filter(situation__card__in=found).select_related("revision")
    overrides = {each.situation_id: each for each in own}
    for situation in Situation.objects.filter(card__in=found).select_related("current"):
        entry, override = found[situation.card_id], overrides.get(situation.pk)
        situation.card = entry.card
        if revision := (override.revision if override else None) or situation.current:
            revision.situation = situation
            entry.lines.append(Line(situation, revision, bool(override and override.hidden)))
    in_force = [line.revision for entry in found.values() for line in entry.lines]
    if language:
        wordings.fetch_translations(in_force, language)
    else:
        prefetch_related_objects(in_force, "translations")
    return list(found.values())
