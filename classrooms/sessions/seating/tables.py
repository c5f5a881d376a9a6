"""Split a class into tables. Pure: pupils are ids, and chance comes from the caller."""

import random
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import combinations

from classrooms.sessions.seating.search import Party, Rivals, Shape, arrange, mix


class Reason(StrEnum):
    APART_BUT_SHARE_A_DEVICE = "apart_but_share_a_device"
    GROUP_TOO_LARGE = "group_too_large"
    GROUPS_DO_NOT_FIT = "groups_do_not_fit"
    TOO_MANY_APART = "too_many_apart"


class SeatingError(Exception):
    """No plan respects every wish. The caller words it, with the names of `pupils`."""

    def __init__(self, reason: Reason, pupils: Collection[int]) -> None:
        self.reason = reason
        self.pupils = tuple(sorted(pupils))
        super().__init__(reason, self.pupils)


def plan_tables(
    pupils: Sequence[int],
    *,
    size: int,
    smallest: int,
    largest: int,
    apart: Collection[tuple[int, int]] = (),
    together: Collection[Collection[int]] = (),
    buddies: Collection[tuple[int, int]] = (),
    met: Mapping[frozenset[int], int] | None = None,
    rng: random.Random,
) -> list[list[int]]:
    """Seat every pupil at even tables of about `size`, largest table first.

    A table falls below `smallest` only when the head count leaves no choice. `together` groups
    share a device, `apart` pairs never share a table, and pairs counted in `met` are avoided.
    `buddies` share a table wherever all of that allows it.
    Wishes about anyone who is not in `pupils` are ignored, so absences need no filtering.
    """
    if not 1 <= smallest <= largest:
        raise ValueError(f"A table cannot hold from {smallest} to {largest} players.")
    parties = _parties(pupils, together)
    if not parties:
        return []
    for party in parties:
        if len(party) > largest:
            raise SeatingError(Reason.GROUP_TOO_LARGE, party)
    rng.shuffle(parties)
    rivals = _rivals(parties, apart)
    shapes = _shapes(sum(map(len, parties)), size, smallest, largest)
    tables = _first_plan(shapes, rivals, rng)
    if tables is None:
        raise _explain(shapes, rivals, rng)
    groups = list(together)
    for pair in buddies:
        with suppress(SeatingError):
            parties = _parties(pupils, [*groups, pair])
            joined = _rivals(rng.sample(parties, len(parties)), apart)
            if plan := max(map(len, joined)) <= largest and _first_plan(shapes, joined, rng):
                tables, rivals, groups = plan, joined, [*groups, pair]
    if met:
        tables = mix(tables, rivals, met, rng)
    for table in tables:
        rng.shuffle(table)
    # Pupils who share a device get neighbouring seats.
    seated = [[pupil for party in table for pupil in party] for table in tables]
    return sorted(seated, key=len, reverse=True)


def _parties(pupils: Sequence[int], together: Collection[Collection[int]]) -> list[Party]:
    party_of: dict[int, Party] = {pupil: (pupil,) for pupil in pupils}
    for group in together:
        merged = tuple(sorted({mate for pupil in group for mate in party_of.get(pupil, ())}))
        party_of.update(dict.fromkeys(merged, merged))
    return sorted(set(party_of.values()))


def _rivals(parties: list[Party], apart: Collection[tuple[int, int]]) -> Rivals:
    party_of = {pupil: party for party in parties for pupil in party}
    rivals: Rivals = {party: set() for party in parties}
    for one, other in apart:
        if one == other or one not in party_of or other not in party_of:
            continue
        if party_of[one] == party_of[other]:
            raise SeatingError(Reason.APART_BUT_SHARE_A_DEVICE, (one, other))
        rivals[party_of[one]].add(party_of[other])
        rivals[party_of[other]].add(party_of[one])
    return rivals


def _shapes(heads: int, size: int, smallest: int, largest: int) -> list[Shape]:
    """Every way to lay out the room, best first."""
    fewest = -(-heads // largest)
    if fewest * smallest > heads:
        # Computer players must fill up; each further table would need more of them.
        smallest, size = 1, largest
    shapes = [
        Shape(tables, low, high)
        for tables in range(fewest, heads // smallest + 1)
        for low in range(smallest, heads // tables + 1)
        for high in range(-(-heads // tables), largest + 1)
    ]

    def badness(shape: Shape) -> tuple[float, int, int, int]:
        # Unevenness trades against size: thirteen pairs sit as 6-6-6-4-4, not as thirteen twos.
        uneven = max(0, shape.high - shape.low - 1)
        return abs(heads / shape.tables - size) + uneven, uneven, shape.tables, -shape.low

    return sorted(shapes, key=badness)


def _first_plan(
    shapes: list[Shape], rivals: Rivals, rng: random.Random
) -> list[list[Party]] | None:
    low, high = min(shape.low for shape in shapes), max(shape.high for shape in shapes)
    loosest: dict[int, list[list[Party]] | None] = {}
    for shape in shapes:
        # One failure with the loosest sizes rules out every shape with that many tables.
        if shape.tables not in loosest:
            loosest[shape.tables] = arrange(Shape(shape.tables, low, high), rivals, rng)
        if loosest[shape.tables] and (tables := arrange(shape, rivals, rng)):
            return tables
    return next(filter(None, loosest.values()), None)


def _explain(shapes: list[Shape], rivals: Rivals, rng: random.Random) -> SeatingError:
    def fails_with_only(kept: Collection[Party]) -> bool:
        relaxed = {party: rivals[party] if party in kept else set() for party in rivals}
        return _first_plan(shapes, relaxed, rng) is None

    if fails_with_only(()):
        sharing = [pupil for party in rivals if len(party) > 1 for pupil in party]
        return SeatingError(Reason.GROUPS_DO_NOT_FIT, sharing)
    groups = _linked_groups(rivals)
    to_blame = next(filter(fails_with_only, groups), None) or set().union(*groups)
    return SeatingError(Reason.TOO_MANY_APART, [pupil for party in to_blame for pupil in party])


def _linked_groups(rivals: Rivals) -> list[set[Party]]:
    """The sets of parties that keep-apart pairs link, directly or through one another."""
    groups: list[set[Party]] = []
    for one, other in combinations(rivals, 2):
        if other in rivals[one]:
            linked = [group for group in groups if one in group or other in group]
            groups = [group for group in groups if group not in linked]
            groups.append({one, other}.union(*linked))
    return sorted(groups, key=len)
