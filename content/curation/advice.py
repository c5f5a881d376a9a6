"""The warnings beside a situation as it is typed. None of them stops it being saved."""

from collections.abc import Iterable

from django.utils.translation import gettext

from content import wording_checks as checks
from content.curation.catalogue import Entry
from content.curation.revisions import Words
from content.models import Status


def warnings(words: Words, deck: Iterable[Entry], situation_id: int | None = None) -> list[str]:
    """`situation_id` is the one being edited, which is no duplicate of itself."""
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
    others = {
        (entry.card.number, shown.text): shown.text
        for entry in deck
        if entry.card.status != Status.RETIRED
        for line in entry.lines
        if line.situation.pk != situation_id
        and (shown := line.revision.in_language(words.language)).language == words.language
    }
    found += (
        gettext("It is nearly the same as card %(number)s: “%(text)s”")
        % {"number": number, "text": text}
        for number, text in checks.near_duplicates(words.text, others)[:2]
    )
    return found
