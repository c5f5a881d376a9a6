"""Where a platform sends people. Nothing here signs anyone in as staff."""

import re
import secrets
from urllib.parse import urlencode
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.html import format_html
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET
from pylti1p3.registration import Registration

from classrooms.languages import language_of
from classrooms.lti import actions, claims, deep_links, fetching, launching, visits
from classrooms.lti.addresses import Addresses
from classrooms.lti.views.framing import for_frames
from classrooms.models import Platform
from classrooms.sessions.joining.launches import forget, send_to_class
from content.lib.errors import NotPossible
from content.lib.feedback import catching
from content.lib.languages import for_pupils, speaking

LOGIN_PARAMETERS = ("iss", "login_hint", "lti_message_hint")


def _registered(platform_uid: UUID) -> Platform:
    if platform := Platform.objects.exclude(registration=None).filter(uid=platform_uid).first():
        return platform
    raise NotPossible(gettext("This platform is not registered in Feelroom."))


def _stop(request: HttpRequest, heading: str, advice: str, cause: str = "") -> HttpResponse:
    context = {"heading": heading, "advice": advice, "cause": cause}
    return forget(render(request, "classrooms/lti/stop.html", context, status=403))


def did_not_open(request: HttpRequest, cause: str) -> HttpResponse:
    """The page is in the pupil's language, and `cause` in one that staff read."""
    advice = gettext("Go back to your course, reload the page, and try again.")
    cause = format_html('<span lang="{}">{}</span>', language_of(request), cause)
    return _stop(request, gettext("That did not open"), advice, cause)


@login_not_required
@require_GET
def keys(request: HttpRequest, platform_uid: UUID) -> HttpResponse:
    stored = get_object_or_404(Platform, uid=platform_uid).registration
    return JsonResponse({"keys": [Registration.get_jwk(stored.public_key)] if stored else []})


@for_pupils
@for_frames
def login(request: HttpRequest, platform_uid: UUID) -> HttpResponse:
    """In a frame, it only offers to go on in a window of our own, where cookies work."""
    given = request.POST or request.GET
    frame_id = given.get("frame", "")
    frame_id = frame_id if re.fullmatch("[0-9a-f]{32}", frame_id) else ""
    with speaking(language_of(request)), catching() as refusal:
        platform = _registered(platform_uid)
        if frame_id or request.headers.get("Sec-Fetch-Dest") == "document":
            return launching.begin(request, platform, Addresses(request, platform).launch, frame_id)
    if refusal.message:
        return did_not_open(request, refusal.message)
    frame_id = secrets.token_hex(16)
    query = {name: given.get(name, "") for name in LOGIN_PARAMETERS} | {"frame": frame_id}
    context = {"query": urlencode(query), "frame": frame_id}
    return render(request, "classrooms/lti/open.html", context)


@login_not_required
@require_GET
@never_cache
def frame(request: HttpRequest, token: str) -> HttpResponse:
    return JsonResponse({"answer": deep_links.left_for(token[:32])})


@login_not_required
@for_pupils
@csrf_exempt
@never_cache
def launch(request: HttpRequest, platform_uid: UUID) -> HttpResponse:
    with speaking(language_of(request)), catching() as refusal:
        platform = _registered(platform_uid)
        launch, frame_id = launching.finish(request, platform)
        if not launch.context:
            raise NotPossible(gettext("Feelroom must be opened from inside a course."))
        is_staff = claims.is_staff(launch.roles)
        if is_staff and launch.deep_linking:
            fetching.check_address(launch.deep_linking.deep_link_return_url)
        else:
            deep_links.leave_for(frame_id, {})
    if refusal.message:
        return did_not_open(request, refusal.message)
    if not is_staff:
        return _send_pupil_on(request, platform, launch)
    actions.note_members_url(platform, launch)
    return visits.start(visits.Visit(platform.pk, launch, frame_id))


def _send_pupil_on(request: HttpRequest, platform: Platform, launch: claims.Launch) -> HttpResponse:
    """To the class that the link names if she is in it, or else to hers in this course."""
    classes = [
        each.school_class for each in platform.courses_of(launch.deployment_id, launch.context_id)
    ]
    records = platform.pupils.filter(user_id=launch.sub).values("pupil")
    for school_class in sorted(classes, key=lambda each: str(each.uid) != launch.chosen("class")):
        if pupil := school_class.pupils().filter(pk__in=records).first():
            if not pupil.opted_out:
                return send_to_class(school_class, pupil)
            advice = gettext("You have done nothing wrong. Ask your teacher what to do today.")
            return _stop(request, gettext("You are not in this game"), advice)
    advice = gettext("You have done nothing wrong. Tell your teacher, who can add you.")
    return _stop(request, gettext("You are not on the list yet"), advice)
