from collections.abc import Container, Sequence
from typing import Any

from django import template
from django.core.paginator import Paginator
from django.urls import reverse
from django.utils.html import format_html

from content import wordings
from content.curation.actions import suggestions
from content.curation.actions.revisions import Author
from content.curation.catalogue import CARDS_PER_PAGE, Line
from content.curation.forms.fields import words_in
from content.curation.forms.versioned import Slot
from content.curation.search import Translated, translation_state
from content.lib.languages import current_language
from content.models import Library, Revision
from content.selection import CardIds, with_words

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: template.Context, url_name: str, label: str, count: int = 0) -> str:
    """A link to one of the library's pages, marked when it or a page below it is on show."""
    url, path = reverse(url_name, args=[context["library"].pk]), context["request"].path
    below = f"{url}cards/" if url_name == "cards" else url
    return format_html(
        '<a href="{}" aria-current="{}">{}{}</a>',
        url,
        "page" if path == url or path.startswith(below) else "false",
        label,
        format_html(' <span class="badge">{}</span>', count) if count else "",
    )


@register.simple_tag
def waiting_suggestions(library: Library) -> int:
    return suggestions.waiting(library).count()


@register.simple_tag
def unseen_answers(library: Library, user: Author) -> int:
    return suggestions.unseen_answers(library, user).count()


@register.filter
def translation(revision: Revision, language: str) -> Translated:
    return translation_state(revision, language)


@register.inclusion_tag("content/curation/wording_fields.html", takes_context=True)
def wording_fields(context: template.Context, source: Any, line: Line | None = None) -> Any:
    """A situation's fields beside its live preview. `source` is a form, or one of its slots."""
    fields, prefix = (source.fields, source.prefix) if isinstance(source, Slot) else (source, "")
    form = fields["text"].form
    values = {name: form[name].value() for name in form.fields}
    words = words_in(values, prefix, context.get("language") or "en")
    query = {"prefix": prefix, "language": words.language}
    if line:
        query["situation"] = str(line.situation.pk)
    url = reverse("card-preview", args=[context["library"].pk], query=query)
    edited = line.situation.pk if line else None
    warnings = context["adviser"].warnings(words, edited)
    return {"fields": fields, "words": words, "warnings": warnings, "preview_url": url}


@register.inclusion_tag("content/curation/pin.html")
def pin_box(
    number: int,
    position: int,
    ticked: Container[str] = (),
    form: str = "",
    locked: bool = False,
    also: Container[str] = (),
) -> dict[str, Any]:
    """The box that pins a situation. `form` is the id of its form, if it stands outside it.

    With `locked`, one in `ticked` cannot be unticked here. Those in `also` always can.
    """
    value = f"{number}-{position}"
    state = {"is_ticked": value in ticked or value in also, "is_locked": locked and value in ticked}
    return {"number": number, "position": position, "form_id": form, **state}


@register.simple_tag(takes_context=True)
def preview_page(context: template.Context, cards: Sequence[CardIds]) -> dict[str, Any]:
    """The page of a session's cards that the request asks for, with their words.

    `pins` were ticked on the way here, and `pins_elsewhere` are those of them on other pages.
    """
    request, paginator = context["request"], Paginator(cards, CARDS_PER_PAGE)
    page = paginator.get_page((request.POST or request.GET).get("cards_page"))
    shown = with_words(page)
    revisions = [revision for each in shown for revision in each.situations.values()]
    wordings.fetch_translations(revisions, current_language())
    here = {f"{each.number}-{position}" for each in page for position in each.revisions}
    pins = request.GET.getlist("pinned")
    return {
        "cards": shown,
        "numbers": {each.number for each in page},
        "page": page,
        "spans": [(each.number, each[0].number, each[-1].number) for each in paginator if each],
        "pins": pins,
        "pins_elsewhere": [each for each in pins if each not in here],
    }
