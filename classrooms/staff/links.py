"""Links that one person hands to another."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.http import HttpRequest
from django.urls import reverse

from classrooms.models import User
from classrooms.sessions.address import join_address


def shareable(request: HttpRequest, path: str) -> str:
    """An address that works on a colleague's device, even when made at "localhost"."""
    return join_address(request).url.removesuffix(reverse("join")) + path


def new_password_path(user: User) -> str:
    """It works once, and stops working when the user next signs in."""
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])
