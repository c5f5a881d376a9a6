"""Where a teacher makes and revokes a pass: for cover, or for her own phone."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from classrooms import access, passes
from classrooms.cover import actions
from classrooms.cover.forms import CoverForm, CoverLessonForm
from classrooms.cover.guide import guide_context
from classrooms.lan import addresses
from classrooms.lan.qr_codes import qr_code
from classrooms.lessons.planning.next_lessons import can_fill_a_table, unfinished_session
from classrooms.lessons.planning.progress import current, find
from classrooms.models import SessionPass
from classrooms.modes import WHOLE_CLASS
from classrooms.staff.links import staff_link
from content.lib.feedback import form_errors, reporting, submitted
from content.programme import catalogue


def _link(request: HttpRequest, found: SessionPass) -> dict[str, Any]:
    link = staff_link(request, reverse("pass", args=[passes.link_code(found)]))
    server = addresses.listening()
    return {
        "link": link,
        "qr": qr_code(link),
        "reaches_room": bool(addresses.staff_site(request)),
        "fingerprint": server.fingerprint if server else "",
    }


@never_cache
def cover(request: HttpRequest, session_id: int) -> HttpResponse:
    session, teacher = access.moderated_session(request, session_id), access.staff(request)
    if session.status not in actions.NOT_ENDED:
        return redirect(session)
    if "revoke" in request.POST:
        with reporting(request, gettext("The link no longer works.")):
            actions.revoke_cover(session, teacher)
        return redirect("session-cover", session_id)
    today = session.school.today()
    found = actions.covers(session).filter(day__gte=today).first()
    posted = request.POST if request.method == "POST" else None
    form = CoverForm(posted, today=today, initial={"day": found.day if found else session.day})
    if submitted(form, lambda: actions.arrange_cover(session, teacher, form.cleaned_data["day"])):
        return redirect("session-cover", session_id)
    context = {"session": session, "form": form}
    if found and passes.is_vouched_for(found):
        context |= {"cover": found} | _link(request, found) | guide_context(session)
    return render(request, "classrooms/cover/arrange.html", context)


def lesson(request: HttpRequest, class_id: int, lesson_id: int) -> HttpResponse:
    school_class = access.taught_class(request, class_id)
    school = school_class.school
    if not (entry := catalogue.lessons_by_id(school.library).get(lesson_id)):
        raise Http404
    if session := unfinished_session(school_class, entry):
        return redirect("session-cover", session.pk)
    planned = find(current(school, [school_class])[class_id], entry)
    initial: dict[str, Any] = {"day": planned and planned.day}
    if not can_fill_a_table(school_class):
        initial["mode"] = WHOLE_CLASS.slug
    membership = access.member(request, school.pk)
    posted = request.POST if request.method == "POST" else None
    form = CoverLessonForm(posted, today=school.today(), initial=initial, membership=membership)
    if form.is_valid():
        with form_errors(form):
            day = form.cleaned_data["day"]
            made = actions.cover_lesson(
                school_class, entry, membership.user, day, **form.ways_to_play()
            )
            return redirect("session-cover", made.session_id)
    context = {"class": school_class, "entry": entry, "form": form}
    return render(request, "classrooms/cover/lesson.html", context)


@never_cache
def phone(request: HttpRequest, session_id: int) -> HttpResponse:
    """The QR code is only ever the answer to her press: a laptop is often on the projector."""
    session, teacher = access.moderated_session(request, session_id), access.staff(request)
    context: dict[str, Any] = {"session": session, "minutes": actions.PHONE_CODE_MINUTES}
    if request.method == "POST":
        with reporting(request):
            if "show" in request.POST:
                context |= _link(request, actions.offer_to_phone(session, teacher))
                return render(request, "classrooms/cover/phone.html", context)
            actions.disconnect_phone(session, teacher)
        return redirect("session-phone", session_id)
    found = actions.phones(session, teacher).first()
    if request.htmx:  # type: ignore[attr-defined]
        # The page with the code asks, to take it off the screen once it is spent.
        is_spent = actions.why_link_is_closed(found)
        return HttpResponseClientRedirect(request.path) if is_spent else HttpResponse(status=204)
    if found and not passes.why_closed(found):
        context["connected_at"] = found.opened_at
    return render(request, "classrooms/cover/phone.html", context)
