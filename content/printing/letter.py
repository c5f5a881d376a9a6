"""The letter to families, for a teacher to fill in and print in each family's language."""

import re

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.views.decorators.http import require_GET

from content.curation import access
from content.deck.files import ROOT
from content.lib.direction import direction
from content.lib.languages import current_language


@require_GET
def letter(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.browsed(request, library_id)
    paths = {code: ROOT / code / "letter.txt" for code, _name in settings.LANGUAGES}
    languages = {code: name for code, name in settings.LANGUAGES if paths[code].exists()}
    if (code := request.GET.get("in", current_language())) not in languages:
        raise Http404
    context = {
        "languages": languages,
        "code": code,
        "direction": direction(code),
        "paragraphs": map(_as_html, paths[code].read_text("utf-8").strip().split("\n\n")),
    }
    return access.page(request, library, "content/printing/letter.html", context)


def _as_html(paragraph: str) -> SafeString:
    """`**A lead-in**` is bold, and a `[blank]` can be typed over."""
    html = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(paragraph))
    blank = r'<bdi contenteditable="plaintext-only" role="textbox" aria-label="\1">[\1]</bdi>'
    return SafeString(re.sub(r"\[(.+?)\]", blank, html))
