"""Where pupils come in: a code, then a name; or a personal join card."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from classrooms import join_codes
from classrooms.languages import chosen_on_device
from classrooms.models import Session
from classrooms.sessions.joining import actions
from classrooms.sessions.roll.entries import Entry
from content import texts
from content.lib.errors import NotPossible
from content.lib.feedback import catching, raising
from content.lib.languages import for_pupils
from games.jinja import macros
from games.models import Device
from games.screens.devices import device_screen
from games.tables.actions import devices


def names_on(device: Device | None) -> str:
    if device is None:
        return ""
    return ", ".join(
        device.players.filter(is_removed=False).order_by("pk").values_list("name", flat=True)
    )


def browser_secret(request: HttpRequest) -> str:
    """A secret of this browser's, set by the page that has the form."""
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _code_page(request: HttpRequest, typed: str = "", error: str = "") -> HttpResponse:
    device = devices.find(request.COOKIES)
    playing = "" if device is None or device.room.is_practice else names_on(device)
    context = {"code": typed[:20], "error": error, "playing": playing}
    return render(request, "classrooms/join/code.html", context, status=404 if error else 200)


@for_pupils
@login_not_required
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    code = join_codes.normalise(request.GET.get("code", ""))
    if len(code) == join_codes.CARD_LENGTH:
        return redirect("join-card", code)
    return redirect("join-code", code) if code else _code_page(request)


@for_pupils
@login_not_required
@never_cache
def with_code(request: HttpRequest, code: str) -> HttpResponse:
    with catching() as refusal:
        session = join_codes.find_session(request, code)
    if refusal.message:
        return _code_page(request, code, refusal.message)
    return door(request, session)


def door(request: HttpRequest, session: Session, *, may_list: bool = True) -> HttpResponse:
    """Asks who has come. Without `may_list`, it gives away neither the names nor the code."""
    device = devices.find(request.COOKIES)
    activate_language(request, session, device)
    with catching() as refusal:
        if request.method == "POST":
            return let_in(request, session, _claim(request, session, device, may_list))
    if not session.is_open and refusal.message:
        return _code_page(request, error=refusal.message)
    names = actions.listed(session) if may_list else []
    context = {
        "session": session,
        "needs_card": actions.needs_card(session),
        "is_closed": actions.is_closed_to_all(session),
        "names": names and macros("play/door.jinja").names(names, _taken(request, session, names)),
        "here": names_on(device) if device and device.room_id == session.room_id else "",
        "typed": request.POST.get("name", "")[:80],
        "error": refusal.message,
    }
    return render(request, "classrooms/join/names.html", context)


@for_pupils
@login_not_required
@require_GET
@never_cache
def taken(request: HttpRequest, code: str) -> HttpResponse:
    """For the list of names, which asks every few seconds."""
    with raising(Http404):
        session = join_codes.find_session(request, code)
    return JsonResponse(_taken(request, session, actions.listed(session)))


def _taken(request: HttpRequest, session: Session, names: list[Entry]) -> dict[int, bool]:
    """By attendance id. A browser that never got the answer to its tap can tap its name again."""
    secret = browser_secret(request)
    own = devices.with_token(actions.token_for(session, secret)) if secret else None
    return {each.pk: each.device_id not in (None, own and own.pk) for each in names}


@for_pupils
@login_not_required
@never_cache
def with_card(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the address takes no seat, since a camera may open it just to preview it."""
    code, device = join_codes.normalise(code), devices.find(request.COOKIES)
    with catching() as refusal:
        session = join_codes.find_card_session(request, code)
        activate_language(request, session, device)
        if request.method == "POST":
            token = actions.claim_with_card(
                session, code, device, chosen_on_device(request), browser_secret(request)
            )
            return let_in(request, session, token)
        holder = actions.card_holder(session, code)
    if refusal.message:
        return _code_page(request, code, refusal.message)
    is_sharing = device and device.room_id == session.room_id and holder.player.device != device
    if given := holder.player.given_language:
        room = session.room
        translation.activate(texts.screen_language(given, room.language, room.library_id))
    context = {"name": holder.name, "here": names_on(device) if is_sharing else ""}
    return render(request, "classrooms/join/card.html", context)


def activate_language(request: HttpRequest, session: Session, device: Device | None) -> None:
    """The language that the game will be in, or that this device is already showing it in."""
    language = chosen_on_device(request)
    if not language and device and device.room_id == session.room_id:
        language = device_screen(device.pk, session.room.language, request.COOKIES).language
    translation.activate(language or session.room.language)


def let_in(request: HttpRequest, session: Session, token: str | None) -> HttpResponse:
    join_codes.trust_address(request, session)
    response = redirect("play")
    if token:
        devices.set_cookie(response, token)
    return response


def _claim(
    request: HttpRequest, session: Session, device: Device | None, may_list: bool
) -> str | None:
    language, browser = chosen_on_device(request), browser_secret(request)
    if actions.needs_card(session):
        card_code = join_codes.normalise(request.POST.get("card", ""))
        join_codes.find_card_session(request, card_code, only=session)
        return actions.claim_with_card(session, card_code, device, language, browser)
    chosen = request.POST.get("pupil", "") if may_list else ""
    if not (chosen.isascii() and chosen.isdecimal() and len(chosen) < 18):
        typed = request.POST.get("name", "")
        if session.school_class_id:  # or trying names would tell who is in the class
            opens = session if actions.is_listed_name(session, typed) else None
            join_codes.limit_guesses(request, "name", opens)
        return actions.claim_typed(session, typed, device, language, browser)
    if not actions.shows_names(session):  # or trying numbers would bring up the names
        raise NotPossible(gettext("The game has started. Type your first name to join."))
    return actions.claim(session, int(chosen), device, language, browser)


@for_pupils
@login_not_required
@never_cache
def share(request: HttpRequest) -> HttpResponse:
    """Back to the names, to add another pupil to this device."""
    device = devices.find(request.COOKIES)
    session = device and Session.objects.filter(room=device.room_id).exclude(code=None).first()
    response = redirect("join-code", session.code) if session else redirect("join")
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)  # it was the last pupil's choice
    return response
