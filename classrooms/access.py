"""Who may do what. Every view and socket fetches its objects through here.

Someone without the right gets a 404, so that they do not even learn what exists.
"""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from classrooms.models import Class, Enrolment, Membership, Pupil, Role, Session, User

MAX_TIME_TO_FINISH = timedelta(hours=2)  # a lesson, once a second factor is required


def staff(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def operator(request: HttpRequest) -> User:
    if not (user := staff(request)).is_operator:
        raise Http404
    return user


def member(request: HttpRequest, school_id: int, *roles: Role) -> Membership:
    """The user's membership, if it has any of `roles`. The page then belongs to that school."""
    membership = get_object_or_404(
        Membership.objects.select_related("school", "user"),
        user=staff(request),
        school_id=school_id,
    )
    if roles and set(roles).isdisjoint(membership.roles):
        raise Http404
    is_waived = getattr(request, "waives_second_factor", None)
    if needs_second_factor(membership) and not (is_waived and is_waived(membership)):
        request.second_factor_needed = True  # type: ignore[attr-defined]
        raise Http404  # which closes a socket; for a page, the middleware says why
    request.membership = membership  # type: ignore[attr-defined]
    timezone.activate(membership.school.zone)
    return membership


def needs_second_factor(membership: Membership) -> bool:
    """Whether the school is closed to them for want of one."""
    if not membership.school.requires_second_factor or membership.user.has_second_factor():
        return False
    return not _is_finishing_a_lesson(membership)


def _is_finishing_a_lesson(membership: Membership) -> bool:
    """One that was under way when the school began to require a second factor."""
    since = timezone.now() - MAX_TIME_TO_FINISH
    entries = membership.school.audit_entries.filter(event="second-factor-required", at__gt=since)
    if (required := entries.first()) is None:
        return False
    live = moderated_sessions(membership).filter(
        status__in=(Session.Status.LOBBY, Session.Status.PLAYING), opened_at__lte=required.at
    )
    return live.exists()


def taught_classes(membership: Membership) -> QuerySet[Class]:
    classes = membership.school.classes.filter(teachers=membership.user)
    return classes if membership.is_teacher else classes.none()


def managed_classes(membership: Membership) -> QuerySet[Class]:
    """An admin manages every class list, but sees no play."""
    classes = membership.school.classes.filter(is_erased=False)
    return classes if membership.is_admin else taught_classes(membership)


def taught_class(request: HttpRequest, class_id: int) -> Class:
    school_id = get_object_or_404(Class, pk=class_id).school_id
    return get_object_or_404(taught_classes(member(request, school_id)), pk=class_id)


def managed_class(request: HttpRequest, class_id: int) -> Class:
    school_id = get_object_or_404(Class, pk=class_id).school_id
    return get_object_or_404(managed_classes(member(request, school_id)), pk=class_id)


def managed_pupils(membership: Membership) -> QuerySet[Pupil]:
    """A teacher manages a pupil who has left her class only until they join someone else's."""
    pupils = membership.school.pupils.all()
    if membership.is_admin:
        return pupils
    own = Enrolment.objects.filter(school_class__in=taught_classes(membership))
    placed = Enrolment.objects.filter(pupil=OuterRef("pk"), left_on=None)
    return pupils.filter(
        Q(pk__in=own.filter(left_on=None).values("pupil"))
        | Q(~Exists(placed), pk__in=own.values("pupil"))
    )


def colleagues_pupils(membership: Membership) -> QuerySet[Pupil]:
    """Those who are in a class now, and whom this member does not manage."""
    placed = Enrolment.objects.filter(pupil=OuterRef("pk"), left_on=None)
    return membership.school.pupils.filter(Exists(placed)).exclude(
        pk__in=managed_pupils(membership).values("pk")
    )


def managed_pupil(request: HttpRequest, pupil_id: int) -> Pupil:
    school_id = get_object_or_404(Pupil, pk=pupil_id).school_id
    return get_object_or_404(managed_pupils(member(request, school_id)), pk=pupil_id)


def moderated_sessions(membership: Membership) -> QuerySet[Session]:
    own = Q(school_class__in=taught_classes(membership)) | Q(
        school_class=None, teacher=membership.user
    )
    sessions = membership.school.sessions.filter(own).select_related("school_class", "room")
    return sessions if membership.is_teacher else sessions.none()


def moderated_session(request: HttpRequest, session_id: int, **filters: object) -> Session:
    school_id = get_object_or_404(Session.objects.only("school_id"), pk=session_id).school_id
    sessions = moderated_sessions(member(request, school_id))
    return get_object_or_404(sessions, pk=session_id, **filters)
