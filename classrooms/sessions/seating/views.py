"""The page on which a teacher seats her class by hand."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from classrooms import access
from classrooms.sessions.seating import plans
from classrooms.sessions.seating.actions.by_hand import BEFORE_START, plan_seats, prepare_roll
from classrooms.sessions.seating.forms import SeatingForm
from content.lib.feedback import catching, form_errors, submitted


def seating(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.moderated_session(request, session_id)
    with catching() as refusal:
        if request.method == "POST":
            prepare_roll(session)
    if refusal.message or session.status not in BEFORE_START:
        messages.info(request, gettext("The session has started. Move pupils from their tables."))
        return redirect(session)
    form = SeatingForm(session, request.POST or None)
    if fill := request.POST.get("fill"):
        with form_errors(form):
            plan = plans.automatic_plan(session, form.pupils, new_faces=fill == "new-faces")
            form = SeatingForm(session, plan=plan)
    elif submitted(form, lambda: plan_seats(session, form.numbers())):
        messages.success(request, gettext("The seating plan is saved."))
        for warning in plans.buddies_split(session):
            messages.warning(request, warning)
        return redirect(session)
    return render(request, "classrooms/sessions/seating.html", {"session": session, "form": form})
