"""Screens in their readers' languages, where a device has several readers or has lost its own."""

from collections.abc import Callable, Iterable, Mapping

from markupsafe import Markup

from content import texts
from content.lib.direction import direction
from content.lib.languages import speaking
from games.screens.parts import Parts
from games.tables.actions import devices

AGAIN = Markup('<div class="again-in" lang="{}" dir="{}">{}</div>')


def in_each(languages: Iterable[str], draw: Callable[[], Parts], part: str = "say") -> Parts:
    """For a screen that speaks to everyone on a device: one part is repeated in each language."""
    first, *others = dict.fromkeys(languages)
    with speaking(first):
        parts = draw()
    for language in others:
        with speaking(language):
            parts[part] += AGAIN.format(language, direction(language), draw()[part])
    return parts


def last_languages(cookies: Mapping[str, str]) -> list[str]:
    """Those of the pupils who were lately released from this browser, or signed out on it."""
    return [texts.screen_language(*each) for each in devices.last_readers(cookies)]
