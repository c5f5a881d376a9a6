"""Where a visitor lands."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classrooms import access
from classrooms.models import Session

RECENT = 8


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("join")
    memberships = list(access.staff(request).memberships.select_related("school"))
    if len(memberships) == 1:
        return redirect("school", memberships[0].school_id)
    return render(request, "classrooms/schools.html", {"memberships": memberships})


@login_required
def school(request: HttpRequest, school_id: int) -> HttpResponse:
    membership = access.member(request, school_id)
    sessions = access.moderated_sessions(membership)
    waiting = (Session.Status.ASSIGNED, Session.Status.ENDED)
    context = {
        "help_requests": access.open_help_requests(membership),
        "under_way": sessions.exclude(status__in=waiting),
        "coming_up": sessions.filter(status=Session.Status.ASSIGNED),
        "recent": sessions.filter(status=Session.Status.ENDED).order_by("-ended_at")[:RECENT],
        "classes": access.managed_classes(membership).filter(is_archived=False),
    }
    return render(request, "classrooms/school.html", context)
