"""The dashboard, its buttons and the projector."""

from django.contrib import messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from classrooms import access, passes
from classrooms.models import Session
from classrooms.sessions.joining.lobbies import note_adult_present
from classrooms.sessions.running.runners import dashboard_parts, projector_parts, runner_of
from content.lib.feedback import catching
from games import taps
from games.realtime.polling import poll_response
from games.screens import parts


@require_GET
@never_cache
@passes.runs_session
def dashboard(request: HttpRequest, session: Session) -> HttpResponse:
    if not session.how_played.is_live:
        return redirect(session)
    note_adult_present(request, session)
    context = {"session": session, "parts": parts.for_page(dashboard_parts(request, session))}
    return render(request, "classrooms/sessions/dashboard.html", context)


@require_GET
@never_cache
@passes.runs_session
def dashboard_screen(request: HttpRequest, session: Session) -> HttpResponse:
    return poll_response(request, dashboard_parts(request, session))


@require_GET
@never_cache
@passes.runs_session
def projector(request: HttpRequest, session: Session) -> HttpResponse:
    note_adult_present(request, session)
    context = {"session": session, "parts": parts.for_page(projector_parts(request, session))}
    return render(request, "classrooms/sessions/projector.html", context)


@require_GET
@never_cache
@passes.runs_session
def projector_screen(request: HttpRequest, session: Session) -> HttpResponse:
    return poll_response(request, projector_parts(request, session))


@require_POST
@passes.runs_session
def command(request: HttpRequest, session: Session) -> HttpResponse:
    do, text, answer = request.POST.get("do", ""), request.POST.get("text", ""), ""
    teacher = None if session.held_pass else access.staff(request)
    note_adult_present(request, session)
    try:
        with catching() as refusal:
            answer = runner_of(session).run(do, text, teacher)
        answer = answer or refusal.message
    except DatabaseError as error:
        answer = taps.not_saved(error)
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponse(parts.notice(answer))
    if answer:
        messages.info(request, answer)
    return redirect("school", session.school_id) if "home" in request.POST else redirect(session)
