"""The dashboard and the projector, and the seating plan before the start."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from classrooms import access
from classrooms.sessions import codes, commands, moderation, plans
from classrooms.sessions.dashboard import dashboard_parts
from classrooms.sessions.forms import SeatingForm
from classrooms.sessions.projector import projector_parts
from classrooms.sessions.roll import roll
from content.errors import NotPossible
from content.wording_checks import fold
from games import taps
from games.live import parts


@login_required
@require_GET
@never_cache
def dashboard(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.moderated_session(request, session_id)
    if session.is_paper:
        return redirect("paper-session", session.pk)
    codes.trust_address(request, session)
    context = {"session": session, "parts": parts.for_page(dashboard_parts(request, session))}
    return render(request, "classrooms/sessions/dashboard.html", context)


@login_required
@require_GET
@never_cache
def dashboard_screen(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.moderated_session(request, session_id)
    return parts.poll_response(request, dashboard_parts(request, session))


@login_required
@require_GET
@never_cache
def projector(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.moderated_session(request, session_id)
    codes.trust_address(request, session)
    context = {"session": session, "parts": parts.for_page(projector_parts(request, session))}
    return render(request, "classrooms/sessions/projector.html", context)


@login_required
@require_GET
@never_cache
def projector_screen(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.moderated_session(request, session_id)
    return parts.poll_response(request, projector_parts(request, session))


@login_required
@require_POST
def command(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.moderated_session(request, session_id)
    try:
        do, text = request.POST.get("do", ""), request.POST.get("text", "")
        answer = commands.run(session, do, text, access.staff(request))
    except NotPossible as error:
        answer = str(error)
    except DatabaseError as error:
        answer = taps.not_saved(error)
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponse(parts.notice(answer))
    if answer:
        messages.info(request, answer)
    return redirect("school", session.school_id) if "home" in request.POST else redirect(session)


@login_required
def seating(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.moderated_session(request, session_id)
    try:
        moderation.prepare_roll(session)
    except NotPossible:
        messages.info(request, gettext("The session has started. Move pupils from their tables."))
        return redirect(session)
    pupils = [each for each in roll(session) if each.may_play]
    names = {each.pk: each.name for each in sorted(pupils, key=lambda each: fold(each.name))}
    initial = {str(each.pk): each.planned_table for each in pupils}
    form = SeatingForm(request.POST or None, names=names, initial=initial)
    try:
        if fill := request.POST.get("fill"):
            plan = plans.automatic_plan(session, pupils, new_faces=fill == "new-faces")
            initial = {str(each.pk): number for number, table in plan.items() for each in table}
            form = SeatingForm(names=names, initial=initial)
        elif form.is_valid():
            moderation.plan_seats(session, form.numbers())
            messages.success(request, gettext("The seating plan is saved."))
            return redirect(session)
    except NotPossible as error:
        form.add_error(None, str(error))
    return render(request, "classrooms/sessions/seating.html", {"session": session, "form": form})
