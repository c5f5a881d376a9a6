"""The words behind the ids that a game holds, in a reader's language.

Live screens ask on every move, so answers are kept in the process for a short while.
"""

import time
from dataclasses import dataclass
from functools import lru_cache

from django.contrib.staticfiles import finders
from django.templatetags.static import static

from content.models import Emotion, Revision, Theme

KEEP_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    question: str
    language: str  # the one that it is really in


@dataclass(frozen=True, slots=True)
class Face:
    slug: str
    deck: str
    name: str
    meaning: str
    drawing: str


@dataclass(frozen=True, slots=True)
class CardBack:
    name: str
    drawing: str


def wording(revision_id: int, language: str) -> Wording:
    return _wording(revision_id, language, _period())


def emotions(language: str) -> dict[str, Face]:
    return _emotions(language, _period())


def card_back(theme_id: int, language: str) -> CardBack:
    return _card_back(theme_id, language, _period())


def forget() -> None:
    for cached in (_wording, _emotions, _card_back):
        cached.cache_clear()


def _period() -> int:
    return int(time.monotonic() // KEEP_SECONDS)


@lru_cache(maxsize=4096)
def _wording(revision_id: int, language: str, period: int) -> Wording:
    source = Revision.objects.get(pk=revision_id).in_language(language)
    return Wording(source.text, source.question, source.language)


@lru_cache(maxsize=32)
def _emotions(language: str, period: int) -> dict[str, Face]:
    return {
        emotion.slug: Face(
            emotion.slug,
            emotion.deck,
            emotion.local("name", language),
            emotion.local("meaning", language),
            static(f"content/emotions/{emotion.slug}.svg"),
        )
        for emotion in Emotion.objects.all()
    }


@lru_cache(maxsize=256)
def _card_back(theme_id: int, language: str, period: int) -> CardBack:
    theme = Theme.objects.select_related("library").get(pk=theme_id)
    shipped = theme.library.is_builtin and finders.find(f"content/themes/{theme.slug}.svg")
    drawing = f"content/themes/{theme.slug}.svg" if shipped else "content/feelings/special.svg"
    return CardBack(theme.local("name", language), static(drawing))
