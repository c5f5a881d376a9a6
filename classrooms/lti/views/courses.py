"""A teacher connects a course to a class, picks a link for it, and imports its list."""

from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from classrooms import access
from classrooms.classes.forms import NewClassForm
from classrooms.lti import actions, deep_links, members, visits
from classrooms.lti.addresses import Addresses
from classrooms.lti.forms import NEW_CLASS, ChoiceForm
from classrooms.lti.views.framing import posts_to_any_site
from classrooms.lti.views.launches import did_not_open
from classrooms.models import Course, Membership, Platform
from classrooms.rosters.preview import Preview
from classrooms.rosters.views import summary
from content.lib.feedback import catching, form_errors, reporting
from content.lib.fields import clean_name
from content.programme import catalogue


@never_cache
@posts_to_any_site
def course(request: HttpRequest, token: str) -> HttpResponse:
    """She has signed in as always, so the platform's word gives her no right."""
    visit = visits.find(request, token)
    if not visit or not (platform := Platform.objects.filter(pk=visit.platform_id).first()):
        return did_not_open(request, gettext("The launch has been used already, or is too old."))
    own = access.staff(request).memberships.filter(school=platform.school_id).first()
    if not own or not (own.is_teacher or own.is_admin):
        return render(request, "classrooms/lti/not_invited.html", status=403)
    membership, launch = access.member(request, platform.school_id), visit.launch
    connected = platform.courses_of(launch.deployment_id, launch.context_id).filter(
        school_class__in=access.managed_classes(membership)
    )
    title = clean_name((launch.context and launch.context.title) or "")[:100]
    posted = request.POST if request.method == "POST" else None
    form = ChoiceForm(posted, membership=membership, has_lesson=bool(launch.deep_linking))
    if launch.deep_linking and connected:
        form.initial["school_class"] = connected[0].school_class_id
    is_new = request.POST.get("school_class") == NEW_CLASS
    new = NewClassForm(
        posted if is_new else None, membership=membership, use_required_attribute=False
    )
    if form.is_valid() and (not is_new or new.is_valid()):
        with form_errors(form):
            chosen = new.instance if is_new else form.classes[form.cleaned_data["school_class"]]
            saved = actions.connect_course(membership, platform, launch, chosen)
            return _go_on(
                request, visit, saved, form.lessons.get(form.cleaned_data.get("lesson", 0))
            )
    lessons = catalogue.lessons_by_id(membership.school.library) if launch.chosen("lesson") else {}
    context = {
        "platform": platform,
        "title": title,
        "is_picking": bool(launch.deep_linking),
        "connected": [(each, _has_list(each), _teaches(membership, each)) for each in connected],
        "entry": {str(pk): entry for pk, entry in lessons.items()}.get(launch.chosen("lesson")),
        "form": form,
        "new": new,
    }
    return render(request, "classrooms/lti/course.html", context)


def _has_list(course: Course) -> bool:
    return course.platform.pupils.filter(pupil__in=course.school_class.pupils()).exists()


def _teaches(membership: Membership, course: Course) -> bool:
    return access.taught_classes(membership).filter(pk=course.school_class_id).exists()


def _go_on(
    request: HttpRequest, visit: visits.Visit, course: Course, lesson: catalogue.Entry | None
) -> HttpResponse:
    if visit.launch.deep_linking:
        url = Addresses(request, course.platform).launch
        answer = deep_links.answer(course.platform, visit.launch, url, course.school_class, lesson)
        if not visit.frame:
            return render(request, "classrooms/lti/return.html", {"answer": answer})
        deep_links.leave_for(visit.frame, answer)
        message = gettext("The link is on its way. Finish adding it in the tab of %(platform)s.")
        messages.success(request, message % {"platform": course.platform})
    if _has_list(course):
        return redirect("class", course.school_class_id)
    return redirect("course-import", course.pk)


def _managed_course(request: HttpRequest, course_id: int) -> Course:
    found = get_object_or_404(Course, pk=course_id)
    found.school_class = access.managed_class(request, found.school_class_id)
    return found


@never_cache
def import_members(request: HttpRequest, course_id: int) -> HttpResponse:
    """The list is fetched again for each posting, as a file is sent again."""
    course = _managed_course(request, course_id)
    into, is_htmx, preview = course.school_class, "HX-Request" in request.headers, None
    if into.is_archived:
        return redirect("class", into.pk)
    with catching() as refusal:
        if request.method == "POST":
            roster = members.fetch_roster(course)
            digest = sha256(repr(roster.pupils).encode()).hexdigest()
            preview = Preview(access.member(request, into.school_id), into, digest, request.POST)
            preview.plan_for(roster)
            if "confirm" in request.POST:
                plan = actions.import_members(course.platform, preview)
                messages.success(request, summary(plan, preview.removes))
                done = redirect("class", into.pk)
                return HttpResponseClientRedirect(done["Location"]) if is_htmx else done
    context = {
        "course": course,
        "into": into,
        "preview": preview,
        "problems": [refusal.message] if refusal.message else [],
    }
    template = "rosters/preview" if is_htmx else "lti/import"
    return render(request, f"classrooms/{template}.html", context)


@require_POST
def disconnect(request: HttpRequest, course_id: int) -> HttpResponse:
    course = _managed_course(request, course_id)
    with reporting(request, gettext("The course was disconnected. The class and its pupils stay.")):
        actions.disconnect_course(course, by=access.staff(request))
    return redirect("class", course.school_class_id)
