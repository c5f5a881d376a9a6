"""A school's settings, and the operator's list of schools."""

from copy import copy

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from classrooms import access
from classrooms.models import Membership, Role, School
from classrooms.staff import mail
from classrooms.staff.actions import accounts, invitations
from classrooms.staff.forms import FirstAdminForm, NewSchoolForm, SettingsForm, TermsForm
from classrooms.staff.views.people import link_for
from content.lib.errors import NotPossible
from content.lib.feedback import reporting


def school_settings(request: HttpRequest, school_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    form = SettingsForm(request.POST or None, instance=copy(admin.school))
    terms = TermsForm(request.POST or None, queryset=admin.school.terms.all(), prefix="terms")
    if all([form.is_valid(), terms.is_valid()]):
        accounts.change_settings(admin, terms.terms(), **form.cleaned_data)  # type: ignore[attr-defined]
        messages.success(request, gettext("Saved."))
        return redirect("school" if "setting-up" in request.GET else "school-settings", school_id)
    return render(request, "classrooms/staff/settings.html", {"form": form, "terms": terms})


@never_cache
def installation(request: HttpRequest) -> HttpResponse:
    operator = access.operator(request)
    form = NewSchoolForm(request.POST or None)
    if form.is_valid():
        mail.deliver(request, [invitations.found_school(operator, **form.cleaned_data)])
        return redirect("installation")
    admins = Membership.objects.filter(is_admin=True).select_related("user")
    rows = []
    for school in School.objects.prefetch_related(Prefetch("memberships", admins)):
        invited = None if school.memberships.all() else school.invitations.first()
        rows.append((school, invited, invited and link_for(request, invited)))
    return render(request, "classrooms/staff/installation.html", {"form": form, "rows": rows})


@require_POST
def first_admin(request: HttpRequest, school_id: int) -> HttpResponse:
    operator, school = access.operator(request), get_object_or_404(School, pk=school_id)
    form = FirstAdminForm(request.POST)
    with reporting(request):
        if not form.is_valid():
            raise NotPossible(form.errors["admin_email"][0])
        email = form.cleaned_data["admin_email"]
        mail.deliver(request, [invitations.invite_first_admin(school, operator, email)])
    return redirect("installation")


@require_POST
def delete_school(request: HttpRequest, school_id: int) -> HttpResponse:
    access.operator(request)
    school = get_object_or_404(School, pk=school_id)
    with reporting(request, gettext("%(school)s has been deleted.") % {"school": school}):
        accounts.delete_empty_school(school)
    return redirect("installation")
