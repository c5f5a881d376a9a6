"""The PDF: which cards and pieces go into it. templates/pdf/pack.typ lays them out."""

from collections.abc import Sequence
from typing import Any, Protocol

from django.db.models import prefetch_related_objects
from django.utils import translation
from django.utils.translation import gettext

from content.lib.languages import current_language, staff_language
from content.lib.pdf import Paper, is_right_to_left, render_pdf, static_svg
from content.models import Card, Category, Collection, Emotion, Revision, Theme
from content.models.libraries import Translated
from content.selection import PlayableCard


class Printable(Protocol):
    """What a game adds to its printed cards, in the active language."""

    slug: str

    def footer(self) -> str: ...

    def pieces(self, cards: Sequence[Card]) -> dict[str, Any]: ...

    def number_cards(self) -> list[dict[str, str]]: ...


def pack_pdf(
    game: Printable,
    source: Theme | Category | Collection,
    cards: Sequence[PlayableCard],
    *,
    language: str,
    paper: str = Paper.A4,
    cards_only: bool = False,
) -> bytes:
    """In a language that staff pages lack, the rules stay in the reader's own."""
    revisions = [revision for each in cards for revision in each.situations.values()]
    prefetch_related_objects(revisions, "translations")

    with translation.override(staff_language(language, current_language())):
        data = {
            "paper": paper,
            "title": _label(source, "name", language),
            "footer": game.footer(),
            "cut": gettext("Cut along the dashed lines."),
            "cards": [_card(each, language) for each in cards],
            "pieces": None if cards_only else _pieces(game, cards, language),
        }
        return render_pdf("pack.typ", data)


def _label(row: Translated, field: str, language: str) -> str:
    return row.local(field, language if language in row.translations else None)


def _card(playable: PlayableCard, language: str) -> dict[str, Any]:
    card = playable.card
    return {
        "number": card.number,
        "group": " · ".join(
            _label(each, "name", language) for each in (card.theme, card.category) if each
        ),
        "age": gettext("%(age)s+") % {"age": card.from_age},
        "situations": [
            _situation(position, revision, language)
            for position, revision in playable.situations.items()
        ],
    }


def _situation(position: int, revision: Revision, language: str) -> dict[str, Any]:
    words = revision.in_language(language)
    return {
        "position": position,
        "text": words.text,
        "question": words.question,
        "rtl": is_right_to_left(words.text),
    }


def _pieces(game: Printable, cards: Sequence[PlayableCard], language: str) -> dict[str, Any]:
    emotions = [
        {
            "name": _label(emotion, "name", language),
            "meaning": _label(emotion, "meaning", language),
            "deck": emotion.deck,
            "drawing": static_svg(f"content/emotions/{emotion.slug}.svg"),
        }
        for emotion in Emotion.objects.filter(fitted_only=False)
    ]
    return {"emotions": emotions, **game.pieces([each.card for each in cards])}
