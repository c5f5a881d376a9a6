"""Adding, removing and resetting second factors, each with its line in the audit log."""

from collections.abc import Collection
from typing import Any

from allauth.mfa.models import Authenticator
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext

from classrooms.audit import actions as audit
from classrooms.models import Membership, School, User
from classrooms.second_factor import factors
from classrooms.second_factor.factors import Type
from classrooms.staff.actions import accounts, lead_changes, password_links
from content.lib.errors import NotPossible
from games.realtime import announce
from games.realtime.announce import user_group


def _log_in_each_school(user: User, event: str) -> None:
    for member in user.memberships.select_related("school"):
        audit.log(member.school, user, event)


def _sign_out_everywhere(user: User) -> None:
    User.objects.filter(pk=user.pk).update(times_signed_out=F("times_signed_out") + 1)
    user.refresh_from_db(fields=["times_signed_out"])
    announce.refresh(user_group(user.pk))


@transaction.atomic
def on_added(request: HttpRequest, user: User, authenticator: Authenticator, **kwargs: Any) -> None:
    """Other browsers may have been let in on the password alone, so they sign in again."""
    if authenticator.type != Type.RECOVERY_CODES:
        _log_in_each_school(user, "second-factor-added")
        _sign_out_everywhere(user)
        update_session_auth_hash(request, user)


def on_used(user: User, authenticator: Authenticator, **kwargs: Any) -> None:
    if authenticator.type == Type.RECOVERY_CODES:
        _log_in_each_school(user, "recovery-code-used")


@transaction.atomic
def remove(user: User, factor: Authenticator) -> None:
    """The recovery codes go with the last app or passkey."""
    User.objects.select_for_update().get(pk=user.pk)  # or two removals could leave them behind
    factor.delete()
    if not factors.of(user, Type.TOTP, Type.WEBAUTHN).exists():
        factors.of(user, Type.RECOVERY_CODES).delete()
    _log_in_each_school(user, "second-factor-removed")
    announce.refresh(user_group(user.pk))  # a school may require one


@transaction.atomic
def reset(user: User, *, by: User | None, types: Collection[str] = Type.values) -> None:
    """For a lost phone, which may still be signed in. With no `by`, it is done at the server."""
    if not factors.of(user, *types).delete()[0]:
        raise NotPossible(gettext("%(name)s has no second factor.") % {"name": user})
    _sign_out_everywhere(user)
    for member in user.memberships.select_related("school"):
        lead_changes.log(member.school, by, "second-factor-reset", user)


@transaction.atomic
def reset_as_admin(member: Membership, *, by: User) -> None:
    accounts.lock_as_admin(member.school, by)
    if password_links.reaches_beyond_school(member):
        raise NotPossible(
            gettext(
                "This account reaches beyond your school, so only the person who runs "
                "Feelroom can reset its second factor."
            )
        )
    reset(member.user, by=by)


@transaction.atomic
def set_required(admin: Membership, is_required: bool) -> None:
    school = admin.school
    accounts.lock_as_admin(school, admin.user)
    if is_required and not admin.user.has_second_factor():
        raise NotPossible(gettext("Set up your own second factor first."))
    unchanged = School.objects.filter(pk=school.pk, requires_second_factor=not is_required)
    if unchanged.update(requires_second_factor=is_required):
        event = "second-factor-required" if is_required else "second-factor-optional"
        audit.log(school, admin.user, event)
        announce.refresh(*map(user_group, school.memberships.values_list("user", flat=True)))
