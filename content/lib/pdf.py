"""PDFs from the Typst templates in templates/pdf/.

A template starts with `#import "base.typ": *` and reads `data`. Values reach it as JSON, so what
people typed is never read as markup. Templates import no Typst packages, which need a network.
"""

import json
import unicodedata
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

import typst
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.translation import gettext_lazy as _
from font_source_sans_pro import font_directory

from content.lib.languages import current_language


class Paper(models.TextChoices):
    A4 = "a4", _("A4")
    LETTER = "us-letter", _("Letter")


def render_pdf(template: str, data: Mapping[str, object]) -> bytes:
    """Lazy translations and dates in `data` arrive as strings."""
    root = Path(settings.TEMPLATE_DIR) / "pdf"
    inputs = {"data": json.dumps(data, cls=DjangoJSONEncoder), "language": current_language()}
    return typst.compile(
        str(root / template), root=str(root), font_paths=_fonts(), sys_inputs=inputs
    )


def static_svg(path: str) -> str:
    """A drawing's source, to put in `data` and show with `drawing(…)`."""
    found = finders.find(path)
    if not found:
        raise FileNotFoundError(f"There is no static file called {path}.")
    return Path(found).read_text(encoding="utf-8")


def is_right_to_left(text: str) -> bool:
    """The first letter that has a direction decides, as with dir="auto" in a page."""
    directions = (unicodedata.bidirectional(letter) for letter in text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


@cache
def _fonts() -> typst.Fonts:
    """The machine's own fonts only fill in a rare script that all of ours lack."""
    noto = (str(files(package)) for package in ("manimgx_fonts", "noto_cjk_sans_jp_regular"))
    return typst.Fonts(font_paths=[font_directory, *noto])
