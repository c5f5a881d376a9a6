"""The links at the top of every staff page."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext

from classrooms.models import Membership, Role, User

# A page belongs to the link of the first module that its view lies in.
SECTIONS = {
    "classrooms.home": "school",
    "classrooms.classes": "classes",
    "classrooms.rosters": "classes",
    "classrooms.lessons.planning": "plans",
    "classrooms.lti.views.platforms": "school-settings",
    "classrooms.lti": "classes",
    "classrooms.reports.exports": "downloads",
    "classrooms.reports": "reports",
    "classrooms.libraries": "cards",
    "content.programme": "programme",
    "content": "cards",
    "classrooms.staff.views.people": "staff",
    "classrooms.second_factor.views.school": "staff",
    "classrooms.staff.views.schools": "school-settings",
    "classrooms.safeguarding": "safeguarding",
    "classrooms.privacy": "privacy",
}
LIBRARY_ROUTES = ("programme", "cards")


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    is_current: bool


def school_links(request: HttpRequest) -> list[Link]:
    """A page that belongs to no school still leads back to the user's only one."""
    if member := getattr(request, "membership", None):
        return _links(member, _section(request))
    if not isinstance(user := getattr(request, "user", None), User):
        return []
    memberships = user.memberships.select_related("school")[:2]
    return _links(memberships[0], "") if len(memberships) == 1 else []


def _links(member: Membership, current: str) -> list[Link]:
    school, teaches, is_admin = member.school, member.is_teacher, member.is_admin
    offered = [
        ("school", school.name, True),
        ("classes", gettext("Classes"), teaches or is_admin),
        ("programme", gettext("Lessons"), teaches or member.is_curator),
        ("plans", gettext("Plans"), teaches or is_admin),
        ("reports", gettext("Reports"), teaches or member.is_reviewer or is_admin),
        ("downloads", gettext("Downloads"), teaches or member.is_reviewer or is_admin),
        ("cards", gettext("Cards"), teaches or member.is_curator),
        ("safeguarding", gettext("Safeguarding"), member.roles != [Role.CURATOR]),
        ("staff", gettext("Staff"), is_admin),
        ("privacy", gettext("Privacy"), is_admin),
        ("school-settings", gettext("Settings"), is_admin),
    ]
    return [
        Link(
            label,
            reverse(route, args=[school.library_id if route in LIBRARY_ROUTES else school.pk]),
            route == current,
        )
        for route, label, is_offered in offered
        if is_offered
    ]


def _section(request: HttpRequest) -> str:
    module = request.resolver_match.func.__module__ if request.resolver_match else ""
    return next((route for prefix, route in SECTIONS.items() if module.startswith(prefix)), "")
