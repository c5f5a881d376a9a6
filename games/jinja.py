"""The Jinja2 environment of the live screens, which are rendered on every move."""

from functools import cache
from typing import Any

from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from jinja2 import Environment, StrictUndefined

from content import texts


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = Environment(extensions=["jinja2.ext.i18n"], **options)
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.policies["ext.i18n.trimmed"] = True
    env.globals.update(static=cache(static), url=reverse, texts=texts)
    return env


@cache
def macros(template: str) -> Any:
    """A template's macros, as attributes to call."""
    return engines["jinja2"].env.get_template(template).module  # type: ignore[attr-defined]
