"""A pupil's page, and the same screen and taps over plain HTTP."""

from functools import lru_cache

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from content import texts
from content.lib.languages import current_language, for_pupils, speaking
from content.lib.presses import counts_its_own_repeats
from games import metrics, taps
from games.kits import KITS
from games.models import Device, Room
from games.realtime.polling import poll_response
from games.screens import parts
from games.screens.devices import Screen, device_screen
from games.tables.actions import devices


@lru_cache(256)
def _fixed_text(languages: tuple[str, ...]) -> str:
    """The page's fixed text in each language. It is the same for a whole school, so drawn once."""
    return render_to_string("games/own_words.html", {"languages": languages})


def _languages_in(room: Room) -> tuple[str, ...]:
    codes = (code for code, _name in texts.languages(room.library_id))
    found = (texts.screen_language(code, room.language, room.library_id) for code in codes)
    return tuple(dict.fromkeys(found))


def _screen_of(request: HttpRequest, device: Device | None) -> Screen:
    if device is None:
        return device_screen(None, current_language(), request.COOKIES)
    return device_screen(device.pk, device.room.language, request.COOKIES)


@for_pupils
@login_not_required
@require_GET
@never_cache
def play(request: HttpRequest) -> HttpResponse:
    device = devices.find(request.COOKIES)
    if device is None:
        return redirect("join")
    shown = _screen_of(request, device)
    context = {
        "parts": parts.for_page(shown.parts),
        "kit": KITS[device.room.game],
        "own_words": _fixed_text(_languages_in(device.room)),
    }
    with speaking(shown.language):
        return render(request, "games/play.html", context)


@for_pupils
@login_not_required
@require_GET
@never_cache
def screen(request: HttpRequest) -> HttpResponse:
    device = devices.find(request.COOKIES)
    if device:
        devices.mark_polled(device)
    return poll_response(request, _screen_of(request, device).parts)


@for_pupils
@login_not_required
@counts_its_own_repeats
@require_POST
def tap(request: HttpRequest) -> HttpResponse:
    device = None
    try:
        with metrics.MOVE_LATENCY.time():
            device = devices.find(request.COOKIES)
            answer = _take_tap(request, device)
    except DatabaseError as error:
        answer = taps.not_saved(error, device.pk if device else None)
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponse(parts.notice(answer, request.POST.get("n", "")[:9]))
    return redirect("play")


def _take_tap(request: HttpRequest, device: Device | None) -> str:
    if device:
        is_small = int(request.META.get("CONTENT_LENGTH") or 0) <= taps.MAX_BYTES
        data = {**request.POST.dict(), "pick": request.POST.getlist("pick")}
        answer = taps.take(device.pk, taps.Tap.parse(data) if is_small else None)
        if not answer or device.players.exists():
            return answer
    with speaking(_screen_of(request, device).language):
        return gettext("This device is no longer in a game.")
