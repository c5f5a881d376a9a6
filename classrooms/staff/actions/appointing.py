"""Giving classes their teachers and the school its lead, whether or not they have joined yet."""

from collections.abc import Mapping

from django.db import transaction

from classrooms.audit import actions as audit
from classrooms.models import Class, Invitation, Membership, Role
from classrooms.staff.actions import accounts, invitations, members


@transaction.atomic
def appoint(admin: Membership, teachers: Mapping[Class, str], lead: str) -> list[Invitation]:
    """People are given by email. Returns the invitations that are new, and so are to be sent."""
    school = admin.school
    accounts.lock_as_admin(school, admin.user)
    for school_class in teachers:
        school_class.invitations.clear()  # a mistyped address is put right by typing another
    new = []
    for email in filter(None, dict.fromkeys([*teachers.values(), lead])):
        classes = [each for each in teachers if teachers[each] == email]
        wanted = {Role.TEACHER: bool(classes), Role.SAFEGUARDING_LEAD: email == lead}
        roles = {role for role in wanted if wanted[role]}
        if member := school.memberships.filter(user__email=email).first():
            members.set_roles(member, sorted({*member.roles, *roles}), by=admin.user)
            member.user.classes.add(*classes)
            for each in classes:
                event = "class-teachers-changed"
                audit.log(school, admin.user, event, school_class=each, added=1, removed=0)
            continue
        invitation = invitations.still_open().filter(school=school, email=email).first()
        offered = set(invitation.offered_roles) if invitation else set()
        if invitation is None or not roles <= offered:
            invitation = invitations.invite(school, admin.user, email, sorted(roles | offered))
            new.append(invitation)
        invitation.classes.add(*classes)
    return new
