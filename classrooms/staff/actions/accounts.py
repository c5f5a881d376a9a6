"""Schools and accounts."""

from collections.abc import Collection, Iterable
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext

from classrooms.audit import actions as audit
from classrooms.locking import lock_school
from classrooms.models import Membership, Role, School, Term, User
from content.lib.errors import NotPossible
from content.models import Card, Library
from games.realtime import announce
from games.realtime.announce import user_group


@transaction.atomic
def create_school(name: str, **fields: Any) -> School:
    return School.objects.create(name=name, library=Library.objects.create(), **fields)


@transaction.atomic
def delete_empty_school(school: School) -> None:
    """For a school made by mistake. An operator never deletes what a school's people have made."""
    lock_school(school)
    has_people = school.memberships.exists() or school.classes.exists() or school.pupils.exists()
    if has_people or Card.objects.filter(library=school.library).exists():
        reason = gettext("%(school)s has staff, classes or cards, so it cannot be deleted.")
        raise NotPossible(reason % {"school": school})
    school.delete()
    school.library.delete()


def lock_as_admin(school: School, user: User) -> None:
    """Locks the school, so that no link is made by an admin who is stepping down that instant."""
    lock_school(school)
    if not school.memberships.filter(user=user, is_admin=True).exists():
        raise NotPossible(gettext("You are no longer an admin of this school."))


def add_member(school: School, user: User, *roles: Role) -> Membership:
    flags = {f"is_{role}": True for role in roles}
    return Membership.objects.create(school=school, user=user, **flags)


@transaction.atomic
def create_first_account(
    *, name: str, email: str, password: str, school: str, time_zone: str, language: str
) -> User:
    """The first user runs the installation, and has every role in its first school."""
    Library.objects.select_for_update().get(is_builtin=True)  # two submissions take turns here
    if User.objects.exists():
        raise NotPossible(gettext("The first account has already been created."))
    user = User.objects.create_user(email, password, name=name, is_operator=True)
    roles = Role.ADMIN, Role.TEACHER, Role.REVIEWER, Role.CURATOR  # a lead is named on purpose
    add_member(create_school(school, time_zone=time_zone, language=language), user, *roles)
    return user


@transaction.atomic
def change_settings(admin: Membership, terms: Iterable[Term], **fields: Any) -> None:
    """`terms` are all that the school will have."""
    school, months = admin.school, fields["retention_months"]
    if months != school.retention_months:
        audit.log(school, admin.user, "retention-changed", months=months)
    School.objects.filter(pk=school.pk).update(**fields)
    saved = []
    for term in terms:
        term.school = school
        term.save()
        saved.append(term.pk)
    school.terms.exclude(pk__in=saved).delete()


@transaction.atomic
def change_account(user: User, *, name: str, email: str) -> None:
    if email != user.email:
        # These vouched for the old address, and must not open the account under a new one.
        SocialAccount.objects.filter(user=user).delete()
        EmailAddress.objects.filter(user=user).delete()
    user.name, user.email = name, email
    user.save(update_fields=["name", "email"])


def connect_identity(request: HttpRequest, sociallogin: SocialLogin, user: User) -> None:
    sociallogin.connect(request, user)


def forget_identities(user: User, provider: str) -> None:
    SocialAccount.objects.filter(user=user, provider=provider).delete()


def retire_password(user: User) -> None:
    """This also signs them out everywhere."""
    user.set_unusable_password()
    user.save(update_fields=["password"])


def on_user_saved(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """A new password, however it is set, ends other sign-ins and so their sockets."""
    if not created and (update_fields is None or "password" in update_fields):
        announce.refresh(user_group(instance.pk))


def choose_language(user: User, language: str) -> None:
    user.language = language
    user.save(update_fields=["language"])
