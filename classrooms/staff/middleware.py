"""Keeping someone's work when their sign-in has ended. The page's half is sign_in_again.js."""

from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

PROOF_PREFIX = "again"  # of the fields in which someone proves once more who they are


class SignInAgain(MiddlewareMixin):
    """Replaces the redirect to the sign-in page, where following it would lose what was typed."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not _is_sent_to_sign_in(request, response):
            return response
        return keep_their_work(request) or response


def keep_their_work(request: HttpRequest, **context: Any) -> HttpResponse | None:
    """htmx gets a notice to show on its page. A browser's form gets a page that holds its values.
    Anything else has nothing to lose."""
    if request.headers.get("HX-Request"):
        response = render(request, "account/sign_in_again.html", context, status=403)
        response["Sign-In-Again"] = "true"
    elif request.method == "POST" and "text/html" in request.headers.get("Accept", ""):
        context |= held_form(request)
        response = render(request, "account/held_form.html", context, status=403)
    else:
        return None
    add_never_cache_headers(response)
    return response


def _is_sent_to_sign_in(request: HttpRequest, response: HttpResponse) -> bool:
    if response.status_code != 302:
        return False
    target = urlsplit(response["Location"])
    comes_back = parse_qs(target.query).get("next") == [request.get_full_path()]
    return comes_back and target.path == reverse("account_login")


def held_form(request: HttpRequest) -> dict[str, Any]:
    """For account/held_values.html. A password or a code is never written into a page."""
    values = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if "password" not in name and not name.startswith(("csrf", f"{PROOF_PREFIX}-"))
    ]
    return {"values": values, "files": list(request.FILES.lists())}
