from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.translation import gettext

from classrooms.errors import NotPossible


@contextmanager
def reporting(request: HttpRequest, success: str) -> Iterator[None]:
    """Says on the next page that the action was done, or why it was not."""
    try:
        yield
    except NotPossible as error:
        messages.error(request, str(error))
    else:
        messages.success(request, success)


def require_valid(form: BaseForm) -> None:
    """For a form of drop-down lists, which goes wrong only if its page is out of date."""
    if not form.is_valid():
        raise NotPossible(gettext("That choice is no longer on the list. Choose again."))
