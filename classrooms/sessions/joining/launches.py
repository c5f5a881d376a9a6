"""Sends a browser to a class's lobby, on the word of a learning platform."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from classrooms.models import Class, Pupil

COOKIE = f"{settings.DEVICE_COOKIE_NAME}_launch"
MAX_WAIT = timedelta(hours=2)


class Launch(NamedTuple):
    class_id: int
    pupil_id: int | None


def send_to_class(school_class: Class, pupil: Pupil | None = None) -> HttpResponse:
    """The answer that takes a browser into the class's open lobby, or to its waiting page.

    The caller vouches for the pupil, who then needs no name or card. With none, the visitor is
    treated as if they had the class's link. It sets a cookie, so it is no answer for a frame.
    """
    response = redirect("join-launched")
    # Not in the address, which the next child at this computer would find in its history.
    response.set_signed_cookie(
        COOKIE,
        f"{school_class.pk} {pupil.pk if pupil else 0}",
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def launch_of(request: HttpRequest) -> Launch | None:
    if not (value := request.get_signed_cookie(COOKIE, "", max_age=MAX_WAIT)):
        return None
    class_id, pupil_id = map(int, value.split())
    return Launch(class_id, pupil_id or None)
