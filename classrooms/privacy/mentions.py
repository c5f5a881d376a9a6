"""Finding a pupil's name in what other people typed."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import regex
from django.db.models import Q, QuerySet

from classrooms.models import Pupil, Session
from content.wording_checks import fold
from games.models import Player

WORD = regex.compile(r"[\p{L}\p{N}]+")
WRITTEN_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")  # with its accents still on
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]")
# Parts of family names that are everyday words, and name nobody by themselves.
PARTICLES = frozenset(
    "al da de del der des di do dos du el la las le les los of the van von".split()
)


def _words(text: str) -> list[str]:
    return list(WORD.findall(fold(text)))


class Name:
    """Matches whole words, whatever their case, accents and order."""

    def __init__(self, pupil: Pupil, nicknames: str = "") -> None:
        shown = Player.objects.filter(attendance__pupil=pupil).values_list("name", flat=True)
        self.given, self.family = self._parts(pupil.given), self._parts(pupil.family)
        self.any = self.given | self.family | self._parts(" ".join([*shown, nicknames]))

    @staticmethod
    def _parts(name: str) -> set[str]:
        words = {word for word in _words(name) if len(word) > 1 or UNSPACED.match(word)}
        words = {word for word in words if not word.isdigit()}
        return words - PARTICLES or words

    @staticmethod
    def _holds(text: str, parts: Iterable[str]) -> bool:
        words = _words(text)
        return any(part in ("".join(words) if UNSPACED.match(part) else words) for part in parts)

    def is_hinted_in(self, text: str) -> bool:
        return self._holds(text, self.any)

    def is_whole_in(self, text: str) -> bool:
        return self._holds(text, self.given) and self._holds(text, self.family)

    def is_spelt_out_in(self, text: str) -> bool:
        """With its parts side by side, since Will May is not in "you may win, or they will"."""
        words = [word for word in _words(text) if word in self.any or word not in PARTICLES]
        return any(self.is_whole_in(f"{one} {two}") for one, two in pairwise(["", *words]))

    def struck_from(self, text: str) -> str:
        return str(WRITTEN_WORD.sub(lambda at: "…" if self.is_hinted_in(at[0]) else at[0], text))

    def rows_naming(self, rows: QuerySet[Any], field: str, *, near: Q) -> QuerySet[Any]:
        """Any part of the name counts in rows `near` the pupil. Elsewhere in the school, where it
        probably means a namesake, it takes the given and the family name together."""
        written = rows.exclude(**{field: ""})
        close = written.filter(near).values_list("pk", field)
        found = {pk for pk, text in close if self.is_hinted_in(text)}
        found |= {pk for pk, text in written.values_list("pk", field) if self.is_whole_in(text)}
        return rows.filter(pk__in=found)


def sessions_near(pupil: Pupil) -> QuerySet[Session]:
    """Those of any class that they were ever in, and quick sessions, which anyone may join."""
    return pupil.school.sessions.filter(
        Q(school_class__in=pupil.enrolments.values("school_class"))
        | Q(pk__in=pupil.attendances.values("session"))
        | Q(school_class=None)
    )


def notes_naming(pupil: Pupil, nicknames: str = "") -> QuerySet[Session]:
    near = Q(pk__in=sessions_near(pupil))
    return Name(pupil, nicknames).rows_naming(pupil.school.sessions.all(), "note", near=near)
