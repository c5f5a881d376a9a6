"""Staff read Feelroom in a few languages, and pupils in more."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from django.conf import settings
from django.utils.translation import get_language, override

View = TypeVar("View", bound=Callable[..., object])

_SHIPPED = frozenset(code for code, _name in settings.LANGUAGES)


def current_language() -> str:
    return get_language() or settings.LANGUAGE_CODE


def interface_language(chosen: str, fallback: str) -> str:
    """A reader may choose a language that is not shipped, which curators have added."""
    return chosen if chosen in _SHIPPED else fallback


def staff_language(chosen: str, fallback: str) -> str:
    return chosen if chosen in dict(settings.STAFF_LANGUAGES) else fallback


def for_pupils(view: View) -> View:
    """Lets a view answer in any of the pupils' languages. Every other answers in the staff's."""
    view.is_for_pupils = True  # type: ignore[attr-defined]
    return view


def speaking(language: str) -> AbstractContextManager[None]:
    """Django's `override`, skipped where it would change nothing: it runs for every screen."""
    return nullcontext() if language == get_language() else override(language)
