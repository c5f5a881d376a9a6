"""One school's play, added up by situation for its curators."""

from collections import Counter, defaultdict
from dataclasses import fields
from datetime import datetime

from django.db.models import QuerySet

from classrooms.models import RoundSums, School
from classrooms.models.sums import SituationSums
from content.curation.evidence import Tally
from content.texts import OTHER

FIELDS = [each.name for each in fields(Tally)]


def by_revision(school: School) -> dict[int, Tally]:
    held = SituationSums.objects.filter(school=school).exclude(played=0, passed_over=0)
    return {row[0]: Tally(*row[1:]) for row in held.values_list("revision", *FIELDS)}


def of_rounds(played: QuerySet[RoundSums]) -> dict[int, Tally]:
    """By revision id."""
    totals: dict[int, Counter[str]] = defaultdict(Counter)
    rounds = played.values_list(
        "revision", "spread", "passes", "passed_over", "session__options__fitted"
    )
    for revision, spread, passes, others, is_fitted in rounds.iterator():
        for other in others:
            totals[other]["passed_over"] += 1
        if revision:
            totals[revision].update(vars(Tally.of_round(spread.values(), passes)))
        if revision and is_fitted:
            votes, other = sum(spread.values()), spread.get(OTHER, 0)
            totals[revision].update(fitted_votes=votes, other_votes=other)
    return {revision: Tally(**total) for revision, total in totals.items()}


def withdrawals(school: School) -> dict[int, list[datetime]]:
    """For each card number, the start of every session that withdrew it."""
    found = defaultdict(list)
    sessions = school.sessions.exclude(withdrawn_cards=[]).order_by()
    for started_at, numbers in sessions.values_list("started_at", "withdrawn_cards"):
        if started_at:
            for number in numbers:
                found[number].append(started_at)
    return found
