"""What play says about each situation. The tallies are handed down, and hold no names."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from content import wordings
from content.curation import catalogue
from content.curation.catalogue import Entry, Line
from content.models import Change, Library, Revision, Suggestion

# With fewer, a figure would be chance, or could be traced to one table.
ENOUGH_VOTES = 20
ENOUGH_ROUNDS = 3
ALIKE_BELOW = 0.35  # of pairs of pupils at a table who chose differently
UPSETTING_FROM = 0.15  # of pupils who passed
PASSED_OVER_FROM = 0.85  # of offers; with three on a card, two in three is usual
ENOUGH_OFFERS = 10
ENOUGH_FITTED_VOTES = 5  # as for any spread of feelings
MISFIT_FROM = 0.25  # of votes with fitted feelings that went to "something else"


@dataclass  # a frozen one takes much longer to make, and there may be 15,000
class Tally:
    played: int = 0
    passed_over: int = 0
    passes: int = 0
    votes: int = 0
    voted_rounds: int = 0  # those with a pair of votes to compare
    pairs: int = 0
    different_pairs: int = 0
    fitted_votes: int = 0
    other_votes: int = 0  # for "something else", which only fitted feelings offer

    @classmethod
    def of_round(cls, counts: Iterable[int], passes: int) -> "Tally":
        """`counts` says how many pupils at one table chose each emotion."""
        sizes = list(counts)
        votes = sum(sizes)
        pairs = votes * (votes - 1) // 2
        alike = sum(size * (size - 1) // 2 for size in sizes)
        return cls(1, 0, passes, votes, int(pairs > 0), pairs, pairs - alike)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})

    @property
    def division(self) -> float | None:
        """The chance that two pupils at one table chose different emotions."""
        if self.votes < ENOUGH_VOTES or self.voted_rounds < ENOUGH_ROUNDS:
            return None
        return self.different_pairs / self.pairs

    @property
    def division_percent(self) -> float | None:
        return None if self.division is None else 100 * self.different_pairs / self.pairs

    @property
    def other_percent(self) -> float | None:
        if self.fitted_votes < ENOUGH_FITTED_VOTES:
            return None
        return 100 * self.other_votes / self.fitted_votes


@dataclass
class Finding:
    number: int  # of its card
    situation_id: int
    tally: Tally
    withdrawn: int  # sessions that withdrew its card
    flags: int

    @property
    def is_alike(self) -> bool:
        return self.tally.division is not None and self.tally.division < ALIKE_BELOW

    @property
    def may_upset(self) -> bool:
        passes, votes = self.tally.passes, self.tally.votes
        is_often_passed = passes >= 2 and passes / (passes + votes) >= UPSETTING_FROM
        return bool(self.withdrawn or self.flags or is_often_passed)

    @property
    def is_misfit(self) -> bool:
        return self.tally.other_votes >= 2 and (self.tally.other_percent or 0) >= 100 * MISFIT_FROM

    @property
    def is_passed_over(self) -> bool:
        offers = self.tally.played + self.tally.passed_over
        return offers >= ENOUGH_OFFERS and self.tally.passed_over / offers >= PASSED_OVER_FROM


class Lens(models.TextChoices):
    ALL = "all", _("All")
    ALIKE = "alike", _("Everyone answers alike")
    UPSET = "upset", _("May upset")
    PASSED_OVER = "passed-over", _("Rarely chosen")
    MISFIT = "something-else", _("Often something else")


# For each lens: which findings it keeps, and what puts the most telling first.
LENSES: dict[str, tuple[Callable[[Finding], bool], Callable[[Finding], float]]] = {
    Lens.ALL: (lambda each: True, lambda each: -each.tally.played),
    Lens.ALIKE: (lambda each: each.is_alike, lambda each: each.tally.division or 0),
    Lens.UPSET: (
        lambda each: each.may_upset,
        lambda each: -(each.withdrawn + each.flags + each.tally.passes),
    ),
    Lens.PASSED_OVER: (lambda each: each.is_passed_over, lambda each: -each.tally.passed_over),
    Lens.MISFIT: (lambda each: each.is_misfit, lambda each: -(each.tally.other_percent or 0)),
}


def count(lens: str, found: Iterable[Finding]) -> int:
    return sum(map(LENSES[lens][0], found))


def through(lens: str, found: Iterable[Finding]) -> list[Finding]:
    keeps, order = LENSES[lens]
    return sorted(filter(keeps, found), key=order)


def findings(
    library: Library, tallies: Mapping[int, Tally], withdrawals: Mapping[int, list[datetime]]
) -> list[Finding]:
    """`tallies` are by revision id, and `withdrawals` by card number.

    Only play of a situation's present text counts, so rewording it starts afresh.
    Votes for "something else" start afresh with its feelings too.
    """
    situations = wordings.in_force(library, card__in=catalogue.cards(library))
    rows = sorted(situations.values_list("card__number", "position", "pk", "revision_id"))
    in_force = {pk: revision for _number, _position, pk, revision in rows}
    flags = library.suggestions.filter(kind=Suggestion.Kind.FLAG).exclude(revision=None)
    flagged = Counter(flags.values_list("revision", flat=True))
    tallies, earlier = dict(tallies), {*tallies, *flagged}.difference(in_force.values())
    for old, new, has_same_feelings in _with_same_text(earlier, in_force):
        flagged[new] += flagged[old]
        if tally := tallies.get(old):
            tally = tally if has_same_feelings else replace(tally, fitted_votes=0, other_votes=0)
            tallies[new] = tallies[new] + tally if new in tallies else tally
    reworded_at, found, unplayed = _last_rewordings(library), [], Tally()
    for number, _position, pk, revision in rows:
        withdrawn = 0
        if times := withdrawals.get(number):
            withdrawn = sum(pk not in reworded_at or at > reworded_at[pk] for at in times)
        tally, times_flagged = tallies.get(revision, unplayed), flagged.get(revision, 0)
        if tally is not unplayed or withdrawn or times_flagged:
            found.append(Finding(number, pk, tally, withdrawn, times_flagged))
    return found


def with_cards(
    library: Library, found: Sequence[Finding], language: str
) -> list[tuple[Finding, Entry, Line]]:
    entries = catalogue.entries(library, Q(number__in={each.number for each in found}), language)
    lines = {line.situation.pk: (entry, line) for entry in entries for line in entry.lines}
    return [(each, *lines[each.situation_id]) for each in found if each.situation_id in lines]


def _with_same_text(
    earlier: Collection[int], in_force: Mapping[int, int]
) -> Iterator[tuple[int, int, bool]]:
    """Pairs an earlier revision with the one in force, and says whether their feelings agree."""
    fields = "pk", "situation", "text", "feelings"
    old = Revision.objects.filter(pk__in=earlier).values_list(*fields)
    later = Revision.objects.filter(
        pk__in={in_force.get(situation) for _pk, situation, *_rest in old}
    )
    new = {row[1]: row for row in later.values_list(*fields)}
    for pk, situation, text, feelings in old:
        if (now := new.get(situation)) and now[2] == text:
            yield pk, now[0], set(feelings) == set(now[3])


def _last_rewordings(library: Library) -> dict[int | None, datetime]:
    """By situation id."""
    changes = Change.objects.filter(library.sees(), previous__isnull=False).order_by("pk")
    reworded = changes.exclude(previous__text=F("revision__text"))
    return dict(reworded.values_list("revision__situation", "created_at"))
