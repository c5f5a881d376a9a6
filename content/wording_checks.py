"""Checks on the wording of a situation: its length, named feelings and near-duplicates.

They compare words, not meanings, so a curator sees them as warnings and has the last word.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

from content.lib.text import ARABIC_MARKS, fold, is_unspaced, without_prefixes

K = TypeVar("K")

MAX_TEXT = 120
MAX_QUESTION = 100

# The share of letter triples that two texts must have in common (Dice's coefficient).
NEAR_DUPLICATE_SHARE = 0.6

DECK = Path(__file__).parent / "deck"

_WORD = re.compile(rf"(?:[^\W_]|[{ARABIC_MARKS}])+")


def named_feelings(text: str, language: str = "en") -> list[str]:
    """Return the feeling words in the text, as written, in order and once each.

    A regional code such as "en-gb" uses its base language. A language with no list gives none.
    """
    feelings = _feeling_words().get(_base(language))
    if feelings is None:
        return []
    found: dict[str, str] = {}
    for word in _WORD.findall(unicodedata.normalize("NFC", text)):
        if is_unspaced(word):
            found |= {match[0]: match[0] for match in feelings.finditer(word)}
        elif any(map(feelings.fullmatch, without_prefixes(fold(word)))):
            found.setdefault(fold(word), word)
    return list(found.values())


def _base(language: str) -> str:
    return re.split("[-_]", language.lower())[0]


@cache
def _feeling_words() -> dict[str, re.Pattern[str]]:
    """By language. Each file has regular expressions for whole words, and comments after a #."""
    found = {}
    for path in DECK.glob("*/feeling_words.txt"):
        patterns = fold(re.sub("#.*", "", path.read_text("utf-8"))).split()
        found[_base(path.parent.name)] = re.compile("|".join(patterns))
    return found


def near_duplicates(text: str, others: Mapping[K, str]) -> list[K]:
    """Return the keys of the texts that are worded almost like this one, closest first."""
    triples = _letter_triples(text)
    if not triples:
        return []
    shares: dict[K, float] = {}
    for key, other in others.items():
        other_triples = _letter_triples(other)
        share = 2 * len(triples & other_triples) / (len(triples) + len(other_triples))
        if share >= NEAR_DUPLICATE_SHARE:
            shares[key] = share
    return sorted(shares, key=shares.__getitem__, reverse=True)


# Cached because the same deck is compared again at every keystroke.
@lru_cache(maxsize=2048)
def _letter_triples(text: str) -> frozenset[str]:
    padded = f" {' '.join(_WORD.findall(fold(text)))} "
    return frozenset(padded[start : start + 3] for start in range(len(padded) - 2))
