"""Recognising, by their content, the rows of a list that are not pupils."""

import re

from django.utils.translation import gettext as _

from content.sheets import normalise_heading

from . import vocabulary
from .roster import MAX_TEXT_LENGTH

_DATE = re.compile(r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}")
_LABEL = re.compile(r"[\w ]+:(?: |$)|#\s|https?://")
_WORD = re.compile(r"[^\W\d_]+")
_POSSESSIVE = re.compile(r"\w['’]s\b")


def is_title(text: str) -> bool:
    """True of "Class 5B", "Total: 29" and "Mrs Lee's class", but not of "Anna List"."""
    if _LABEL.match(text) or _DATE.search(text):
        return True
    words = [normalise_heading(word) for word in _WORD.findall(text)]
    title_words = [word for word in words if word in vocabulary.TITLE_WORDS]
    if set(title_words) <= vocabulary.LINKING_WORDS:
        return False
    return (
        len(title_words) == len(words)
        or len(set(title_words) - vocabulary.LINKING_WORDS) > 1
        or any(map(str.isdigit, text))
        or bool(_POSSESSIVE.search(text))
    )


def is_about_adults(heading: str) -> bool:
    return any(normalise_heading(word) in vocabulary.ADULTS for word in _WORD.findall(heading))


def is_a_remark(title: str) -> bool:
    """True of "Page 2", "Girls" and "Teacher: Ms Oak", none of which names a class."""
    words = {normalise_heading(word) for word in _WORD.findall(title)}
    key = normalise_heading(title)
    is_label = key in vocabulary.GRADEBOOK_LABELS or key in vocabulary.SURE_HEADINGS
    return bool(
        is_label or words & vocabulary.REMARK_WORDS or is_about_adults(title) or _DATE.search(title)
    )


def reason_to_skip(name: str, *, in_one_cell: bool, statuses: list[str]) -> str | None:
    """A name that fills both a given and a family column is never taken for a label."""
    key = normalise_heading(name)
    if not name:
        return _("There is no name in this row.")
    if not any(map(str.isalpha, name)):
        return _("This is not a name: it has no letters.")
    if key in vocabulary.TEST_PUPILS:
        return _("This is the gradebook's test student.")
    if in_one_cell and key in vocabulary.GRADEBOOK_LABELS:
        return _("“%(label)s” is a gradebook row, not a pupil.") % {"label": name}
    if (in_one_cell or ":" in name) and is_title(name):
        return _("This looks like a title or a note, not a name.")
    for status in statuses:
        if normalise_heading(status) in vocabulary.ADULTS | vocabulary.LEFT:
            return _("The list marks this person as “%(status)s”.") % {"status": status}
    return None


def reason_too_long(*texts: str) -> str | None:
    if any(len(text) > MAX_TEXT_LENGTH for text in texts):
        return _("A name, ID or class in this row is longer than %(limit)d characters.") % {
            "limit": MAX_TEXT_LENGTH
        }
    return None
