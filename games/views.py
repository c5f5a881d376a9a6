"""A pupil's page, and the same screen and taps over plain HTTP."""

from contextlib import suppress
from functools import cache

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from content.lib.languages import current_language, for_pupils
from content.lib.presses import counts_its_own_repeats
from games import metrics, taps
from games.kits import KITS
from games.realtime.polling import poll_response
from games.screens import parts
from games.screens.devices import device_screen
from games.tables.actions import devices


@cache
def _fixed_text() -> str:
    """The page's fixed text in every language. It is the same for everyone, so drawn once."""
    return render_to_string("games/own_words.html")


@for_pupils
@login_not_required
@require_GET
@never_cache
def play(request: HttpRequest) -> HttpResponse:
    device = devices.find(request.COOKIES)
    if device is None:
        return redirect("join")
    shown = device_screen(device.pk, current_language()).parts
    context = {
        "parts": parts.for_page(shown),
        "kit": KITS[device.room.game],
        "own_words": _fixed_text(),
    }
    return render(request, "games/play.html", context)


@for_pupils
@login_not_required
@require_GET
@never_cache
def screen(request: HttpRequest) -> HttpResponse:
    device = devices.find(request.COOKIES)
    if device:
        with suppress(DatabaseError):  # a full disk can still be read
            devices.mark_seen([device.pk])
    shown = device_screen(device.pk if device else None, current_language()).parts
    return poll_response(request, shown)


@for_pupils
@login_not_required
@counts_its_own_repeats
@require_POST
def tap(request: HttpRequest) -> HttpResponse:
    try:
        with metrics.MOVE_LATENCY.time():
            answer = _take_tap(request)
    except DatabaseError as error:
        answer = taps.not_saved(error)
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponse(parts.notice(answer, request.POST.get("n", "")[:9]))
    return redirect("play")


def _take_tap(request: HttpRequest) -> str:
    device = devices.find(request.COOKIES)
    if device is None:
        return gettext("This device is no longer in a game.")
    is_small = int(request.META.get("CONTENT_LENGTH") or 0) <= taps.MAX_BYTES
    data = {**request.POST.dict(), "pick": request.POST.getlist("pick")}
    return taps.take(device.pk, taps.Tap.parse(data) if is_small else None)
