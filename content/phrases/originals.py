"""The English phrases that there are to translate, in parts of a page's length."""

import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content import texts
from content.lib.own_language import PLACEHOLDER, as_phrase
from content.models import Theme

MAX_LENGTH = 500
FEELINGS = "feelings"
PARTS = {  # what a pupil needs most comes first
    FEELINGS: _("Emotions and themes"),
    "table": _("Buttons and lines at the table"),
    "help": _("Asking to talk to an adult"),
    "games": _("The other games"),
    "class": _("Joining, and the projector"),
}


def by_part() -> dict[str, list[str]]:
    """No phrase is in two parts."""
    emotions = [text for row in texts.emotion_rows().values() for text in (row.name, row.meaning)]
    themes = Theme.objects.filter(library__is_builtin=True).values_list("name", flat=True)
    listed = {FEELINGS: [*emotions, *themes], **_interface()}
    part_of: dict[str, str] = {}
    for part in PARTS:
        for phrase in listed[part]:
            part_of.setdefault(phrase, part)
    return {part: [each for each in part_of if part_of[each] == part] for part in PARTS}


@cache
def _interface() -> dict[str, list[str]]:
    """`make messages` writes this file, from the pupils' catalogue."""
    listed = json.loads(Path(settings.LOCALE_PATHS[0], "phrases.json").read_bytes())
    return {part: list(map(as_phrase, messages)) for part, messages in listed.items()}


def problem_with(translation: str, english: str) -> str:
    """Why it cannot stand for the English, or else nothing."""
    if len(translation) > MAX_LENGTH:
        return gettext("It can have at most %(most)s letters.") % {"most": MAX_LENGTH}
    wanted = sorted({f"{{{name}}}" for name in PLACEHOLDER.findall(english)})
    found = sorted({f"{{{name}}}" for name in PLACEHOLDER.findall(translation)})
    if not translation or (
        found == wanted and not {"{", "}"} & set(PLACEHOLDER.sub("", translation))
    ):
        return ""
    if wanted:
        message = gettext(
            "It needs %(placeholders)s, spelt like that, and no other curly brackets."
        )
        return message % {"placeholders": " ".join(wanted)}
    return gettext("It cannot have curly brackets, as the English has none.")
