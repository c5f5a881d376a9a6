"""Making a class and changing its settings."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from classrooms import access
from classrooms.audit import actions as audit
from classrooms.classes.actions.cards import issue_missing_cards
from classrooms.locking import lock_school
from classrooms.models import Class, Enrolment, Membership, Pupil, School, Session, User
from classrooms.signals import class_changed
from content.lib.errors import NotPossible
from games.realtime import announce
from games.realtime.announce import user_group


@transaction.atomic
def create_class(school: School, teacher: User, name: str, age: int) -> Class:
    lock_school(school)
    school_class = Class.objects.create(school=school, name=name, age=age)
    school_class.teachers.add(teacher)
    return school_class


@transaction.atomic
def add_pupils(school_class: Class, names: Iterable[tuple[str, str]]) -> list[Pupil]:
    lock_school(school_class.school, school_class)
    check_is_current(school_class)
    school = school_class.school
    pupils = Pupil.objects.bulk_create(
        Pupil(school=school, given=given, family=family) for given, family in names
    )
    Enrolment.objects.bulk_create(
        Enrolment(pupil=pupil, school_class=school_class, joined_on=school.today())
        for pupil in pupils
    )
    pupils_changed(school_class)
    return pupils


def pupils_changed(school_class: Class) -> None:
    """Call this after any change to a class's pupils."""
    issue_missing_cards(school_class)
    class_changed.send(None, school_class=school_class)


def classes_with_rolls(classes: QuerySet[Class]) -> list[Class]:
    """Those with an unfinished session that lists its pupils already, and must hear of changes."""
    listed = Q(opened_at__isnull=False) | Q(attendances__isnull=False)
    sessions = Session.objects.filter(listed, school_class__in=classes)
    ids = sessions.exclude(status=Session.Status.ENDED).values("school_class")
    return list(Class.objects.filter(pk__in=ids))


def check_is_current(*classes: Class) -> None:
    current = Class.objects.filter(pk__in=[each.pk for each in classes], is_archived=False)
    ids = set(current.values_list("pk", flat=True))
    if archived := next((each for each in classes if each.pk not in ids), None):
        raise NotPossible(gettext("%(class)s is archived.") % {"class": archived})


def check_name_is_free(school_class: Class, among: QuerySet[Class]) -> None:
    others = among.filter(is_archived=False).exclude(pk=school_class.pk)
    check_name_is_not_in(school_class, others.values_list("name", flat=True))


def check_name_is_not_in(school_class: Class, names: Iterable[str]) -> None:
    """Compared in Python, because SQLite ignores the case of English letters only."""
    if school_class.name.casefold() in map(str.casefold, names):
        raise NotPossible(
            gettext("There is already a class called %(name)s. Give one of them another name.")
            % {"name": school_class.name}
        )


@transaction.atomic
def save_settings(membership: Membership, school_class: Class, teachers: Collection[User]) -> None:
    saved = Class.objects.get(pk=school_class.pk)
    lock_school(school_class.school, saved)
    if saved.name != school_class.name:
        check_name_is_free(school_class, access.managed_classes(membership))
    school_class.save(update_fields=["name", "age", "year_group", "excluded_tags"])
    before, after = set(school_class.teachers.all()), set(teachers)
    if before != after:
        school_class.teachers.set(after)
        announce.refresh(*(user_group(user.pk) for user in before - after))
        audit.log(
            school_class.school,
            membership.user,
            "class-teachers-changed",
            school_class=school_class,
            added=len(after - before),
            removed=len(before - after),
        )
