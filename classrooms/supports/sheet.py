"""The sheet from which a pupil reads a lesson's situations beforehand, in their own language."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext

from classrooms.models import Support
from content import texts
from content.lib.languages import speaking
from content.lib.pdf import is_right_to_left


def sheet(support: Support, revisions: Sequence[int], *, has_more: bool) -> dict[str, Any]:
    """As templates/pdf/previews.typ takes it. `has_more` says that other cards will be drawn."""
    usual = support.pupil.school.language
    language = support.language or usual
    wordings = [texts.wording(pk, language, usual) for pk in revisions]
    with speaking(texts.screen_language(language, usual, support.pupil.school.library_id)):
        title = gettext("A first look at our next game")
        lines = [gettext("How would you feel? No feeling is wrong, and you can always pass.")]
        if has_more:
            lines.append(gettext("Your table will draw some other cards too."))
    return {
        "name": _text(support.pupil.given),
        "title": _text(title),
        "lines": list(map(_text, lines)),
        "situations": [[_text(each.text), _text(each.question)] for each in wordings],
    }


def _text(text: str) -> dict[str, Any]:
    return {"text": text, "rtl": is_right_to_left(text)}
