"""The warnings beside a situation as it is typed. None of them stops it being saved."""

from django.utils.translation import gettext

from content import wording_checks as checks
from content import wordings
from content.curation import catalogue
from content.curation.actions.revisions import Words
from content.duplicates import Texts
from content.models import Language, Library, Status


def about(words: Words) -> list[str]:
    """What can be said without looking at other cards."""
    found = []
    if len(words.text) > checks.MAX_TEXT:
        found.append(
            gettext("The situation has %(length)s characters. Keep it to %(limit)s or fewer.")
            % {"length": len(words.text), "limit": checks.MAX_TEXT}
        )
    if len(words.question) > checks.MAX_QUESTION:
        found.append(
            gettext("The question has %(length)s characters. Keep it to %(limit)s or fewer.")
            % {"length": len(words.question), "limit": checks.MAX_QUESTION}
        )
    if feelings := checks.named_feelings(words.text, words.language):
        found.append(
            gettext("It names an emotion (%(words)s). Tell what happens, and let pupils choose.")
            % {"words": ", ".join(feelings)}
        )
    return found


class Adviser:
    """Reads a library's situations once, for all those on one page."""

    def __init__(self, library: Library, *, with_drafts: bool) -> None:
        self.library, self.with_drafts = library, with_drafts
        self._read: dict[str, Texts[tuple[int, int]]] = {}

    def warnings(self, words: Words, situation_id: int | None = None) -> list[str]:
        """`situation_id` is the one being edited, which is no duplicate of itself."""
        if not words.text:
            return about(words)
        if words.language not in self._read:
            self._read[words.language] = Texts(self._texts(words.language))
        others = self._read[words.language]
        near = dict.fromkeys(
            (number, others.texts[pk, number])
            for pk, number in others.near(words.text)
            if pk != situation_id
        )
        return about(words) + [
            gettext("It is nearly the same as card %(number)s: “%(text)s”")
            % {"number": number, "text": text}
            for number, text in list(near)[:2]
        ]

    def _texts(self, language: str) -> dict[tuple[int, int], str]:
        """By situation id and card number."""
        if language not in Language.offered(self.library.pk):
            return {}
        cards = catalogue.cards(self.library).exclude(status=Status.RETIRED)
        cards = cards if self.with_drafts else cards.filter(was_published=True)
        situations = wordings.in_force(self.library, card__in=cards).order_by("pk")
        translations = wordings.translations(situations, language).filter(is_outdated=False)
        translated = dict(translations.values_list("revision", "text"))
        rows = situations.values_list(
            "pk",
            "card__number",
            "revision_id",
            wordings.worded("language"),
            wordings.worded("text"),
        )
        return {
            (pk, number): translated.get(revision, text)
            for pk, number, revision, written_in, text in rows
            if written_in == language or revision in translated
        }
