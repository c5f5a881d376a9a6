"""Where a visitor lands."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classrooms import access
from classrooms.lessons.planning.next_lessons import first_lessons, next_lessons
from classrooms.models import Session
from classrooms.staff import setting_up
from classrooms.staff.actions import lead_changes

MAX_RECENT_SESSIONS = 8


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("join")
    memberships = list(access.staff(request).memberships.select_related("school"))
    if len(memberships) == 1:
        return redirect("school", memberships[0].school_id)
    if not memberships and access.staff(request).is_operator:
        return redirect("installation")
    return render(request, "classrooms/schools.html", {"memberships": memberships})


def school(request: HttpRequest, school_id: int) -> HttpResponse:
    membership = access.member(request, school_id)
    sessions = access.moderated_sessions(membership)
    waiting = (Session.Status.ASSIGNED, Session.Status.ENDED)
    classes = list(access.taught_classes(membership).filter(is_archived=False))
    is_new_teacher = membership.is_teacher and not classes
    context = {
        "under_way": sessions.exclude(status__in=waiting),
        "coming_up": sessions.filter(status=Session.Status.ASSIGNED),
        "recent": sessions.filter(status=Session.Status.ENDED).order_by("-ended_at")[
            :MAX_RECENT_SESSIONS
        ],
        "classes": classes,
        "today": membership.school.today(),
        "next_lessons": next_lessons(membership.school, classes) if classes else [],
        "first_lessons": first_lessons(membership.school) if is_new_teacher else [],
        "progress": setting_up.progress(membership.school) if membership.is_admin else None,
        "lead_changes": lead_changes.shown_to(membership),
    }
    return render(request, "classrooms/school.html", context)
