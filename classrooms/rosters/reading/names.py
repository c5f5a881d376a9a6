"""Cleaning names, and dividing a whole name into given and family."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile

from content.sheets import normalise_heading, unescape

from .layout import NameOrder
from .vocabulary import PARTICLES, SUFFIXES

# Longer than any name, so that a cut one is still refused, and short enough to bound the work.
_LONGEST_CELL = 400
# The joiners U+200C and U+200D stay: Persian and Indic names are spelt with them.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f"
    r"\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)
_MARKER = re.compile(r"\(?#?\d{1,5}(?: ?[.):\-–、] ?| )(?=[^\W\d])|[-–—*•·▪◦☐] ?(?=\w)")
_EMAIL = re.compile(r"[<(]?[\w.+'-]+@[\w-]+(?:\.[\w-]+)+[>)]?")
_PLACEHOLDERS = frozenset({"-", "--", "–", "—", ".", "n/a", "#n/a", "#ref!", "#name?", "#value!"})
_TWO_FAMILY_NAMES = frozenset({"es", "ca", "gl"})


def clean(cell: str) -> str:
    visible = _INVISIBLE.sub("", unescape(cell[:_LONGEST_CELL]))
    text = " ".join(unicodedata.normalize("NFC", visible).split())
    return "" if text.lower() in _PLACEHOLDERS or text == "NULL" else text


def has_marker(text: str) -> bool:
    return bool(_MARKER.match(text))


def bare_name(cell: str) -> str:
    """A name without the number, bullet, e-mail address or comma that a typed list adds."""
    text = clean(cell)
    if marker := _MARKER.match(text):
        text = text[marker.end() :]
    if "@" in text:
        text = " ".join(_EMAIL.sub("", text).split())
    return text.strip(" ,;")


def order_shown_by(names: Iterable[str]) -> NameOrder | None:
    """The order that commas or capitals show in most of the names: "Lee, Ann", "Ann LEE"."""
    votes = Counter(_order_of(name) for name in names if " " in name or "," in name)
    return next((order for order, count in votes.items() if count * 2 > votes.total()), None)


def _order_of(name: str) -> NameOrder | None:
    if _at_comma(name):
        return NameOrder.FAMILY_FIRST
    words = [word for word in name.split() if normalise_heading(word) not in SUFFIXES]
    if len(words) < 2 or _in_capitals(words[0]) == _in_capitals(words[-1]):
        return None
    return NameOrder.FAMILY_FIRST if _in_capitals(words[0]) else NameOrder.GIVEN_FIRST


def split_name(
    name: str, order: NameOrder, *, language: str = "en", chosen: bool = False
) -> tuple[str, str]:
    """(given, family). A comma follows the family name, unless the user has `chosen` otherwise."""
    if halves := _at_comma(name):
        before, after = halves
        return (before, after) if chosen and order == NameOrder.GIVEN_FIRST else (after, before)
    words = name.split()
    if len(words) < 2:
        return name, ""
    family_words = 2 if language[:2] in _TWO_FAMILY_NAMES and len(words) > 2 else 1
    if order == NameOrder.FAMILY_FIRST:
        cut = _end_of_family(words, family_words)
        return " ".join(words[cut:]), " ".join(words[:cut])
    cut = _start_of_family(words, family_words)
    return " ".join(words[:cut]), " ".join(words[cut:])


def without_part(name: str, part: str) -> str | None:
    """What is left of a whole name when `part` is taken from one end, if it is there."""
    words, unwanted = name.replace(",", " ").split(), part.casefold().split()
    folded, count = [word.casefold() for word in words], len(unwanted)
    if count and folded[:count] == unwanted:
        return " ".join(words[count:])
    if count and folded[-count:] == unwanted:
        return " ".join(words[:-count])
    return None


def _at_comma(name: str) -> tuple[str, str] | None:
    parts = [part.strip() for part in name.replace("，", ",").split(",") if part.strip()]
    if len(parts) < 2:
        return None
    suffixes = [part for part in parts[1:] if normalise_heading(part) in SUFFIXES]
    rest = [part for part in parts[1:] if part not in suffixes]
    return (" ".join([parts[0], *suffixes]), " ".join(rest)) if rest else None


def _end_of_family(words: list[str], family_words: int) -> int:
    capitals = len(list(takewhile(lambda word: word.isupper() or _is_particle(word), words)))
    if capitals < len(words) and any(map(_in_capitals, words[:capitals])):
        return capitals
    particles = len(list(takewhile(_is_particle, words)))
    return min(particles + family_words, len(words) - 1)


def _start_of_family(words: list[str], family_words: int) -> int:
    end = len(words) - (len(words) > 2 and normalise_heading(words[-1]) in SUFFIXES)
    capitals = len(list(takewhile(_in_capitals, reversed(words[:end]))))
    cut = max(1, end - (capitals if 0 < capitals < end else family_words))
    while cut > 1 and _is_particle(words[cut - 1]):
        cut -= 1
    return cut


def _in_capitals(word: str) -> bool:
    """Initials, as in "Sam O." and "J.-P.", do not count."""
    return word.isupper() and "." not in word and sum(map(str.isalpha, word)) > 1


def _is_particle(word: str) -> bool:
    return normalise_heading(word) in PARTICLES
