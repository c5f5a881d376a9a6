"""What a cell's text means, however a person or a spreadsheet has spelt it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from django.conf import settings
from django.db import models
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from content.curation import fitting
from content.curation.forms.fields import MAX_AGE, MAX_LENGTH, MIN_AGE
from content.exchange.columns import LABELS
from content.exchange.writing import key_of
from content.lib.fields import clean_name
from content.lib.sheets import normalise_heading as plain
from content.models import Card, Category, Emotion, Language, Library, Status, Tag, Theme

T = TypeVar("T")
G = TypeVar("G", Theme, Category)

MAX_CARD_NUMBER = 999_999

# A spreadsheet may save 1001 as "1,001", "1 001" or "1001.00".
_WHOLE_NUMBER = re.compile(r"'?\+?(\d{1,9}|\d{1,3}(?:[,.'’\s]\d{3}))(?:[.,]0{1,2})?\+?")
_UNREADABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffd]")
_FORMULA_ERROR = re.compile(r"#(N/A|[A-Z¿¡/0]{3,8}[?!])|Err:\d{3}")
_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null"}
_AND = {"and", "et", "y", "e"}
_YES_OR_NO = {
    **dict.fromkeys("yes y true 1 x oui vrai si verdadero".split(), True),
    **dict.fromkeys("no n false 0 non faux falso".split(), False),
}


class BadCell(ValueError):
    """Its text says what is wrong, in words for the curator."""


def is_blank(cell: str) -> bool:
    return cell.casefold() in _NOTHING


def comparable(text: str) -> str:
    """Spreadsheets alter line ends, spaces and how accents are stored. That is no change."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def whole_number(column: str, cell: str) -> int:
    lowest, highest = {
        "number": (1, MAX_CARD_NUMBER),
        "position": (1, Card.SITUATIONS),
        "min_age": (MIN_AGE, MAX_AGE),
    }[column]
    found = _WHOLE_NUMBER.fullmatch(cell)
    if found and lowest <= (number := int(re.sub(r"\D", "", found[1]))) <= highest:
        return number
    raise BadCell(
        _("%(column)s: “%(value)s” is not a whole number from %(lowest)d to %(highest)d.")
        % {**_about(column, cell), "lowest": lowest, "highest": highest}
    )


def sentence(column: str, cell: str) -> str:
    if column == "text" and not (clean_name(cell) or _UNREADABLE.search(cell)):
        raise BadCell(_("A situation cannot be empty."))
    if len(cell) > MAX_LENGTH:
        raise BadCell(
            _("%(column)s: %(count)d characters are too many. The most is %(most)d.")
            % {"column": LABELS[column], "count": len(cell), "most": MAX_LENGTH}
        )
    if _UNREADABLE.search(cell):
        raise BadCell(
            _("%(column)s: some characters are unreadable. Type it again, and save as XLSX.")
            % {"column": LABELS[column]}
        )
    if _FORMULA_ERROR.fullmatch(cell):
        raise BadCell(
            _("%(column)s: the spreadsheet took this for a formula. Type an apostrophe before it.")
            % {"column": LABELS[column]}
        )
    return unicodedata.normalize("NFC", cell)


def yes_or_no(column: str, cell: str) -> bool:
    return not is_blank(cell) and _choose(column, cell, _YES_OR_NO, ["yes", "no"])


class Vocabulary:
    """The groups, tags, feelings, statuses and languages that one library's files may name."""

    def __init__(self, library: Library) -> None:
        self.themes = list(Theme.objects.filter(library.sees()))
        self.categories = list(Category.objects.filter(library.sees()))
        self._tags, self._statuses = _spellings(Tag), _spellings(Status)
        self._emotions = {
            name: emotion.slug for emotion in Emotion.objects.all() for name in _names(emotion)
        }
        self.languages = Language.offered(library.pk)

    def name_one_group(self, cell: str, other: str) -> bool:
        """Whether two cells mean the same theme or category, however each spells it."""
        names = {plain(each) or each for each in (cell, other)}
        groups: list[Theme | Category] = [*self.themes, *self.categories]
        return len(names) == 1 or any(names <= _names(group) for group in groups)

    def theme(self, cell: str, current: Theme | None) -> Theme:
        return _group("theme", cell, self.themes, current)

    def category(self, cell: str, theme: Theme, current: Category | None) -> Category:
        choices = [each for each in self.categories if each.theme_id == theme.pk]
        if not choices:
            raise BadCell(
                _("%(theme)s has no categories. Leave that cell empty.") % {"theme": theme}
            )
        return _group("category", cell, choices, current)

    def status(self, cell: str) -> str:
        return _choose("status", cell, self._statuses, Status.values)

    def tags(self, cell: str) -> tuple[str, ...]:
        names = (name.strip() for name in re.split(r"[,;|\n]", cell))
        tags = {
            _choose("tags", each, self._tags, Tag.values) for each in names if not is_blank(each)
        }
        return tuple(sorted(tags))

    def feelings(self, cell: str) -> tuple[str, ...]:
        """Each name is one word, so anything between words will do as a separator."""
        names = [] if is_blank(cell) else re.findall(r"\w+", unicodedata.normalize("NFC", cell))
        offered = dict.fromkeys(self._emotions.values())
        slugs = {
            _choose("feelings", name, self._emotions, offered)
            for name in names
            if name.casefold() not in _AND
        }
        if problem := fitting.problem(slugs):
            raise BadCell(problem)
        if not (slugs or is_blank(cell)):
            raise _unknown("feelings", cell, offered)
        return tuple(sorted(slugs))

    def language(self, cell: str, current: str | None) -> str:
        codes = {code: code for code in filter(None, [*self.languages, current])}
        spellings = {name: code for code, name in self.languages.items()} | codes
        return _choose("language", cell, {plain(key): spellings[key] for key in spellings}, codes)


def _spellings(choices: type[models.TextChoices]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for code, _name in settings.STAFF_LANGUAGES:
        with translation.override(code):
            spellings |= {plain(str(label)): value for value, label in choices.choices}
    return spellings | {plain(value): value for value in choices.values}


def _names(group: Theme | Category | Emotion) -> set[str]:
    translated = (each.get("name", "") for each in group.translations.values())
    return {plain(name) or name for name in (group.slug, group.name, *translated)}


def _group(column: str, cell: str, groups: list[G], current: G | None) -> G:
    found = [group for group in groups if (plain(cell) or cell) in _names(group)]
    found = [group for group in found if key_of(group) == cell] or found
    if current and current in found:
        return current
    if len(found) > 1:
        raise BadCell(
            _("%(column)s: more than one is called “%(value)s”. Rename one of them first.")
            % _about(column, cell)
        )
    if not found:
        raise _unknown(column, cell, (str(key_of(group)) for group in groups))
    return found[0]


def _choose(column: str, cell: str, spellings: Mapping[str, T], offered: Iterable[str]) -> T:
    try:
        return spellings[plain(cell)]
    except KeyError:
        raise _unknown(column, cell, offered) from None


def _unknown(column: str, cell: str, offered: Iterable[str]) -> BadCell:
    return BadCell(
        _("%(column)s: “%(value)s” is not known. Use one of these: %(choices)s.")
        % {**_about(column, cell), "choices": ", ".join(offered)}
    )


def _about(column: str, cell: str) -> dict[str, object]:
    readable = _UNREADABLE.sub("?", comparable(cell))
    return {"column": LABELS[column], "value": Truncator(readable).chars(40)}
