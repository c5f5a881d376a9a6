"""Finding pupils' names in a text, and telling how sure it is that they are meant."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import regex

from classrooms.models import Pupil, School
from classrooms.privacy.everyday_words import NAMES_THAT_ARE_WORDS, PARTICLES
from content.lib.text import fold
from games.models import Player

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]"
LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--{UNSPACED}--ʼ]"
# The prefix is the O of O'Connor, but also the d of "le chat d'Emma".
WORD = rf"(?:(?P<prefix>{LETTER})['’ʼ‘`´])?(?P<stem>{LETTER}+)"
WITHIN_A_NAME = regex.compile(r"[ \t\xa0\u3000,'’ʼ·・\p{Pd}]*")
ANOTHER_NAME = regex.compile(r" \p{Lu}\p{Ll}")
STRUCK = "…"


def _words(text: str, unspaced: Iterable[str] = (f"{UNSPACED}+",)) -> list[regex.Match[str]]:
    """A script without spaces has no words to find, so `unspaced` says what to look for."""
    pattern = "|".join([*unspaced, UNSPACED, WORD])
    return list(regex.finditer(pattern, text, flags=regex.V1))


def _spellings(word: regex.Match[str]) -> set[str]:
    stem = word["stem"] or word[0]
    return {fold(stem), fold((word["prefix"] or "") + stem)}


def _parts(name: str) -> set[str]:
    """Those that can name someone by themselves."""
    parts = {part for word in _words(name) for part in _spellings(word) if not part.isdigit()}
    parts = {part for part in parts if len(part) > 1 or regex.match(UNSPACED, part)}
    return parts - PARTICLES or parts


@dataclass(frozen=True)
class Run:
    """Words in a row that are all parts of one name."""

    name: "Name"
    words: tuple[tuple[int, int], ...]  # where each starts and ends
    parts: frozenset[str]

    @property
    def start(self) -> int:
        return self.words[0][0]

    @property
    def end(self) -> int:
        return self.words[-1][1]

    @property
    def is_full_name(self) -> bool:
        return len(self.words) > 1 and self.name.is_whole(self.parts)

    @property
    def has_first_name(self) -> bool:
        return bool(self.parts & self.name.given or self.parts - self.name.family)

    def covers(self, other: "Run") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Run") -> bool:
        return self.start < other.end and other.start < self.end


class Name:
    """Matches whole words, whatever their case, accents and order."""

    def __init__(self, given: str, family: str, nicknames: str = "") -> None:
        self.given, self.family = _parts(given), _parts(family)
        self.parts = self.given | self.family | _parts(nicknames)
        whole = f"{given} {family} {nicknames}"
        self._links = PARTICLES | {part for word in _words(whole) for part in _spellings(word)}
        self._unspaced = sorted(regex.findall(f"{UNSPACED}+", whole), key=len, reverse=True)

    @classmethod
    def of(cls, pupil: Pupil, nicknames: str = "") -> Self:
        shown = Player.objects.filter(attendance__pupil=pupil).values_list("name", flat=True)
        return cls(pupil.given, pupil.family, " ".join([*shown, nicknames]))

    def is_whole(self, parts: Collection[str]) -> bool:
        return not self.given.isdisjoint(parts) and not self.family.isdisjoint(parts)

    def runs_in(self, text: str) -> Iterator[Run]:
        row: list[regex.Match[str]] = []
        for word in _words(text, self._unspaced):
            if _spellings(word) & self._links:
                if row and not WITHIN_A_NAME.fullmatch(text, row[-1].end(), word.start()):
                    yield from self._run(row)
                    row = []
                row.append(word)
        yield from self._run(row)

    def _run(self, row: list[regex.Match[str]]) -> Iterator[Run]:
        """Particles and initials count only between two parts of the name."""
        found = [_spellings(word) & self.parts for word in row]
        if named := [place for place, parts in enumerate(found) if parts]:
            spans = map(self._span, row[named[0] : named[-1] + 1])
            yield Run(self, tuple(spans), frozenset().union(*found))

    def _span(self, word: regex.Match[str]) -> tuple[int, int]:
        keeps_prefix = word["prefix"] and fold(word["prefix"] + word["stem"]) not in self.parts
        return word.start("stem" if keeps_prefix else 0), word.end()


def _runs(names: Iterable[Name], text: str) -> list[Run]:
    letters = regex.sub(r"['’ʼ‘`]", "", fold(text))
    likely = [name for name in names if any(part in letters for part in name.parts)]
    return [run for name in likely for run in name.runs_in(text)]


@dataclass(frozen=True)
class Finding:
    """Where one text names the pupils who are looked for."""

    text: str
    certain: list[Run]
    doubtful: list[Run]  # may be somebody else, or an everyday word
    names_others: bool = False

    def __bool__(self) -> bool:
        return bool(self.certain or self.doubtful)

    @property
    def is_only_about_them(self) -> bool:
        return bool(self.certain) and not self.names_others


class Search:
    """Looks for some of a school's pupils, knowing who else a name might mean."""

    def __init__(self, school: School, pupils: Iterable[Pupil], nicknames: str = "") -> None:
        self.school = school
        self.names = {pupil: Name.of(pupil, nicknames) for pupil in pupils}

    @cached_property
    def _others(self) -> list[Name]:
        pupils = self.school.pupils.exclude(pk__in=[pupil.pk for pupil in self.names])
        staff = self.school.memberships.values_list("user__name", flat=True)
        return [
            *(Name(given, family) for given, family in pupils.values_list("given", "family")),
            *(Name("", name) for name in staff),
        ]

    def is_in(self, text: str) -> bool:
        """Whether it holds any part of their names, whoever is meant."""
        return bool(_runs(self.names.values(), text))

    def find(
        self, text: str, *, known: Collection[Pupil] = (), possible: Collection[Pupil] = ()
    ) -> Finding:
        """A first name is enough for pupils whom the writer has `known`, and any part of a name
        raises a doubt about `possible` ones. The rest take the given and the family name."""
        if not (runs := _runs(self.names.values(), text)):
            return Finding(text, [], [])
        others = _runs(self._others, text)
        runs = [run for run in runs if not any(_is_theirs(run, other) for other in others)]
        certain, doubtful = [], []
        for pupil, name in self.names.items():
            own = [run for run in runs if run.name is name]
            is_whole = name.is_whole({part for run in own for part in run.parts})
            for run in own:
                rivals = [other for other in others if other.overlaps(run)]
                is_spelt_out = run.is_full_name and not any(each.is_full_name for each in rivals)
                is_only_one = pupil in known and not rivals
                if is_spelt_out or (is_only_one and _is_plainly_a_first_name(run, text)):
                    certain.append(run)
                elif is_whole or pupil in known or pupil in possible:
                    doubtful.append(run)
        names_others = any(
            other.has_first_name and not any(run.covers(other) for run in certain)
            for other in others
        )
        return Finding(text, certain, doubtful, names_others)


def _is_theirs(run: Run, other: Run) -> bool:
    """The Emma of "Emma Watts" is not Emma Stone."""
    is_longer = len(other.words) > len(run.words)
    return other.is_full_name and other.covers(run) and (is_longer or not run.is_full_name)


def _is_plainly_a_first_name(run: Run, text: str) -> bool:
    """Not Will in "Will we win?", Harry in "Harry Potter", nor a family name."""
    is_written_as_a_word = text[run.start].islower() and not text.islower()
    return run.has_first_name and not (
        run.parts <= NAMES_THAT_ARE_WORDS
        or is_written_as_a_word
        or ANOTHER_NAME.match(text, run.end)
    )


def struck(text: str, runs: Iterable[Run]) -> str:
    """The text with an ellipsis for each word of the runs."""
    pieces, done = [], 0
    for start, end in sorted({word for run in runs for word in run.words}):
        if start >= done:
            pieces += [text[done:start], STRUCK]
        done = max(done, end)
    return "".join([*pieces, text[done:]])
