"""An admin's pages about the school's staff."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from classrooms import access
from classrooms.lan.addresses import staff_site
from classrooms.models import Invitation, Membership, Role
from classrooms.staff import mail
from classrooms.staff.actions import appointing, invitations, members, password_links
from classrooms.staff.appointing_form import AppointingForm
from classrooms.staff.forms import HandOverForm, InviteForm, RolesForm
from classrooms.staff.links import staff_link
from content.lib.feedback import form_errors, reporting, submitted


def link_for(request: HttpRequest, invitation: Invitation) -> str | None:
    """Only its maker sees a link, so that only their links need die when they step down."""
    if invitation.has_expired or invitation.invited_by_id != request.user.pk:
        return None
    return staff_link(request, invitations.path_of(invitation))


@never_cache
def staff(request: HttpRequest, school_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    form = InviteForm(request.POST or None, admin.school)

    def invite() -> None:
        mail.deliver(request, invitations.invite_all(admin, **form.cleaned_data))

    if submitted(form, invite):
        if form.left_out:
            notice = gettext("Some were left out. %(reasons)s")
            messages.warning(request, notice % {"reasons": " ".join(form.left_out)})
        return redirect("staff", school_id)
    waiting = admin.school.invitations.select_related("invited_by")
    context = {
        "form": form,
        "members": admin.school.memberships.select_related("user").order_by("user__name"),
        "invitations": [(each, link_for(request, each)) for each in waiting],
        "is_reachable": bool(staff_site(request)),
    }
    return render(request, "classrooms/staff/staff.html", context)


def appoint(request: HttpRequest, school_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    form = AppointingForm(request.POST or None, admin.school)
    if form.is_valid():
        with form_errors(form):
            new = appointing.appoint(admin, form.teachers(), form.cleaned_data["lead"])
            messages.success(request, gettext("Saved."))
            mail.deliver(request, new)
            return redirect("staff" if new else "school", school_id)
    members = admin.school.memberships.select_related("user").order_by("user__name")
    context = {"form": form, "members": members, "invitations": admin.school.invitations.all()}
    return render(request, "classrooms/staff/appoint.html", context)


@require_POST
def renew_invitation(request: HttpRequest, school_id: int, invitation_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    old = get_object_or_404(admin.school.invitations, pk=invitation_id)
    with reporting(request):
        mail.deliver(request, invitations.invite_all(admin, [old.email], old.roles))
    return redirect("staff", school_id)


@require_POST
def revoke_invitation(request: HttpRequest, school_id: int, invitation_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    invitations.revoke(get_object_or_404(admin.school.invitations, pk=invitation_id), admin.user)
    messages.success(request, gettext("The invitation is revoked, and its link no longer works."))
    return redirect("staff", school_id)


def _admin_and_member(
    request: HttpRequest, school_id: int, member_id: int
) -> tuple[Membership, Membership]:
    admin = access.member(request, school_id, Role.ADMIN)
    return admin, get_object_or_404(admin.school.memberships.select_related("user"), pk=member_id)


def member(request: HttpRequest, school_id: int, member_id: int, removing: bool) -> HttpResponse:
    admin, subject = _admin_and_member(request, school_id, member_id)
    data = request.POST if request.method == "POST" else None
    form = (HandOverForm if removing else RolesForm)(data, subject)

    def save() -> None:
        roles, successor = form.cleaned_data.get("roles", []), form.cleaned_data.get("successor")
        members.set_roles(subject, roles, by=admin.user, successor=successor)

    if submitted(form, save):
        done = gettext("%(name)s has been removed.") if removing else gettext("Saved.")
        messages.success(request, done % {"name": subject.user})
        is_locked_out = subject == admin and Role.ADMIN not in form.cleaned_data.get("roles", [])
        return redirect("home") if is_locked_out else redirect("staff", school_id)
    template = "remove_member.html" if removing else "member.html"
    return render(request, f"classrooms/staff/{template}", {"member": subject, "form": form})


@require_POST
@never_cache
def password_link(request: HttpRequest, school_id: int, member_id: int) -> HttpResponse:
    admin, subject = _admin_and_member(request, school_id, member_id)
    with reporting(request):
        link = staff_link(request, password_links.make(subject, by=admin.user))
        context = {"member": subject, "link": link}
        return render(request, "classrooms/staff/password_link.html", context)
    return redirect("member", school_id, member_id)
