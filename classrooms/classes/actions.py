from collections.abc import Iterable

from django.db import transaction

from classrooms.models import Class, Enrolment, Pupil, School, User
from classrooms.sessions.roll import sync_open_sessions


@transaction.atomic
def create_class(school: School, teacher: User, name: str, age: int) -> Class:
    school_class = Class.objects.create(school=school, name=name, age=age)
    school_class.teachers.add(teacher)
    return school_class


@transaction.atomic
def add_pupils(school_class: Class, names: Iterable[tuple[str, str]]) -> list[Pupil]:
    school = school_class.school
    pupils = Pupil.objects.bulk_create(
        Pupil(school=school, given=given, family=family) for given, family in names
    )
    Enrolment.objects.bulk_create(
        Enrolment(pupil=pupil, school_class=school_class, joined_on=school.today())
        for pupil in pupils
    )
    sync_open_sessions(school_class)
    return pupils
