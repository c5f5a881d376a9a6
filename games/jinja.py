"""The Jinja2 environment of the live screens, which are rendered on every move."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import Any

from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from jinja2 import Environment, StrictUndefined
from jinja2.runtime import Context
from markupsafe import Markup

from content import texts
from content.lib.direction import direction
from content.lib.languages import current_language

MAX_RESULTS = 3072  # one for each pupil that a process can hold


class DirectCalls(Context):
    """Jinja inspects whatever a template calls, in case it wants the context. Ours never do."""

    def call(self, function: Any, /, *args: Any, _loop_vars: Any = None, **kwargs: Any) -> Any:
        return function(*args, **kwargs)


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = Environment(**options)
    env.context_class = DirectCalls
    env.globals.update(static=cache(static), url=_url, texts=texts, cached=cached)
    env.globals.update(direction=cache(direction))
    return env


def _url(route: str, args: Iterable[object] = ()) -> str:
    return _reverse(route, tuple(args))


@lru_cache(4096)
def _reverse(route: str, args: tuple[object, ...]) -> str:
    return reverse(route, args=args)


def cached(macro: Callable[..., Markup], results: int = MAX_RESULTS) -> Callable[..., Markup]:
    """Caches a macro whose output depends on its arguments alone, all of them hashable."""
    return lru_cache(results)(macro)


@lru_cache(16_384)
def _translate(language: str, function: Callable[..., str], *args: object) -> Markup:
    with translation.override(language):
        return Markup(function(*args))


@lru_cache(64)  # each edit of a curator's own language is a new one
def _environment_for(language: str) -> Environment:
    """An environment for each language, so that no macro has to ask which one is active."""

    def gettext(message: str, /, **values: object) -> Markup:
        text = _translate(language, translation.gettext, message)
        return text % values if values else text

    def ngettext(one: str, many: str, num: int, /, **values: object) -> Markup:
        return _translate(language, translation.ngettext, one, many, num) % {"num": num, **values}

    pgettext = partial(_translate, language, translation.pgettext)
    env: Environment = engines["jinja2"].env.overlay()  # type: ignore[attr-defined]
    env.globals = {**env.globals, "_": gettext, "ngettext": ngettext, "pgettext": pgettext}
    return env


@lru_cache(1024)
def _macros(template: str, language: str) -> Any:
    return _environment_for(language).get_template(template).module


def macros(template: str, language: str = "") -> Any:
    """A template's macros, as attributes to call, in `language` or else the active one."""
    return _macros(template, language or current_language())
