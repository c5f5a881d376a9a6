"""A second language under the first, on the projector.

The screen is drawn in both, and each line for the class gets its twin's words. So no game and no
lesson step has to know of it.
"""

from collections.abc import Callable
from typing import Any

from lxml import html

from classrooms.models import Session
from content import texts
from content.lib import own_language
from content.lib.direction import direction
from content.lib.languages import current_language, speaking
from games.screens.parts import Parts

CLASS_PARTS = ("invite", "room", "lesson")  # the others are the teacher's buttons
# What the class reads, besides headings and paragraphs. Each is repeated as a whole.
WHOLE = {"emotion", "slide-lines", "slide-questions", "slide-help"}
# Names, numbers, and what only the teacher reads.
LEFT_OUT = {"seating", "crowd", "numeral", "code", "address", "out-of", "class-keys", "message"}


def with_second_language(session: Session, draw: Callable[[], Parts]) -> Parts:
    parts, code, first = draw(), session.second_language, current_language()
    if not code or code == first:
        return parts
    language = texts.screen_language(code, first, session.room.library_id)
    if language == first:  # curators have translated only cards or lessons
        language = own_language.register(code, first, {})
    with speaking(language):
        twins = draw()
    both = (name for name in CLASS_PARTS if parts.get(name) and twins.get(name))
    return parts | {name: _merged(parts[name], twins[name], code) for name in both}


def _merged(first: str, second: str, code: str) -> str:
    root, twin = (html.fragment_fromstring(each, create_parent="div") for each in (first, second))
    _add_twins(root, twin, code)
    merged: str = html.tostring(root, encoding="unicode")
    return merged.removeprefix("<div>").removesuffix("</div>")


def _add_twins(element: Any, twin: Any, code: str) -> None:
    if LEFT_OUT.intersection(element.classes):
        return
    is_item = element.tag == "li" and element.find(".//*[@class]") is None
    if is_item or element.tag in ("h1", "p") or WHOLE.intersection(element.classes):
        if (words := _words(twin)) and words != _words(element):
            line = html.Element("span", {"class": "second", "lang": code, "dir": direction(code)})
            line.text = words
            element.append(line)
    elif len(element) == len(twin):  # else the session moved on between the two drawings
        for child, its_twin in zip(element, twin, strict=True):
            _add_twins(child, its_twin, code)


def _words(element: Any) -> str:
    if LEFT_OUT.intersection(element.classes):
        return ""
    inner = (f"{_words(child)} {child.tail or ''}" for child in element)
    return " ".join(" ".join((element.text or "", *inner)).split())
