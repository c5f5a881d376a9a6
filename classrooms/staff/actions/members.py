"""Changing what a member may do. It takes effect at once, on open sockets too."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from classrooms import access
from classrooms.audit import actions as audit
from classrooms.locking import lock_school
from classrooms.models import Class, Membership, Role, Session, User
from classrooms.staff.actions import lead_changes, password_links
from content.lib.errors import NotPossible
from games.realtime import announce
from games.realtime.announce import user_group


@dataclass(frozen=True)
class Duties:
    """What no other teacher looks after."""

    classes: list[Class]
    quick_sessions: list[Session]

    def __bool__(self) -> bool:
        return bool(self.classes or self.quick_sessions)


def sole_duties(member: Membership) -> Duties:
    others = member.school.memberships.filter(is_teacher=True).exclude(pk=member.pk)
    classes = access.taught_classes(member).exclude(teachers__in=others.values("user"))
    quick = access.moderated_sessions(member).filter(school_class=None)
    return Duties(list(classes.filter(is_erased=False)), list(quick))


def possible_successors(member: Membership) -> QuerySet[Membership]:
    """An admin who takes over becomes a teacher too."""
    able = member.school.memberships.filter(Q(is_teacher=True) | Q(is_admin=True))
    return able.exclude(pk=member.pk).select_related("user").order_by("user__name")


@transaction.atomic
def set_roles(
    member: Membership, roles: Collection[str], *, by: User, successor: Membership | None = None
) -> None:
    """With no roles left, they are no longer a member."""
    school = member.school
    lock_school(school)  # or two admins could remove each other
    if not (current := school.memberships.filter(pk=member.pk).first()):
        raise NotPossible(gettext("They are no longer a member."))
    if set(roles) == set(current.roles) and roles:
        return
    if current.is_admin and Role.ADMIN not in roles:
        _step_down_as_admin(current)
    if current.is_teacher and Role.TEACHER not in roles:
        _stop_teaching(current, successor, by)
    if (is_lead := Role.SAFEGUARDING_LEAD in roles) != current.is_safeguarding_lead:
        lead_changes.log(school, by, "lead-named" if is_lead else "lead-removed", member.user)
    if roles:
        flags = {f"is_{role}": role in roles for role in Role}
        school.memberships.filter(pk=member.pk).update(**flags)
        audit.log(school, by, "roles-changed", member=member.user, roles=list(roles))
    else:
        current.delete()
        audit.log(school, by, "member-removed", member=member.user)
    announce.refresh(user_group(member.user_id))


def _step_down_as_admin(member: Membership) -> None:
    if not member.school.memberships.filter(is_admin=True).exclude(pk=member.pk).exists():
        raise NotPossible(gettext("A school needs an admin. Make someone else an admin first."))
    # They have seen these links, and could come back through one.
    member.school.invitations.filter(invited_by=member.user).delete()
    password_links.revoke_made_by(member)


def _stop_teaching(member: Membership, successor: Membership | None, by: User) -> None:
    if duties := sole_duties(member):
        heir = possible_successors(member).filter(pk=successor.pk).first() if successor else None
        if heir is None:
            raise NotPossible(gettext("Choose who takes over their classes and sessions."))
        set_roles(heir, sorted({*heir.roles, Role.TEACHER}), by=by)
        heir.user.classes.add(*duties.classes)
        quick = [session.pk for session in duties.quick_sessions]
        Session.objects.filter(pk__in=quick).update(teacher=heir.user)
        for each in duties.classes:
            audit.log(member.school, by, "class-handed-over", member=heir.user, school_class=each)
    member.user.classes.remove(*member.school.classes.filter(teachers=member.user))
