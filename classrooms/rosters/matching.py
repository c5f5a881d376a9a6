"""Finding which pupils of a list the school already has. Nobody is matched twice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from classrooms.models import Pupil
from classrooms.rosters.reading import ListedPupil
from content.wording_checks import fold

Person = Pupil | ListedPupil


def exact_name(person: Person) -> str:
    return f"{person.given} {person.family}".casefold()


def loose_name(person: Person) -> str:
    """The same whatever the accents, hyphens and order of the words."""
    return " ".join(sorted(fold(f"{person.given} {person.family}").replace("-", " ").split()))


def plain_id(external_id: str) -> str:
    """A spreadsheet drops the zeros of 0041."""
    return (external_id.lstrip("0") or "0") if external_id.isdecimal() else external_id.casefold()


def ids_of(pupil: Pupil) -> set[str]:
    return {plain_id(each) for each in (pupil.external_id, pupil.sourced_id) if each}


def share_a_name(listed: ListedPupil, pupil: Pupil) -> bool:
    return not set(loose_name(listed).split()).isdisjoint(loose_name(pupil).split())


class Matcher:
    """Call `pair` from the surest evidence to the weakest. `found` is by position in the list."""

    def __init__(self, listed: Sequence[ListedPupil]) -> None:
        self.listed = listed
        self.found: dict[int, Pupil] = {}
        self._taken: set[int] = set()

    def pair(
        self,
        candidates: Iterable[tuple[Hashable, Pupil]],
        keys: Callable[[int, ListedPupil], Iterable[Hashable]],
        agree: Callable[[ListedPupil, Pupil], bool] = lambda listed, pupil: True,
    ) -> None:
        """Namesakes pair off in order: the first in the list with the first candidate."""
        if len(self.found) == len(self.listed):
            return
        free: defaultdict[Hashable, dict[int, Pupil]] = defaultdict(dict)
        for key, pupil in candidates:
            if pupil.pk not in self._taken:
                free[key][pupil.pk] = pupil
        for position, listed in enumerate(self.listed if free else ()):
            if position in self.found:
                continue
            options = (
                (key, pupil)
                for key in keys(position, listed)
                for pupil in free.get(key, {}).values()
                if pupil.pk not in self._taken and agree(listed, pupil)
            )
            if match := next(options, None):
                key, pupil = match
                self.found[position] = free[key].pop(pupil.pk)
                self._taken.add(pupil.pk)
