"""A teacher's checked launch, kept while she signs in and chooses."""

import secrets
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from classrooms.lti.claims import Launch

SECONDS = 3600


class Visit(NamedTuple):
    platform_id: int
    launch: Launch
    frame: str  # the id of the platform's frame that she came from, if any


def start(visit: Visit) -> HttpResponse:
    """The redirect to her page, which only this browser can open."""
    token, secret = secrets.token_hex(8), secrets.token_hex(16)
    cache.set(f"lti-visit:{token}", (secret, visit), SECONDS)
    response = redirect("lti-course", token)
    response.set_cookie(
        settings.LTI_COOKIE_NAME,
        secret,
        max_age=SECONDS,
        path=response["Location"],
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def find(request: HttpRequest, token: str) -> Visit | None:
    secret, visit = cache.get(f"lti-visit:{token[:16]}", ("", None))
    given = request.COOKIES.get(settings.LTI_COOKIE_NAME, "")
    return visit if secrets.compare_digest(secret.encode(), given.encode()) else None
