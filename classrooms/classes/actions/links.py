"""Making and replacing a class's own link."""

from django.db import transaction

from classrooms.classes.actions.classes import check_is_current
from classrooms.join_codes import random_code
from classrooms.locking import lock_school
from classrooms.models import Class, ClassLink

TOKEN_LENGTH = 16  # 66 bits, so guessing needs no limit


@transaction.atomic
def make_link(school_class: Class, *, replace: bool = False) -> None:
    lock_school(school_class.school, school_class)
    check_is_current(school_class)
    save = ClassLink.objects.update_or_create if replace else ClassLink.objects.get_or_create
    save(school_class=school_class, defaults={"token": random_code(TOKEN_LENGTH)})
