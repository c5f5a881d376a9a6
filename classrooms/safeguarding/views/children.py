"""The help screen, which opens over a child's game and leaves no trace in the browser's history.

Every step is posted to one address, so that not even a proxy's log shows who sent a request.
"""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from classrooms.models import Session, TalkRequest, TalkStep
from classrooms.passes import is_covered
from classrooms.safeguarding import audience, route
from classrooms.safeguarding.actions import asking
from classrooms.safeguarding.audience import names
from classrooms.safeguarding.child import Child, on_device, with_ticket
from classrooms.safeguarding.forms import ChoiceForm
from classrooms.safeguarding.signposts import signpost
from content import texts
from content.lib.feedback import catching, require_valid
from content.lib.fields import clean_name
from content.lib.languages import current_language, for_pupils
from games.screens.languages import last_languages
from games.tables.actions import devices

Screen = tuple[str, dict[str, Any]]  # the name of a template, and its context


@for_pupils
@login_not_required
@require_http_methods(["GET", "POST"])
@never_cache
def talk(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        child = with_ticket(request.POST.get("ticket", ""))
        children = [child] if child else []
    else:
        device = devices.find(request.COOKIES)
        children = on_device(device) if device else []
    session = Session.objects.filter(pk=children[0].session_id).first() if children else None
    if session is None:
        language = next(iter(last_languages(request.COOKIES)), current_language())
        with translation.override(language):
            return render(request, "classrooms/safeguarding/child/gone.html")
    reader = request.GET.get("reader")
    child = next((each for each in children if str(each.player_id) == reader), children[0])
    language = texts.screen_language(child.language, session.room.language, session.room.library_id)
    with translation.override(language), timezone.override(session.school.zone):
        if len(children) > 1:
            name, context = "who", {"children": children}
        else:
            name, context = _screen(request, session, child)
        shared = {"child": child, "school": session.school, "signpost": signpost(session.school)}
        return render(request, f"classrooms/safeguarding/child/{name}.html", shared | context)


def _screen(request: HttpRequest, session: Session, child: Child) -> Screen:
    verb = request.POST.get("go")
    if verb in ("look", "take-back"):
        return _look(request, child)
    with catching() as refusal:
        if verb in ("read", "send"):
            return _read_and_send(request, session, child)
    return "choose", {
        "teachers": names(audience.teachers_of(session)),
        "is_covered": is_covered(session),
        "others": audience.other_adults(session),
        "error": refusal.message,
    }


def _read_and_send(request: HttpRequest, session: Session, child: Child) -> Screen:
    require_valid(form := ChoiceForm(request.POST))
    choice, left_out = form.cleaned_data["adult"], form.left_out()
    with catching() as refusal:
        if request.POST["go"] == "send":
            asked = asking.ask(session, child, choice, left_out, read=form.cleaned_data["read"])
            return _status(asked, asked.secret if child.own_device_id is None else "")
    readers = audience.audience(session, choice, left_out)
    return "read", {
        "adult": choice,
        "left_out": left_out,
        "readers": readers,
        "told": names(readers.told),
        "leads": names(readers.leads),
        "kept_from": names(readers.kept_from),
        "error": refusal.message,
    }


def _look(request: HttpRequest, child: Child) -> Screen:
    secret = clean_name(request.POST.get("secret", ""))
    if (asked := asking.look_up(child, secret)) is None:
        return "number", {"has_tried": bool(secret)}
    if request.POST["go"] == "take-back":
        with catching():
            asking.take_back(asked)
    return _status(asked, secret)


def _status(asked: TalkRequest, secret: str) -> Screen:
    return "status", {
        "asked": asked,
        "secret": secret,
        "seen": route.first(asked, TalkStep.Kind.SEEN),
        "can_take_back": asked.state in TalkRequest.AWAITING_TALK,
    }
