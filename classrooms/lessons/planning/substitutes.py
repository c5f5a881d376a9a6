"""The situations of a lesson that a class cannot be dealt, and what it gets in their place."""

from collections.abc import Collection
from itertools import chain

from classrooms.models import Class
from classrooms.models.supports import avoided_by_class, avoided_tags
from content.models import Library
from content.programme.catalogue import Entry
from content.programme.situations import LessonSituation, Situations
from content.programme.substitutes import Candidates


class Substitutes:
    """Reads the cards once for all classes of the same age that leave out the same subjects."""

    def __init__(self, library: Library, classes: Collection[Class]) -> None:
        self.library, self.candidates = library, Candidates(library)
        self._read: dict[tuple[int, frozenset[str]], Situations] = {}
        self._avoided = avoided_by_class(classes)
        self._found: dict[tuple[Situations, int], list[LessonSituation]] = {}

    def of(self, school_class: Class, entry: Entry) -> list[LessonSituation]:
        limits = _limits(school_class, self._avoided[school_class.pk])
        situations, revision = self._situations(limits), entry.revision
        if (key := (situations, revision.pk)) not in self._found:
            found = situations.of(revision) if situations.has_problem(revision) else []
            self._found[key] = [each for each in found if each.problem]
        return self._found[key]

    def _situations(self, limits: tuple[int, frozenset[str]]) -> Situations:
        if limits not in self._read:
            self._read[limits] = Situations(self.library, *limits, self.candidates)
            # One query for every lesson, rather than one for each.
            self._read[limits].playable(chain(*self.candidates.in_lessons.values()))
        return self._read[limits]


def needs_substitutes(school_class: Class, entry: Entry) -> bool:
    """Without looking for them."""
    limits = _limits(school_class, avoided_tags(school_class))
    return Situations(school_class.school.library, *limits).has_problem(entry.revision)


def _limits(school_class: Class, avoided: set[str]) -> tuple[int, frozenset[str]]:
    return school_class.age, frozenset({*school_class.excluded_tags, *avoided})
