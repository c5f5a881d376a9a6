"""Inviting staff. A link works once, for one address, for a fortnight."""

import uuid
from collections.abc import Collection
from datetime import timedelta

from django.core import signing
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from classrooms.audit import actions as audit
from classrooms.locking import lock_school
from classrooms.models import Invitation, Membership, Role, School, User
from classrooms.staff.actions import accounts, lead_changes
from content.lib.errors import NotPossible

LIFETIME = timedelta(days=14)


def _signer() -> signing.Signer:
    return signing.Signer(salt="feelroom.invitation", sep=".")


def path_of(invitation: Invitation) -> str:
    return reverse("invitation", args=[_signer().sign(invitation.nonce.hex)])


def still_open() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("school")


def find(token: str) -> Invitation | None:
    try:
        return still_open().filter(nonce=_signer().unsign(token)).first()
    except signing.BadSignature:
        return None


@transaction.atomic
def invite(school: School, by: User, email: str, roles: Collection[str]) -> Invitation:
    """Any earlier link for this address stops working."""
    email = email.strip().lower()
    if school.memberships.filter(user__email=email).exists():
        raise NotPossible(gettext("%(email)s is already a member.") % {"email": email})
    fresh = {"nonce": uuid.uuid4(), "expires_at": timezone.now() + LIFETIME}
    invitation, _ = Invitation.objects.update_or_create(
        school=school, email=email, defaults={"roles": list(roles), "invited_by": by, **fresh}
    )
    audit.log(school, by, "invited", email=email, roles=invitation.roles)
    return invitation


@transaction.atomic
def invite_all(admin: Membership, emails: list[str], roles: Collection[str]) -> list[Invitation]:
    """Those who are members already are left out."""
    accounts.lock_as_admin(admin.school, admin.user)
    members = set(admin.school.memberships.values_list("user__email", flat=True))
    return [invite(admin.school, admin.user, each, roles) for each in emails if each not in members]


@transaction.atomic
def invite_first_admin(school: School, operator: User, email: str) -> Invitation:
    """The operator's only way to let anyone into a school, and it closes behind the first admin."""
    lock_school(school)
    if school.memberships.filter(is_admin=True).exists():
        raise NotPossible(gettext("That school has an admin, who invites everyone else."))
    school.invitations.all().delete()
    return invite(school, operator, email, [Role.ADMIN])


@transaction.atomic
def found_school(operator: User, *, admin_email: str, name: str, **fields: str) -> Invitation:
    return invite_first_admin(accounts.create_school(name, **fields), operator, admin_email)


@transaction.atomic
def revoke(invitation: Invitation, by: User) -> None:
    invitation.delete()
    audit.log(invitation.school, by, "invitation-revoked", email=invitation.email)


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    if user.email != invitation.email:
        raise NotPossible(gettext("This invitation is for another email address."))
    lock_school(invitation.school)  # or an operator could delete it as empty
    classes = list(invitation.classes.filter(is_archived=False))
    # Of two requests at once, only one deletes the row.
    if not still_open().filter(nonce=invitation.nonce).delete()[0]:
        raise NotPossible(gettext("This link no longer works."))
    flags = {f"is_{role}": True for role in invitation.offered_roles}
    Membership.objects.update_or_create(school=invitation.school, user=user, defaults=flags)
    audit.log(invitation.school, user, "invitation-accepted", roles=invitation.roles)
    if Role.TEACHER in invitation.roles:
        user.classes.add(*classes)
    if Role.SAFEGUARDING_LEAD in invitation.roles:
        lead_changes.log(invitation.school, invitation.invited_by, "lead-named", user)


@transaction.atomic
def accept_as_newcomer(invitation: Invitation, name: str, password: str | None) -> User:
    try:
        user = User.objects.create_user(invitation.email, password, name=name)
    except IntegrityError:
        raise NotPossible(gettext("That address already has an account. Please sign in.")) from None
    accept(invitation, user)
    return user


@transaction.atomic
def accept_all_as_newcomer(verified_email: str, name: str) -> User:
    """A provider's word that the address is theirs stands in for the link."""
    waiting = list(still_open().filter(email=verified_email))
    if not waiting:
        reason = gettext("%(email)s has no account here. Ask your school’s admin to invite you.")
        raise NotPossible(reason % {"email": verified_email})
    user = accept_as_newcomer(waiting[0], name, None)
    for invitation in waiting[1:]:
        accept(invitation, user)
    return user
