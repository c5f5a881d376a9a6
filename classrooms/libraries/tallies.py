"""One school's play, added up by situation for its curators."""

from collections import Counter, defaultdict
from datetime import datetime

from classrooms.models import RoundSums, School
from content.curation.evidence import Tally


def by_revision(school: School) -> dict[int, Tally]:
    tallies: dict[int, Tally] = defaultdict(Tally)
    passed_over: Counter[int] = Counter()
    rounds = RoundSums.objects.filter(session__school=school).values_list(
        "revision", "spread", "passes", "passed_over"
    )
    for revision, spread, passes, others in rounds.iterator():
        passed_over.update(others)
        if revision:
            tallies[revision] += Tally.of_round(spread.values(), passes)
    for revision, times in passed_over.items():
        tallies[revision] += Tally(passed_over=times)
    return tallies


def withdrawals(school: School) -> dict[int, list[datetime]]:
    """For each card number, the start of every session that withdrew it."""
    found = defaultdict(list)
    for started_at, numbers in school.sessions.values_list("started_at", "withdrawn_cards"):
        if started_at:
            for number in numbers:
                found[number].append(started_at)
    return found
