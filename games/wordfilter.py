"""Catch rude words in the names and clues that children type.

Refusing a child's real name is worse than missing a rude word, which the teacher can still remove.
So an entry matches whole words only, unless its list says otherwise: see `wordlists/README.md`.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from content.lib.text import HAN, is_unspaced

WORDLISTS = Path(__file__).parent / "wordlists"

# Digits, symbols and letters of other alphabets that can pass for each Latin letter.
LOOK_ALIKES = {
    "a": "4@аαɑᴀ",
    "b": "8вьβʙ",
    "c": "(¢©сςϲᴄ",
    "d": "ԁᴅ",
    "e": "3€еєεᴇ",
    "f": "ƒꜰ",
    "g": "69ɡɢ",
    "h": "нһηʜ",
    "i": "1!|¡ıіιɪ",
    "j": "јᴊ",
    "k": "кκᴋ",
    "l": "1|£łʟ",
    "m": "мμᴍ",
    "n": "ñпηνɴ",
    "o": "0øоοσᴏ",
    "p": "рρᴘ",
    "r": "®гяʀ",
    "s": "5$§ѕꜱ",
    "t": "7+тτᴛ",
    "u": "vµμυսᴜ",
    "v": "νᴠ",
    "w": "шωᴡ",
    "x": "×хχ",
    "y": "¥уүγʏ",
    "z": "2ᴢ",
}
# And what can pass for a letter of another alphabet.
LOOK_ALIKES |= dict(zip("аверсухікмнот", "abepcyxikmhot", strict=True))
LOOK_ALIKES |= {"б": "6", "з": "3", "и": "u", "о": "o0", "ة": "ه", "ي": "ىی", "ك": "ک"}

LETTER = r"[^\W\d_]"
GAP = r"[\W_]*"
START, END = rf"(?<!{LETTER})", rf"(?!{LETTER})"
NOT_AFTER_APOSTROPHE = rf"(?<!{LETTER}')"

SPELT_OUT = re.compile(rf"{START}{LETTER}(?:[\W_]+{LETTER}{END}){{2,}}")
NAME_AND_INITIAL = re.compile(rf"{LETTER}{{3,}} {LETTER}")
FIRST_WORD = re.compile(rf"{LETTER}{{2,}}")
LATIN, CYRILLIC = re.compile("[a-z]"), re.compile("[\u0400-\u04ff]")
ARABIC = re.compile("[\u0600-\u06ff]")
EDGE_OF_HAN = re.compile(rf"(?<=[{HAN}])(?=[^\W{HAN}])|(?<=[^\W{HAN}])(?=[{HAN}])")
NUMBER = re.compile(r"[\d\s.,:/+*()-]+")
LONG_RUN = re.compile(r"(.)\1{3,}")
INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")
BOXED_LETTER = re.compile(r"(?:CIRCLED|SQUARED|INDICATOR SYMBOL) (?:LATIN CAPITAL )?LETTER (\w)$")


class _Entry:
    """One line of a list, as patterns that see through disguises."""

    def __init__(self, line: str) -> None:
        # With no spaces there are no whole words. One character is too often part of another word.
        self.line = f"*{line}*" if is_unspaced(line) and len(line) > 1 else line
        self.words = _without_accents(line).strip("*").split()
        self.letters = [frozenset(_forms(letter)) for letter in "".join(self.words)]

    def occurs_in(self, text: str) -> bool:
        # Compiling every pattern would keep the first pupil waiting for a second.
        absent = sum(forms.isdisjoint(text) for forms in self.letters)
        if absent > text.count("*"):
            return False
        joined, broken = self._patterns
        # Neighbouring words spell something by chance, as in "mer de nuages". So a broken-up word
        # counts only if it is all that was typed, or could never be an accident.
        matches = [*joined.finditer(text), *map(broken.fullmatch, {text, *text.split()})]
        if self.line.startswith("*") and self.line.endswith("*"):
            matches += broken.finditer(text)
        return any(match and not self._is_coincidence(match[1]) for match in matches)

    @cached_property
    def _patterns(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        """For the entry as it is listed, and for its letters with anything between them."""
        words = [_letter_patterns(word) for word in self.words]
        before = "" if self.line.startswith("*") else START
        if ARABIC.match(self.words[0]):
            before += "(?:و?ال|يا)?"  # "the" and "you", which are joined to the word
        after = "" if self.line.endswith("*") else END
        joined = GAP.join(map("".join, words))
        broken = GAP.join(letter for word in words for letter in word)
        ending = "(?:s|y|e|ed|ers?|ing)?" if self.line.endswith("*") else ""
        return (
            re.compile(f"{before}({joined}){after}"),
            re.compile(f"{GAP}{START}{NOT_AFTER_APOSTROPHE}({broken}{ending}){END}{GAP}"),
        )

    def _is_coincidence(self, found: str) -> bool:
        is_number = NUMBER.fullmatch(found)
        is_name = self.line.isalpha() and NAME_AND_INITIAL.fullmatch(found)
        # A word that is wholly in the other alphabet is a word of another language, or a name.
        own, other = (CYRILLIC, LATIN) if CYRILLIC.search(self.line) else (LATIN, CYRILLIC)
        is_foreign = other.search(found) and not own.search(found)
        return bool(is_number or is_name or is_foreign)


def _letter_patterns(word: str) -> list[str]:
    first, *others = (f"[{re.escape(_forms(letter))}]+" for letter in word)
    # A star may hide any letter but the first, as in "f**k".
    return [first, *(rf"(?:{other}|\*)" for other in others)]


def is_clean(text: str) -> bool:
    """Whether `text` is free of the words listed for any language, however disguised."""
    return not _contains_any(text, _blocked())


def mentions(text: str, names: Iterable[str]) -> bool:
    """Whether `text` contains the first word of one of these names, however disguised."""
    found = (FIRST_WORD.search(_without_accents(_plain(name).casefold())) for name in names)
    words = {match[0] for match in found if match}
    # Some scripts put no space between words.
    unspaced = {word for word in words if unicodedata.east_asian_width(word[0]) == "W"}
    lines = [f"*{word}*" if word in unspaced else word for word in words]
    return _contains_any(text, [_Entry(line) for line in lines])


def _contains_any(text: str, entries: list[_Entry]) -> bool:
    text = _plain(text)
    readings = {_prepare(text), _prepare(INNER_CAPITAL.sub(" ", text))}
    return any(entry.occurs_in(reading) for entry in entries for reading in readings)


def _plain(text: str) -> str:
    """Drop invisible characters, and turn decorative letters into ordinary ones."""
    visible = (_unboxed(char) for char in text if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", "".join(visible)).replace("’", "'")


def _unboxed(char: str) -> str:
    boxed = BOXED_LETTER.search(unicodedata.name(char, ""))
    return boxed[1] if boxed else char


def _prepare(text: str) -> str:
    # Exceptions go before accents do: "râpé" is only grated. The "x" keeps their neighbours apart.
    text = _without_accents(_allowed().sub("x", text.casefold()))
    text = SPELT_OUT.sub(lambda spelt: re.sub(GAP, "", spelt[0]), EDGE_OF_HAN.sub(" ", text))
    return LONG_RUN.sub(r"\1\1\1", text)


def _without_accents(text: str) -> str:
    # Spanish ñ is a letter of its own: "cono" is a cone.
    decomposed = unicodedata.normalize("NFD", text).replace("n\N{COMBINING TILDE}", "ñ")
    letters = decomposed.replace("\N{ARABIC TATWEEL}", "")
    return "".join(char for char in letters if not unicodedata.category(char).startswith("M"))


def _forms(letter: str) -> str:
    return letter + LOOK_ALIKES.get(letter, "")


@cache
def _blocked() -> list[_Entry]:
    return [_Entry(line) for line in {line for name in languages() for line in read_list(name)}]


@cache
def _allowed() -> re.Pattern[str]:
    lines = {line for path in WORDLISTS.glob("allowed*.txt") for line in read_list(path.stem)}
    longest_first = sorted(lines, key=len, reverse=True)
    phrases = ["[ -]".join(map(re.escape, line.split())) for line in longest_first]
    spaced = "|".join(phrase for phrase in phrases if not is_unspaced(phrase))
    return re.compile("|".join([f"{START}(?:{spaced}){END}", *filter(is_unspaced, phrases)]))


def languages() -> list[str]:
    names = sorted(path.stem for path in WORDLISTS.glob("*.txt"))
    return [name for name in names if not name.startswith("allowed")]


def read_list(name: str) -> list[str]:
    lines = (WORDLISTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    entries = (entry.strip() for line in lines for entry in line.partition("#")[0].split(","))
    return [entry for entry in entries if entry]
