"""Naming each of the classes in one sheet from the titles above it."""

import re

from content.sheets import Row, normalise_heading

from . import vocabulary
from .layout import Role
from .names import clean
from .non_pupils import is_a_remark
from .roster import MAX_TEXT_LENGTH

# "4C", "5º A" and "CM1", but not "4 Bo" or "Sam 2".
_CODE = re.compile(r"\d{1,2}(?:[º°ª.]? ?[A-Za-z]|[A-Z]{2,4})\d?|[A-Z]{1,3}\d{1,2}(?: ?[A-Z])?")
_BETWEEN_PARTS = re.compile(r" [-—|] |[,;] |(?<=\d|[A-Z]) (?=\w+ ?:)|[()]")


def is_class_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text))


def class_names(titles: list[list[Row]]) -> list[str]:
    """One for each group of titles. They are empty unless the titles tell classes apart."""
    parts = [[part for row in rows for part in _parts(row)] for rows in titles]
    titled = [set(own) for own in parts if own]
    if len(titled) < 2:
        return [""] * len(titles)
    # What every title says, such as the school's name, names no class.
    shared = set.intersection(*titled)
    parts = [[part for part in own if part not in shared] for own in parts]
    # Nor does what only the first has above it: the title of the whole sheet.
    depth = max(map(len, parts[1:]))
    names = [" ".join(map(_without_label, own[-depth:] if depth else ())) for own in parts]
    plain = [" ".join(filter(None, map(_stated_class, own))) for own in parts]
    if list(map(bool, plain)) == list(map(bool, names)) and len(set(plain)) == len(set(names)):
        names = plain
    # Under "Page 2" or "Girls", the class above goes on.
    for position in range(1, len(names)):
        names[position] = names[position] or names[position - 1]
    return [name[:MAX_TEXT_LENGTH] for name in names]


def _parts(row: Row) -> list[str]:
    """What a title says that may name a class. A label and its value may be in two cells."""
    cells = [clean(cell) for cell in row.filled]
    text = "".join(
        f"{cell.rstrip(' :')}: " if _is_label(cell) and position < len(cells) else f"{cell}, "
        for position, cell in enumerate(cells, start=1)
    )
    parts = (part.strip(" :#") for part in _BETWEEN_PARTS.split(text))
    return list(filter(None, (_code_in(part) if is_a_remark(part) else part for part in parts)))


def _code_in(remark: str) -> str:
    """The "7A" of "Tutor group 7A" or "7A girls"."""
    return next(filter(is_class_code, remark.split()), "")


def _is_label(cell: str) -> bool:
    return cell.endswith(":") or normalise_heading(cell) in vocabulary.KNOWN_HEADINGS


def _stated_class(part: str) -> str:
    """The "4C" of "Class 4C", "Class: 4C" or "4C". "Class 4" is a name as it stands."""
    label, _space, name = part.partition(":" if ":" in part else " ")
    is_labelled = vocabulary.ROLE_OF.get(normalise_heading(label)) == Role.CLASS
    if is_labelled and (":" in part or is_class_code(name)):
        return name.strip()
    return part if is_class_code(part) else ""


def _without_label(part: str) -> str:
    return _stated_class(part) or part.replace(":", "")
