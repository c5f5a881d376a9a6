"""Who may open a library's pages. Someone without the right gets a 404."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from content.curation.advice import Adviser
from content.models import Library

BROWSE = "content.view_library"  # read, print, propose and flag
CURATE = "content.change_library"


def browsed(request: HttpRequest, library_id: int) -> Library:
    return _library(request, library_id, BROWSE)


def curated(request: HttpRequest, library_id: int) -> Library:
    return _library(request, library_id, CURATE)


def may_curate(request: HttpRequest, library: Library) -> bool:
    return request.user.has_perm(CURATE, library)


def page(
    request: HttpRequest,
    library: Library,
    template: str,
    context: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    """Render a template that extends content/base.html, with what its tags need."""
    is_curator = may_curate(request, library)
    adviser = Adviser(library, with_drafts=is_curator)
    shared = {"library": library, "may_curate": is_curator, "adviser": adviser}
    return render(request, template, shared | context, status=status)


def _library(request: HttpRequest, library_id: int, right: str) -> Library:
    library = get_object_or_404(Library, pk=library_id)
    if not request.user.has_perm(right, library):
        raise Http404
    return library
