"""Every change to platforms, their courses, and the ids that they give pupils."""

from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext
from jwcrypto.jwk import JWK
from lti_tool.models import LtiRegistration
from pylti1p3.registration import Registration

from classrooms.audit import actions as audit
from classrooms.classes.actions.classes import check_is_current, create_class
from classrooms.locking import lock_school
from classrooms.lti.claims import Launch
from classrooms.models import (
    Class,
    Course,
    Membership,
    Platform,
    PlatformPupil,
    Pupil,
    School,
    User,
)
from classrooms.rosters.plan import Plan
from classrooms.rosters.preview import Preview
from content.lib.encryption import WrongKey, decrypt, encrypt
from content.lib.errors import NotPossible


def add_platform(school: School, name: str) -> Platform:
    return school.platforms.create(name=name)


def _new_keys() -> dict[str, str]:
    """Each platform has its own, so that what we sign for one school is no use at another."""
    key = JWK.generate(kty="RSA", size=2048)
    private = key.export_to_pem(private_key=True, password=None).decode()
    return {"public_key": key.export_to_pem().decode(), "private_key": encrypt(private)}


def _lock_platform(platform: Platform) -> None:
    lock_school(platform.school)
    try:
        platform.refresh_from_db()
    except Platform.DoesNotExist:
        raise NotPossible(gettext("This platform has just been removed.")) from None


def register(platform: Platform, details: dict[str, Any], *, by: User | None) -> None:
    """Store a platform's details. With no user, it is the platform that gives them, only once."""
    details = details.copy()
    deployment_id = details.pop("deployment_id")
    if not platform.registration_id:
        details |= _new_keys()  # slow, so before the lock
    try:
        with transaction.atomic():
            _lock_platform(platform)
            if by is None:
                check_not_registered(platform)
            _forget_another_site(platform, details["issuer"])
            platform.registration, _is_new = LtiRegistration.objects.update_or_create(
                uuid=platform.uid, defaults={"name": platform.name, **details}
            )
            platform.deployment_id = deployment_id
            platform.save()
            audit.log(platform.school, by, "platform-registered", platform=platform.pk)
    except IntegrityError:
        raise NotPossible(
            gettext(
                "This client ID is in use here already. "
                "Each school adds Feelroom to the platform for itself, and gets its own."
            )
        ) from None


def check_not_registered(platform: Platform) -> None:
    if platform.registration_id:
        raise NotPossible(gettext("This platform is registered already."))


def _forget_another_site(platform: Platform, issuer: str) -> None:
    """Another issuer gives the same ids to other people."""
    if platform.registration and platform.registration.issuer != issuer:
        platform.pupils.all().delete()
        platform.courses.all().delete()


@transaction.atomic
def remove_platform(platform: Platform, *, by: User) -> None:
    lock_school(platform.school)
    audit.log(platform.school, by, "platform-removed", platform=platform.pk)
    platform.delete()


def on_platform_deleted(instance: Platform, **kwargs: Any) -> None:
    """The registration does not point at its school, so no cascade reaches it."""
    LtiRegistration.objects.filter(pk=instance.registration_id).delete()


def signer(platform: Platform) -> Registration:
    """The registration with our private key. One that a restore under another secret key has made
    unreadable is replaced: the platform reads the new one from our key set."""
    stored = platform.registration
    assert stored is not None
    try:
        private_key = decrypt(stored.private_key)
    except WrongKey:
        lost = LtiRegistration.objects.filter(pk=stored.pk, private_key=stored.private_key)
        lost.update(**_new_keys())
        stored.refresh_from_db()
        private_key = decrypt(stored.private_key)
    registration: Registration = stored.to_registration()
    return registration.set_tool_private_key(private_key)


@transaction.atomic
def connect_course(
    membership: Membership, platform: Platform, launch: Launch, school_class: Class
) -> Course:
    """An unsaved class is created."""
    school = membership.school
    _lock_platform(platform)
    if not school_class.pk:
        school_class = create_class(school, membership.user, school_class.name, school_class.age)
    lock_school(school, school_class)
    check_is_current(school_class)
    course, is_new = platform.courses.update_or_create(
        deployment_id=launch.deployment_id,
        context_id=launch.context_id,
        school_class=school_class,
        defaults={"members_url": launch.members_url},
    )
    if is_new:
        audit.log(school, membership.user, "course-connected", school_class=school_class)
    return course


def note_members_url(platform: Platform, launch: Launch) -> None:
    """Names and Roles may have been turned on since the course was connected."""
    if url := launch.members_url:
        platform.courses_of(launch.deployment_id, launch.context_id).exclude(
            members_url=url
        ).update(members_url=url)


@transaction.atomic
def disconnect_course(course: Course, *, by: User) -> None:
    """Pupils who are then in no connected class lose their id."""
    platform = course.platform
    lock_school(platform.school)
    course.delete()
    connected = platform.courses.values("school_class")
    platform.pupils.exclude(pupil__enrolments__school_class__in=connected).delete()
    audit.log(platform.school, by, "course-disconnected", school_class=course.school_class)


def import_members(platform: Platform, preview: Preview) -> Plan:
    """Carry out the import, then note each pupil's id on the platform.

    They are two transactions, so that no lock is held while the import is worked out.
    """
    plan = preview.confirm()
    listed = {
        (entry.pupil.pk, row.user_id)
        for entry in plan.added + plan.matched
        for row in (entry.listed, *entry.repeats)
    }
    with transaction.atomic():
        _lock_platform(platform)
        pupils = Pupil.objects.filter(pk__in=[pk for pk, _user_id in listed])
        not_erased = set(pupils.values_list("pk", flat=True))
        known = set(platform.pupils.filter(pupil__in=pupils).values_list("pupil", "user_id"))
        PlatformPupil.objects.bulk_create(
            PlatformPupil(platform=platform, pupil_id=pk, user_id=user_id)
            for pk, user_id in sorted(listed - known)
            if pk in not_erased
        )
    return plan
