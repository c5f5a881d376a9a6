"""Finding the rows of a list that surely are pupils whom the school has. It never guesses."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence

from classrooms.classes.names import is_register_number, loose_name, plain_id
from classrooms.models import Class, Enrolment
from classrooms.rosters.identities import Identities, Identity, lasting_id
from classrooms.rosters.reading.roster import ListedPupil


class Matcher:
    """Pairs rows with identities, from the surest evidence to the weakest.

    A row is known by its position in `listed`, and `classes` holds each row's classes.
    """

    def __init__(
        self,
        listed: Sequence[ListedPupil],
        classes: Sequence[list[Class]],
        identities: Identities,
        *,
        is_oneroster: bool = False,
        user_ids: Mapping[int, Collection[str]] | None = None,
    ) -> None:
        self.listed, self.classes, self.identities = listed, classes, identities
        self.is_oneroster, self.user_ids = is_oneroster, user_ids or {}
        self.names = [loose_name(each) for each in listed]
        self.ids = [plain_id(each.external_id) for each in listed]
        self.found: dict[int, Identity] = {}
        self._taken: set[Identity] = set()
        self._ambiguous: set[int] = set()

    def take(self, row: int, identity: Identity) -> None:
        self.found[row] = identity
        self._taken.add(identity)

    def ids_differ(self, row: int, identity: Identity) -> bool:
        """Whether the IDs speak for two children. Register numbers change, so they never do."""
        listed, own = self.listed[row].external_id, identity.pupil.external_id
        if self.is_oneroster:
            return bool(identity.pupil.sourced_id)
        known = self.user_ids.get(identity.pupil.pk)
        if known and lasting_id(listed) not in identity.ids:
            return self.listed[row].user_id not in known
        if not listed or not own or self.ids[row] in identity.ids:
            return False
        return not (is_register_number(listed) and is_register_number(own))

    def match(self, pupil_ids: Iterable[int], places: Sequence[Enrolment]) -> None:
        """By name in the same class, and by ID and name among all of `pupil_ids`."""
        anywhere = [(None, each) for pk in pupil_ids for each in self.identities.of[pk]]
        present = self._members(place for place in places if place.left_on is None)
        former = self._members(place for place in places if place.left_on)
        self._pair_by_user_id(present + anywhere)
        for members in (present, anywhere):
            self._pair_by_id(members, lambda listed: lasting_id(listed.external_id))
        self._pair_by_name(present)
        self._pair_by_id(anywhere, lambda listed: plain_id(listed.external_id))
        self._pair_by_name(former)

    def match_by_name(self, pupil_ids: Iterable[int]) -> None:
        """In any class, so only those of `pupil_ids` who have no row yet."""
        matched = {each.pupil.pk for each in self._taken}
        free = (pk for pk in pupil_ids if pk not in matched)
        self._pair_by_name([(None, self.identities.of[pk][0]) for pk in free])

    def _members(self, places: Iterable[Enrolment]) -> list[tuple[int | None, Identity]]:
        pairs = dict.fromkeys((each.school_class_id, each.pupil_id) for each in places)
        return [(class_id, each) for class_id, pk in pairs for each in self.identities.of[pk]]

    def _pair_by_user_id(self, members: Sequence[tuple[int | None, Identity]]) -> None:
        """Whatever the name, since a learning platform never gives an id to someone else."""
        rows = {each.user_id: row for row, each in enumerate(self.listed) if each.user_id}
        for _class_id, identity in members:
            for user_id in self.user_ids.get(identity.pupil.pk, ()):
                if user_id in rows:
                    self.take(rows.pop(user_id), identity)

    def _pair_by_name(self, members: Sequence[tuple[int | None, Identity]]) -> None:
        self._pair(members, lambda identity: identity.names, lambda row: self.names[row])

    def _pair_by_id(
        self, members: Sequence[tuple[int | None, Identity]], id_of: Callable[[ListedPupil], str]
    ) -> None:
        self._pair(
            members,
            lambda identity: [(key, name) for key in identity.ids for name in identity.names],
            lambda row: (id_of(self.listed[row]), self.names[row]),
        )

    def _pair(
        self,
        members: Sequence[tuple[int | None, Identity]],
        keys_of: Callable[[Identity], Iterable[Hashable]],
        key_of: Callable[[int], Hashable],
    ) -> None:
        """Each member comes with the id of its class, or with None to match in any class."""
        candidates: defaultdict[Hashable, list[Identity]] = defaultdict(list)
        for class_id, identity in members:
            for key in () if identity in self._taken else keys_of(identity):
                candidates[class_id, key].append(identity)
        groups: defaultdict[Hashable, list[int]] = defaultdict(list)
        for row in range(len(self.listed) if candidates else 0):
            if row not in self.found and row not in self._ambiguous:
                for class_id in dict.fromkeys([None, *(each.pk for each in self.classes[row])]):
                    if (key := (class_id, key_of(row))) in candidates:
                        groups[key].append(row)

        def is_former_name(key: Hashable) -> bool:
            name = self.names[groups[key][0]]
            return all(loose_name(each.pupil) != name for each in candidates[key])

        for key in sorted(groups, key=is_former_name):
            free = [each for each in candidates[key] if each not in self._taken]
            self._pair_namesakes([row for row in groups[key] if row not in self.found], free)

    def _pair_namesakes(self, rows: list[int], free: list[Identity]) -> None:
        """Several are paired only if their IDs line up, or if the order makes no difference."""
        free = [each for each in free if any(not self.ids_differ(row, each) for row in rows)]
        rows = [row for row in rows if any(not self.ids_differ(row, each) for each in free)]
        pupils = {each.pupil.pk for each in free}
        kinds = {
            (self.ids[row], self.listed[row].user_id, *map(id, self.classes[row])) for row in rows
        }
        by_id = {key: each for each in free for key in each.ids}
        with_id = [by_id[self.ids[row]] for row in rows if self.ids[row] in by_id]
        if len(set(with_id)) == len(rows) >= len(pupils):
            free = with_id
        elif len(pupils) == 1 and len(rows) <= len(free):
            pass
        elif len(kinds) == 1 and len(rows) >= len(pupils):
            free.sort(key=lambda each: each is not self.identities.of[each.pupil.pk][0])
        else:
            self._ambiguous.update(rows)
            return
        for row, identity in zip(rows, free, strict=False):
            self.take(row, identity)
