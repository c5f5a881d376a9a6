"""Where pupils come in: a code, then a name; or a personal join card."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.cache import never_cache

from classrooms.languages import chosen_on_device
from classrooms.models import Session
from classrooms.sessions import codes, joining
from content.errors import NotPossible
from games import devices
from games.jinja import macros
from games.models import Device


def _names_on(device: Device | None) -> str:
    return ", ".join(device.players.order_by("pk").values_list("name", flat=True)) if device else ""


def _code_page(request: HttpRequest, typed: str = "", error: str = "") -> HttpResponse:
    device = devices.find(request.COOKIES)
    context = {"code": typed[:20], "error": error, "playing": _names_on(device)}
    return render(request, "classrooms/join/code.html", context, status=404 if error else 200)


@never_cache
def join(request: HttpRequest) -> HttpResponse:
    code = codes.normalise(request.GET.get("code", ""))
    if len(code) == codes.CARD_LENGTH:
        return redirect("join-card", code)
    return redirect("join-code", code) if code else _code_page(request)


@never_cache
def with_code(request: HttpRequest, code: str) -> HttpResponse:
    try:
        session = codes.find_session(request, code)
    except NotPossible as error:
        return _code_page(request, code, str(error))
    _speak_to_pupil(request, session)
    device, problem = devices.find(request.COOKIES), ""
    if request.method == "POST":
        try:
            token = _claim(request, session, device)
        except NotPossible as error:
            problem = str(error)
        else:
            return _let_in(request, session, token)
    context = {
        "session": session,
        "needs_card": joining.needs_card(session),
        "names": macros("play/door.jinja").names(joining.listed(session)),
        "here": _names_on(device) if device and device.room_id == session.room_id else "",
        "typed": request.POST.get("name", "")[:80],
        "error": problem,
    }
    return render(request, "classrooms/join/names.html", context)


@never_cache
def with_card(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the address takes no seat, since a camera may open it just to preview it."""
    code, device = codes.normalise(code), devices.find(request.COOKIES)
    try:
        session = codes.find_card_session(request, code)
        _speak_to_pupil(request, session)
        if request.method == "POST":
            token = joining.claim_with_card(session, code, device, chosen_on_device(request))
            return _let_in(request, session, token)
        holder = joining.card_holder(session, code)
    except NotPossible as error:
        return _code_page(request, code, str(error))
    is_sharing = device and device.room_id == session.room_id and holder.player.device != device
    context = {"name": holder.name, "here": _names_on(device) if is_sharing else ""}
    return render(request, "classrooms/join/card.html", context)


def _speak_to_pupil(request: HttpRequest, session: Session) -> None:
    """The door is in the language that the game will be in."""
    translation.activate(chosen_on_device(request) or session.room.language)


def _let_in(request: HttpRequest, session: Session, token: str | None) -> HttpResponse:
    codes.trust_address(request, session)
    response = redirect("play")
    if token:
        devices.remember(response, token)
    return response


def _claim(request: HttpRequest, session: Session, device: Device | None) -> str | None:
    language = chosen_on_device(request)
    if joining.needs_card(session):
        card_code = codes.normalise(request.POST.get("card", ""))
        codes.find_card_session(request, card_code, only=session)
        return joining.claim_with_card(session, card_code, device, language)
    chosen = request.POST.get("pupil", "")
    if chosen.isascii() and chosen.isdecimal() and len(chosen) < 18:
        return joining.claim(session, int(chosen), device, language)
    return joining.claim_typed(session, request.POST.get("name", ""), device, language)


@never_cache
def share(request: HttpRequest) -> HttpResponse:
    """Back to the names, to add another pupil to this device."""
    device = devices.find(request.COOKIES)
    session = device and Session.objects.filter(room=device.room_id).exclude(code=None).first()
    return redirect("join-code", session.code) if session else redirect("join")
