"""Looks up the situations, emotions and pictures that a game names, in a reader's language.

Live screens ask on every move, so answers are cached in the process for a short while.
`forget` reaches the other processes within a second, through the shared cache.
Each is keyed by the id of a row that one library owns, so none can reach another school.
"""

import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.contrib.staticfiles import finders
from django.core.cache import cache
from django.templatetags.static import static
from django.utils.translation import gettext

from content.lib import own_language
from content.lib.languages import interface_language, speaking
from content.models import Emotion, Language, Picture, Revision, Theme, Translation
from content.models.phrases import Phrasebook

CACHE_SECONDS = 300
OTHER = "other"  # the slug of "something else"
STAMP_KEY = "texts-stamp"
PLAIN_BACK = "content/feelings/special.svg"


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    question: str
    language: str  # the one that it is really in


@dataclass(frozen=True, slots=True, eq=False)  # hashed by identity, which is quick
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


@dataclass(frozen=True, slots=True)
class Art:
    url: str
    description: str


def wording(revision_id: int, language: str, fallback: str = "") -> Wording:
    """In `language`, or else in `fallback`, or else as it was written."""
    for code in filter(None, (*own_language.codes_of(language), fallback)):
        found = _wording(revision_id, code, _period())
        if found.language == code:
            break
    return found


def screen_language(chosen: str, fallback: str, library_id: int | None) -> str:
    """The language to activate for a reader: a shipped one, or a tag for the library's own.

    It is `fallback` where curators have translated only cards.
    """
    return interface_language(chosen, "") or _own_language(chosen, fallback, library_id, _period())


def languages(library_id: int | None) -> tuple[tuple[str, str], ...]:
    """The codes and names of the languages that a pupil may choose."""
    return _languages(library_id, _period())


def emotions(language: str) -> dict[str, Face]:
    return _emotions(language, _period())


def emotion_rows() -> dict[str, Emotion]:
    """By slug. With no drawings, so it also serves a command that runs before any are collected."""
    return _emotion_rows(_period())


def faces(slugs: Iterable[str], language: str) -> tuple[Face, ...]:
    return tuple(map(emotions(language).__getitem__, slugs))


def card_back(theme_id: int, language: str) -> CardBack:
    return _card_back(theme_id, language, _period())


def picture(slug: str, language: str) -> Art:
    return _picture(slug, language, _period())


def forget() -> None:
    for cached in (_wording, _builtin_wordings, _languages, _own_language, _card_back, _picture):
        cached.cache_clear()
    _emotions.cache_clear()
    _emotion_rows.cache_clear()
    cache.set(STAMP_KEY, secrets.randbits(62), timeout=None)
    _stamp.cache_clear()


def _period() -> int:
    """Part of every key. It changes with time, and when any process calls `forget`."""
    second = int(time.monotonic())
    return second // CACHE_SECONDS + _stamp(second)


@lru_cache(maxsize=1)
def _stamp(second: int) -> int:
    return int(cache.get(STAMP_KEY, 0))


@lru_cache(maxsize=4096)
def _wording(revision_id: int, language: str, period: int) -> Wording:
    builtin = _builtin_wordings(language, period).get(revision_id)
    return builtin or _as_wording(Revision.objects.get(pk=revision_id), language)


@lru_cache(maxsize=32)
def _builtin_wordings(language: str, period: int) -> dict[int, Wording]:
    """The whole deck at once costs less than a query for each card that is drawn."""
    revisions = Revision.objects.filter(library__is_builtin=True)
    originals = revisions.values_list("pk", "text", "question", "language")
    found = {pk: Wording(*words) for pk, *words in originals}
    translations = Translation.objects.filter(revision__in=revisions, language=language)
    for pk, text, question, is_outdated in translations.values_list(
        "revision", "text", "question", "is_outdated"
    ):
        if is_outdated:
            found.pop(pk, None)  # rare, and the model knows what stands in for it
        else:
            found[pk] = Wording(text, question, language)
    return found


def _as_wording(revision: Revision, language: str) -> Wording:
    source = revision.in_language(language)
    return Wording(source.text, source.question, source.language)


@lru_cache(maxsize=1024)
def _languages(library_id: int | None, period: int) -> tuple[tuple[str, str], ...]:
    return tuple(Language.offered(library_id).items())


@lru_cache(maxsize=1024)
def _own_language(code: str, fallback: str, library_id: int | None, period: int) -> str:
    is_offered = code in dict(_languages(library_id, period))
    phrases = Phrasebook.in_force(library_id, code) if is_offered else {}
    return own_language.register(code, fallback, phrases) if phrases else fallback


@lru_cache(maxsize=1)
def _emotion_rows(period: int) -> dict[str, Emotion]:
    return {emotion.slug: emotion for emotion in Emotion.objects.all()}


@lru_cache(maxsize=64)
def _emotions(language: str, period: int) -> dict[str, Face]:
    """With "something else", which is chosen like an emotion but belongs to no deck."""
    with speaking(language):
        name, meaning = gettext("Something else"), gettext("None of these fits how you would feel.")
    return {OTHER: Face(OTHER, "", name, meaning, static("content/emotions/other.svg"))} | {
        emotion.slug: Face(
            emotion.slug,
            emotion.deck,
            emotion.local("name", language),
            emotion.local("meaning", language),
            static(f"content/emotions/{emotion.slug}.svg"),
        )
        for emotion in _emotion_rows(period).values()
    }


@lru_cache(maxsize=256)
def _card_back(theme_id: int, language: str, period: int) -> CardBack:
    theme = Theme.objects.select_related("library").filter(pk=theme_id).first()
    if theme is None:  # emptied and deleted since the game began
        return CardBack(gettext("Other cards"), static(PLAIN_BACK))
    shipped = theme.library.is_builtin and finders.find(f"content/themes/{theme.slug}.svg")
    drawing = f"content/themes/{theme.slug}.svg" if shipped else PLAIN_BACK
    return CardBack(theme.local("name", language), static(drawing))


@lru_cache(maxsize=2048)
def _picture(slug: str, language: str, period: int) -> Art:
    if found := Picture.objects.filter(slug=slug).first():
        return Art(found.get_absolute_url(), found.local("description", language))
    return Art(static("img/lost.svg"), "")  # deleted in the instant that its table was opened
