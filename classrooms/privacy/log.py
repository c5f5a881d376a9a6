"""The audit log, in words."""

from django.utils.translation import gettext_lazy as _

from classrooms.models import AuditEntry, Role

FACTS = {
    "added": _("added"),
    "attendances": _("attendances"),
    "changed": _("changed"),
    "day": _("day"),
    "email": _("email"),
    "format": _("format"),
    "found": _("found"),
    "matched": _("matched"),
    "months": _("months"),
    "period": _("period"),
    "pupils": _("pupils"),
    "removed": _("removed"),
    "request": _("request"),
    "roles": _("roles"),
    "session": _("session"),
}


def details(entry: AuditEntry) -> list[str]:
    named = [str(each) for each in (entry.member, entry.pupil, entry.school_class) if each]
    facts = dict(entry.facts)
    if "roles" in facts:
        facts["roles"] = ", ".join(str(Role(role).label) for role in facts["roles"])
    return named + [f"{FACTS.get(key, key)}: {value}" for key, value in sorted(facts.items())]
