"""Sends a pupil's browser to her class's lobby, on the word of a learning platform."""

import time
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from classrooms.models import Class, Pupil

# Not in the address, which the next child at this computer would find in its history.
COOKIE = f"{settings.DEVICE_COOKIE_NAME}_launch"
MAX_WAIT = timedelta(hours=2)
# Her waiting page renews the cookie while it is in view, so a launch ends soon after she leaves.
MAX_AWAY = timedelta(minutes=5)


class Launch(NamedTuple):
    class_id: int
    pupil_id: int
    at: int  # a Unix time


def send_to_class(school_class: Class, pupil: Pupil) -> HttpResponse:
    """The answer that takes a browser into the class's open lobby, or to its waiting page.

    The caller vouches for the pupil, who then needs no name or card. It sets a cookie, so it is
    no answer for a frame.
    """
    return keep(redirect("join-launched"), Launch(school_class.pk, pupil.pk, int(time.time())))


def keep(response: HttpResponse, launch: Launch) -> HttpResponse:
    response.set_signed_cookie(
        COOKIE,
        " ".join(map(str, launch)),
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def forget(response: HttpResponse) -> HttpResponse:
    """The next child at this browser is someone else."""
    response.delete_cookie(COOKIE)
    return response


def launch_of(request: HttpRequest) -> Launch | None:
    if not (value := request.get_signed_cookie(COOKIE, "", max_age=MAX_AWAY)):
        return None
    launch = Launch(*map(int, value.split()))
    return launch if time.time() - launch.at <= MAX_WAIT.total_seconds() else None
