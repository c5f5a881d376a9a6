"""A lesson's note for families, in a family's language."""

from dataclasses import dataclass

from django.utils.translation import gettext

from content.lib.languages import current_language, interface_language, speaking
from content.models import LessonRevision


@dataclass(frozen=True)
class HomeNote:
    language: str
    heading: str  # empty in a language that the interface has no words in
    title: str  # empty if it is not translated
    text: str


def home_note(revision: LessonRevision, language: str) -> HomeNote:
    """In `language`, or else the active one, or else as it was written; never in a mixture."""
    for code in (language, current_language(), revision.language):
        if "home" in (passages := revision.passages_in(code)):
            break
    heading = ""
    if interface_language(code, ""):
        with speaking(code):
            heading = gettext("From our lesson on feelings")
    return HomeNote(code, heading, passages.get("title", ""), passages["home"])
