"""The situations of a lesson that a class cannot be dealt, and what it gets in their place."""

from classrooms.models import Class
from classrooms.models.supports import avoided_tags
from content.models import Library
from content.programme.catalogue import Entry
from content.programme.situations import LessonSituation, Situations


class Substitutes:
    """Reads the cards once for all classes of the same age that leave out the same subjects."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._read: dict[tuple[int, frozenset[str]], Situations] = {}

    def of(self, school_class: Class, entry: Entry) -> list[LessonSituation]:
        key = (
            school_class.age,
            frozenset({*school_class.excluded_tags, *avoided_tags(school_class)}),
        )
        if key not in self._read:
            self._read[key] = Situations(self.library, *key)
        return [each for each in self._read[key].of(entry.revision) if each.problem]
