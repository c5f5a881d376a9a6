"""Normalising text, for searching and comparing."""

import re
import unicodedata

HAN = "\u3400-\u9fff"  # Chinese characters, which are written with no space between words
ARABIC_MARKS = "\u064b-\u065f\u0670"  # short vowels and the like, which a writer may leave out

# And, so; with, like, for; the. Arabic joins these to the next word.
_ARABIC_PREFIXES = re.compile("[وف]?(?:لل|[بكل]?(?:ال)?)")
_SPELLINGS = {"œ": "oe", "æ": "ae", "’": "'", "‘": "'", "\N{ARABIC TATWEEL}": ""}
_SIGN = re.compile(r"[^\x00-\x7f\w]")  # only these can be accents, and a search folds thousands


def fold(text: str) -> str:
    """Return the text without case, accents or extra spaces, for searching and comparing."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    if not letters.isascii():
        letters = _SIGN.sub(_unless_accent, letters)
        for old, new in _SPELLINGS.items():
            letters = letters.replace(old, new)
    return " ".join(letters.split())


def _unless_accent(found: re.Match[str]) -> str:
    return "" if unicodedata.combining(found[0]) else found[0]


def is_unspaced(text: str) -> bool:
    return re.search(f"[{HAN}]", text) is not None


def without_prefixes(word: str) -> list[str]:
    """The word, and what is left of an Arabic one after each beginning that may be a prefix."""
    return [word[cut:] for cut in range(5) if word[cut:] and _ARABIC_PREFIXES.fullmatch(word[:cut])]
