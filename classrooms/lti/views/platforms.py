"""An admin registers the school's platforms."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from classrooms import access
from classrooms.lti import actions, registering
from classrooms.lti.addresses import REGISTRATION_DAYS, Addresses, platform_to_register
from classrooms.lti.forms import DetailsForm, PlatformForm
from classrooms.lti.views.framing import for_frames
from classrooms.models import Platform, Role
from content.lib.feedback import catching, reporting, submitted


def _own_platform(request: HttpRequest, platform_id: int) -> Platform:
    found = get_object_or_404(Platform, pk=platform_id)
    access.member(request, found.school_id, Role.ADMIN)
    return found


def platforms(request: HttpRequest, school_id: int) -> HttpResponse:
    school = access.member(request, school_id, Role.ADMIN).school
    form = PlatformForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect("platform", actions.add_platform(school, form.cleaned_data["name"]).pk)
    context = {"form": form, "platforms": school.platforms.select_related("registration")}
    return render(request, "classrooms/lti/platforms.html", context)


@never_cache
def platform(request: HttpRequest, platform_id: int) -> HttpResponse:
    own = _own_platform(request, platform_id)
    saved = (
        model_to_dict(own.registration, list(DetailsForm.base_fields)) if own.registration else {}
    )
    form = DetailsForm(
        request.POST if request.method == "POST" else None,
        initial=saved | {"deployment_id": own.deployment_id},
    )
    if submitted(form, lambda: actions.register(own, form.cleaned_data, by=access.staff(request))):
        messages.success(request, gettext("Saved."))
        return redirect("platform", own.pk)
    context = {
        "platform": own,
        "is_registered": bool(saved),
        "form": form,
        "ours": Addresses(request, own),
        "days": REGISTRATION_DAYS,
    }
    return render(request, "classrooms/lti/platform.html", context)


@require_POST
def remove(request: HttpRequest, platform_id: int) -> HttpResponse:
    own = _own_platform(request, platform_id)
    with reporting(request, gettext("The platform was removed. Its classes and pupils stay.")):
        actions.remove_platform(own, by=access.staff(request))
    return redirect("platforms", own.school_id)


@for_frames
def register(request: HttpRequest, token: str) -> HttpResponse:
    """The platform opens this in a frame. The secret in its address stands for the admin."""
    template = "classrooms/lti/register.html"
    try:
        pending = platform_to_register(token)
    except Http404:
        problem = gettext("This address is too old. Copy a new one from Feelroom’s settings.")
        return render(request, template, {"problem": problem}, status=404)
    configuration_url = request.GET.get("openid_configuration", "")
    with catching() as refusal:
        actions.check_not_registered(pending)
        if request.method == "POST":
            secret = request.GET.get("registration_token", "")
            registering.register(pending, Addresses(request, pending), configuration_url, secret)
    context = {
        "platform": pending,
        "problem": refusal.message,
        "can_register": configuration_url and not pending.registration_id,
        "is_done": request.method == "POST" and not refusal.message,
    }
    return render(request, template, context)
