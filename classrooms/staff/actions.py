from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from classrooms.errors import NotPossible
from classrooms.models import Membership, Role, School, User
from content.models import Library


@transaction.atomic
def create_school(name: str, **fields: Any) -> School:
    return School.objects.create(name=name, library=Library.objects.create(), **fields)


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
    add_member(create_school(school, time_zone=time_zone, language=language), user, *Role)
    return user
