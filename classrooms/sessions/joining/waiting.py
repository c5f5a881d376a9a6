"""Coming in with no code, by a class's link or from a platform, and waiting for the lobby."""

from enum import StrEnum

from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from classrooms import join_codes
from classrooms.languages import chosen_on_device
from classrooms.models import Class, Session
from classrooms.sessions.joining import actions, launches, lobbies, views
from content.lib.feedback import catching
from content.lib.languages import for_pupils
from games.tables.actions import devices

# A class's waiting pages share one look at the database in this time.
FRESH_SECONDS = 2


class State(StrEnum):
    """What a waiting page shows. It loads itself again when this changes."""

    GONE = "gone"
    NEXT_YEAR = "archived"
    WAITING = "waiting"
    NO_DEVICES = "no-devices"
    LOCKED = "locked"
    OPEN = "open"


def _look(**lookup: object) -> tuple[State, Session | None]:
    """The state of the class that `lookup` finds, with its session if devices can join that."""
    school_class = Class.objects.select_related("school").filter(**lookup).first()
    if school_class is None or school_class.is_erased:
        return State.GONE, None
    if school_class.is_archived:
        return State.NEXT_YEAR, None
    if (session := lobbies.todays_session(school_class)) is None:
        return State.WAITING, None
    if not session.code:
        return State.NO_DEVICES, None
    return State.LOCKED if session.is_locked else State.OPEN, session


def _poll(field: str, value: str | int) -> HttpResponse:
    if not (state := cache.get(key := f"join:state:{field}:{value}")):
        state = _look(**{field: value})[0].value
        if state != State.GONE:  # or made-up links would crowd the cache
            cache.set(key, state, FRESH_SECONDS)
    return HttpResponse(state, content_type="text/plain")


def _waiting_page(request: HttpRequest, state: State, **context: object) -> HttpResponse:
    """The same for every class and school, since anyone may be reading."""
    status = 404 if state == State.GONE else 200
    context |= {"state": state}
    return render(request, "classrooms/join/waiting.html", context, status=status)


@for_pupils
@login_not_required
@never_cache
def with_link(request: HttpRequest, token: str) -> HttpResponse:
    token = join_codes.normalise(token)
    if "state" in request.GET:
        return _poll("link__token", token)
    state, session = _look(link__token=token)
    if session is None:
        return _waiting_page(request, state)
    device = devices.find(request.COOKIES)
    if device and device.room_id == session.room_id and views.names_on(device):
        return redirect("play")
    if request.method != "POST" and lobbies.is_in_school(request, session):
        return redirect("join-code", session.code)
    # A link is passed on for a year, and previewed by robots. They get neither names nor code.
    return views.door(request, session, may_list=False)


@for_pupils
@login_not_required
@never_cache
def launched(request: HttpRequest) -> HttpResponse:
    """A GET takes no seat: once the lobby is open, the page sends its own form."""
    launch = launches.launch_of(request)
    if "state" in request.GET:
        return launches.keep(_poll("pk", launch.class_id), launch) if launch else _poll("pk", 0)
    if launch is None:
        return _waiting_page(request, State.GONE, is_launch=True)
    state, session = _look(pk=launch.class_id)
    if session is None:
        return _waiting_page(request, state, is_launch=True)
    device = devices.find(request.COOKIES)
    views.activate_language(request, session, device)
    with catching() as refusal:
        if request.method == "POST":
            language, browser = chosen_on_device(request), views.browser_secret(request)
            token = actions.claim_as(session, launch.pupil_id, device, language, browser)
            return launches.forget(views.let_in(request, session, token))
    return _waiting_page(request, state, may_enter=True, error=refusal.message)
