"""Which session a class's link leads to, and whom it shows the names."""

from datetime import date
from ipaddress import ip_address

from django.core.cache import cache
from django.http import HttpRequest

from classrooms import join_codes
from classrooms.models import Class, Session

A_DAY = 24 * 3600


def _attended_key(session: Session) -> str:
    return f"join:attended:{session.pk}"


def note_adult_present(request: HttpRequest, session: Session) -> None:
    """Whoever runs the session has its dashboard or projector open, at this address."""
    join_codes.trust_address(request, session)
    cache.set(_attended_key(session), session.school.today(), A_DAY)


def _is_in_use(session: Session, today: date) -> bool:
    """One that was left open on an earlier day is not, until an adult comes back to it."""
    moments = filter(None, (session.opened_at, session.started_at, session.step_started_at))
    is_fresh = max(moments).astimezone(session.school.zone).date() == today
    return is_fresh or cache.get(_attended_key(session)) == today


def todays_session(school_class: Class) -> Session | None:
    """Of two that are open, the one that was opened last. It has no code if it needs no devices."""
    today = school_class.school.today()
    sessions = school_class.sessions.filter(
        status__in=(Session.Status.LOBBY, Session.Status.PLAYING), opened_at__isnull=False
    )
    latest_first = sessions.select_related("room", "school").order_by("-opened_at", "-pk")
    return next((each for each in latest_first if _is_in_use(each, today)), None)


def is_in_school(request: HttpRequest, session: Session) -> bool:
    """Whether the visitor is on the network of the room, where a code would be on the board."""
    try:
        is_local = not ip_address(request.META.get("REMOTE_ADDR", "")).is_global
    except ValueError:
        is_local = False
    return is_local or join_codes.is_trusted(request, session)
