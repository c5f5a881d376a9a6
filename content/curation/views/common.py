"""What the curation views share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, QueryDict

from content.curation import access, catalogue
from content.curation.catalogue import Entry
from content.errors import NotPossible
from content.models import Library


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def readable(request: HttpRequest, library: Library, which: Q | None = None) -> list[Entry]:
    """A teacher sees no card that has never been published."""
    which = which or Q()
    if not access.may_curate(request, library):
        which &= Q(was_published=True)
    return catalogue.entries(library, which)


def entry_numbered(request: HttpRequest, library: Library, number: int) -> Entry:
    if found := readable(request, library, Q(number=number)):
        return found[0]
    raise Http404


def submitted(form: forms.BaseForm, action: Callable[[], Any]) -> bool:
    """Run the action if the form is valid. A refusal becomes the form's error."""
    if form.is_valid():
        try:
            action()
            return True
        except NotPossible as error:
            form.add_error(None, str(error))
    return False


def attempted(request: HttpRequest, action: Callable[[], Any], success: str) -> bool:
    """Run a button's action, and leave a message either way."""
    try:
        action()
    except NotPossible as error:
        messages.error(request, str(error))
        return False
    messages.success(request, success)
    return True
