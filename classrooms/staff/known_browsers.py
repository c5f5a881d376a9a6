"""Remembering who has signed in on a browser, so that a stranger's guesses cannot lock it out.

An address would not do: a teacher shares hers with every pupil in the school.
"""

import re
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

COOKIE = f"{settings.SESSION_COOKIE_NAME}_known"
KEPT_FOR = timedelta(days=180)
MOST_ACCOUNTS = 20  # a staff room's computer has several users


def _mark(email: str) -> str:
    return salted_hmac("feelroom.known-browser", email.lower(), algorithm="sha256").hexdigest()[:24]


def _marks(request: HttpRequest) -> list[str]:
    return re.findall("[0-9a-f]{24}", request.COOKIES.get(COOKIE, ""))


def is_known(request: HttpRequest, email: str) -> bool:
    own = _mark(email)
    return any(constant_time_compare(own, mark) for mark in _marks(request))


def remember(request: HttpRequest, response: HttpResponse, email: str) -> None:
    marks = list(dict.fromkeys([_mark(email), *_marks(request)]))
    response.set_cookie(
        COOKIE,
        ".".join(marks[:MOST_ACCOUNTS]),
        max_age=KEPT_FOR,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
