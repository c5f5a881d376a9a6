"""The pages of someone who has been handed a session, apart from its dashboard and projector."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from classrooms import passes
from classrooms.cover import actions
from classrooms.cover.guide import guide_context
from classrooms.models import Session, TalkRequest
from classrooms.safeguarding.access import waiting_for
from content.lib.feedback import catching


@login_not_required
@never_cache
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """A GET names nobody and spends nothing, since a camera or a mail program may preview it."""
    found = passes.with_link_code(token)
    if found and passes.held(request, found.session_id) == found:
        return redirect("session", found.session_id)
    reason = actions.why_link_is_closed(found)
    if reason or found is None:
        return passes.closed_page(request, reason)
    inside = redirect("session-guide" if found.is_cover else "session", found.session_id)
    if request.user == found.made_by:  # she is trying it, which does not mean that she is away
        return inside
    if request.method != "POST":
        return render(request, "classrooms/cover/open.html", {"is_cover": found.is_cover})
    with catching() as refusal:
        actions.take_up(found)
        passes.give(inside, found)
        return inside
    return passes.closed_page(request, refusal.message)


@require_GET
@never_cache
@passes.runs_session
def guide(request: HttpRequest, session: Session) -> HttpResponse:
    return render(request, "classrooms/cover/guide.html", guide_context(session))


@require_GET
@never_cache
@passes.runs_session
def asked(request: HttpRequest, session: Session) -> HttpResponse:
    """Tells a teacher's phone that a request to talk waits for her, but not whose. Never cover."""
    found, is_waiting = passes.held(request, session.pk), False
    if found and not found.is_cover:
        hers = waiting_for(session.school.memberships.get(user=found.made_by))
        is_waiting = hers.filter(session=session, state=TalkRequest.State.NEW).exists()
    if is_waiting == ("shown" in request.GET):
        return HttpResponse(status=204)
    context = {"session": session, "is_waiting": is_waiting}
    return render(request, "classrooms/cover/asked.html", context)
