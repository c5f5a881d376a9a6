"""Links with which someone sets a new password. Each works once, and dies at their next sign-in."""

import uuid

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator, default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext

from classrooms.models import Membership, User
from classrooms.staff.actions import accounts, lead_changes
from content.lib.errors import NotPossible


class AdminTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    """Signs with a stored nonce as well, so that clearing the nonce revokes the link."""

    def __init__(self, nonce: uuid.UUID) -> None:
        super().__init__()
        self.key_salt = f"feelroom.password-link.{nonce}"


def _path(user: User, token: str) -> str:
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), token])


def reaches_beyond_school(member: Membership) -> bool:
    user = member.user
    is_elsewhere = user.memberships.exclude(pk=member.pk).exists()
    return user.is_operator or user.curates_builtin or is_elsewhere


def new_password_path(user: User) -> str:
    """For whoever runs the server. It is the same kind of link as a mailed one."""
    return _path(user, default_token_generator.make_token(user))


@transaction.atomic
def make(member: Membership, *, by: User) -> str:
    """An admin's link. It opens the account, so it must reach no further than their school."""
    accounts.lock_as_admin(member.school, by)
    if reaches_beyond_school(member):
        raise NotPossible(
            gettext(
                "This account reaches beyond your school, so only the person who runs "
                "Feelroom can reset its password."
            )
        )
    nonce = uuid.uuid4()
    Membership.objects.filter(pk=member.pk).update(password_link_by=by, password_link_nonce=nonce)
    lead_changes.log(member.school, by, "password-link-made", member.user)
    return _path(member.user, AdminTokens(nonce).make_token(member.user))


def revoke_made_by(admin: Membership) -> None:
    made = admin.school.memberships.filter(password_link_by=admin.user)
    made.update(password_link_by=None, password_link_nonce=None)


class EitherToken:
    """Checks the token of a mailed link or of an admin's, for allauth's form."""

    def check_token(self, user: User, token: str) -> bool:
        return default_token_generator.check_token(user, token) or any(
            member.password_link_nonce
            and AdminTokens(member.password_link_nonce).check_token(user, token)
            and not reaches_beyond_school(member)
            for member in user.memberships.all()
        )
