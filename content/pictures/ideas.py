"""Matching clues to pictures by the words of their descriptions, for computer players."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from content.deck.files import ORIGINAL, DeckFiles
from content.lib.own_language import codes_of
from content.lib.text import HAN, fold, is_unspaced, without_prefixes
from content.models import Picture

STEM_LENGTH = 6
IDEA_WEIGHT = 0.5  # a word that only one picture has is worth 1


@dataclass(frozen=True)
class Idea:
    """A ready-made clue. Both fields are by language."""

    clues: dict[str, str]
    stems: dict[str, set[str]]


def stems(text: str) -> set[str]:
    """Chinese has no spaces to split at, so its characters count, alone and in pairs."""
    runs = re.findall(f"[{HAN}]+", text)
    found = {run[at : at + size] for run in runs for size in (1, 2) for at in range(len(run))}
    for word in re.findall(rf"[^\W{HAN}]{{3,}}", fold(text)):
        bare = (each for each in without_prefixes(word) if len(each) >= 3)
        found |= {re.sub(r"(?<=\w{3})(ing|s)$", "", each)[:STEM_LENGTH] for each in bare}
    return found


def _listed_stems(words: str) -> set[str]:
    """A list has spaces in every language, so a Chinese word is not taken apart."""
    listed = ({word[:2]} if is_unspaced(word) else stems(word) for word in words.split())
    return set().union(*listed)


@cache
def ideas() -> dict[str, Idea]:
    found = {}
    for row in DeckFiles().labelled("ideas.toml", "idea"):
        versions = {ORIGINAL: row, **row["translations"]}
        found[row["slug"]] = Idea(
            clues={language: each["clue"] for language, each in versions.items()},
            stems={language: _listed_stems(each["words"]) for language, each in versions.items()},
        )
    return found


def clue_for(slug: str, language: str) -> str:
    clues = ideas()[slug].clues
    return clues.get(codes_of(language)[-1], clues[ORIGINAL])


def ideas_in(text: str) -> set[str]:
    """Nothing says which language a text is in, so take the one that finds the most."""
    words = stems(text)
    by_language: dict[str, set[str]] = {}
    for slug, idea in ideas().items():
        for language, own in idea.stems.items():
            by_language.setdefault(language, set()).update([slug] if words & own else [])
    return max(by_language.values(), key=len)


def pictures_by_idea(pictures: Iterable[Picture]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for picture in pictures:
        for slug in sorted(ideas_in(picture.description)):
            found.setdefault(slug, []).append(picture.slug)
    return found


def best_fits(clue: str, pictures: Sequence[Picture], language: str) -> list[str]:
    """The slugs of those that share a word or an idea with the clue, best first."""
    words, evoked = stems(clue), ideas_in(clue)
    shared = {each: words & stems(each.local("description", language)) for each in pictures}
    spread = Counter(word for found in shared.values() for word in found)
    worth = {
        each.slug: sum(1 / spread[word] for word in sorted(found))
        + IDEA_WEIGHT * len(evoked & ideas_in(each.description))
        for each, found in shared.items()
    }
    return sorted(filter(worth.get, worth), key=lambda slug: (-worth[slug], slug))
