"""Checks on the wording of a situation: its length and named feelings.

They compare words, not meanings, so a curator sees them as warnings and has the last word.
"""

import re
import unicodedata
from functools import cache
from pathlib import Path

from content.lib.text import ARABIC_MARKS, fold, is_unspaced, without_prefixes

MAX_TEXT = 120
MAX_QUESTION = 100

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
