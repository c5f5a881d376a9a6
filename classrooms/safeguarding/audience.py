"""Whom a child can choose, and who would then see her request.

What she reads and what is stored both come from one `Audience`, so they cannot differ.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Q
from django.utils.text import get_text_list
from django.utils.translation import gettext

from classrooms.models import Membership, Session, User
from classrooms.passes import is_covered
from classrooms.safeguarding import access
from content.lib.errors import NotPossible

TEACHER = 0  # in place of a user's id: whoever teaches the class


@dataclass(frozen=True)
class Audience:
    told: list[User]
    leads: list[User]  # who can see it too, and get it if it goes up
    kept_from: list[User]
    is_for_teacher: bool
    is_covered: bool = False  # someone with a pass is taking the class

    @property
    def ids(self) -> str:
        """Changes if anyone would see it who did not before."""
        return " ".join(str(user.pk) for user in (*self.told, *self.leads))

    @property
    def optional(self) -> list[User]:
        """Those whom she can leave out, and still reach someone."""
        return [*self.told, *self.leads] if len(self.told) > 1 else self.leads


def names(users: Iterable[User]) -> str:
    return str(get_text_list([str(user) for user in users], gettext("and")))


def teachers_of(session: Session) -> list[User]:
    members = session.school.memberships.filter(is_teacher=True)
    users = User.objects.filter(pk__in=members.values("user")).order_by("name", "pk")
    if session.school_class_id:
        return list(users.filter(classes=session.school_class_id))
    return list(users.filter(pk=session.teacher_id or 0))


def other_adults(session: Session) -> list[Membership]:
    """The leads and trusted adults, apart from her own teachers."""
    listed = Q(is_safeguarding_lead=True) | Q(is_trusted_adult=True)
    members = session.school.memberships.filter(listed).exclude(user__in=teachers_of(session))
    return list(members.select_related("user").order_by("user__name", "pk"))


def audience(session: Session, choice: int, left_out: Collection[int] = ()) -> Audience:
    """`choice` is TEACHER or another adult's id. Choosing another leaves out all her teachers.

    While the class has cover, a request for its absent teacher is for the leads too, at once.
    """
    covered = is_covered(session)
    teachers, leads = teachers_of(session), list(access.leads(session.school))
    kept_from = {user for user in (*teachers, *leads) if user.pk in left_out}
    if choice == TEACHER:
        chosen = list(dict.fromkeys([*teachers, *leads])) if covered else teachers
    else:
        chosen = [each.user for each in other_adults(session) if each.user_id == choice]
        kept_from |= {*teachers}
        if session.teacher and session.teacher not in chosen:  # they may teach it no longer
            kept_from.add(session.teacher)
    if not (told := [user for user in chosen if user not in kept_from]):
        raise NotPossible(gettext("That adult is not on the list now. Choose again."))
    others = [user for user in leads if user not in kept_from and user not in told]
    return Audience(told, others, sorted(kept_from, key=str), choice == TEACHER, covered)
