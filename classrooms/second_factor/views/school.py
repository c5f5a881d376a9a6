"""What an admin does about the staff's second factors."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from classrooms import access
from classrooms.models import Role
from classrooms.second_factor import actions
from content.lib.feedback import reporting


def overview(request: HttpRequest, school_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    if (wanted := request.POST.get("second_factor")) in ("required", "optional"):
        with reporting(request, gettext("Saved.")):
            actions.set_required(admin, wanted == "required")
        return redirect("school-second-factor", school_id)
    members = admin.school.memberships.annotate(factors=Count("user__authenticator"))
    context = {"members": members.select_related("user").order_by("user__name")}
    return render(request, "mfa/school.html", context)


@require_POST
def reset(request: HttpRequest, school_id: int, member_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    subject = get_object_or_404(admin.school.memberships.select_related("user"), pk=member_id)
    done = gettext("%(name)s is signed out everywhere, and can sign in without a second factor.")
    with reporting(request, done % {"name": subject.user}):
        actions.reset_as_admin(subject, by=admin.user)
    return redirect("school-second-factor", school_id)
