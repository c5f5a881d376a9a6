"""Situations as lines of a list to choose from, such as "41.2 You wait for the bus"."""

from itertools import islice

from content import wordings
from content.curation import catalogue
from content.lib.languages import current_language
from content.lib.text import fold
from content.models import Library

MAX_SUGGESTED = 500  # more than are built in


def of_situations(library: Library) -> dict[str, str]:
    """By "41.2", for every card that was ever published, since such a card is never deleted."""
    cards = catalogue.cards(library).filter(was_published=True)
    situations = wordings.in_force(library, card__in=cards)
    translated = wordings.translated(situations, current_language())
    rows = situations.values_list(
        "card__number", "position", "revision_id", wordings.worded("text")
    )
    return {
        f"{number}.{position}": f"{number}.{position} {translated.get(revision, [text])[0]}"
        for number, position, revision, text in sorted(rows)
    }


def suggested(labels: dict[str, str], typed: str = "") -> list[str]:
    wanted = fold(typed)
    return list(islice((each for each in labels.values() if wanted in fold(each)), MAX_SUGGESTED))
