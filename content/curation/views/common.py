"""What the curation views share."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, QueryDict

from content.curation import access, catalogue
from content.curation.catalogue import Entry
from content.models import Card, Library


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def readable(request: HttpRequest, library: Library) -> QuerySet[Card]:
    """A teacher sees no card that has never been published."""
    cards = catalogue.cards(library)
    return cards if access.may_curate(request, library) else cards.filter(was_published=True)


def entry_numbered(request: HttpRequest, library: Library, number: int) -> Entry:
    if found := catalogue.entries(
        library, Q(pk__in=readable(request, library).filter(number=number))
    ):
        return found[0]
    raise Http404


def page_of_cards(
    request: HttpRequest, library: Library, numbers: Iterable[int], language: str
) -> dict[str, Any]:
    """The context for deck.html and its page links."""
    page = Paginator(list(numbers), catalogue.CARDS_PER_PAGE).get_page(request.GET.get("page"))
    entries = catalogue.entries(library, Q(number__in=page.object_list), language)
    return {"page": page, "entries": entries, "language": language}


def version_seen(request: HttpRequest) -> int:
    """The card's version on the page whose button was pressed."""
    typed = request.POST.get("version", "")
    return int(typed) if typed.isdecimal() and len(typed) < 19 else -1
