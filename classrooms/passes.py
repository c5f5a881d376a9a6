"""Who may run a session: its teachers, and a browser that holds a pass to it.

A pass signs nobody in, so it opens only the views that ask here.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.formats import date_format
from django.utils.translation import gettext

from classrooms import access, join_codes
from classrooms.models import School, Session, SessionPass
from content.lib.fields import MAX_ID_DIGITS

COOKIE_PREFIX = f"{settings.SESSION_COOKIE_NAME}_pass_"  # then the session's id
PHONE_COOKIE_AGE = timedelta(hours=12)
SECRET_LENGTH = 16  # 66 bits, so guessing needs no limit


def _code(found: SessionPass, use: str) -> str:
    """Such as "12-CDFH-JKMN-PRTW-XY34": a classroom's computer may have no camera."""
    # Whatever signs a teacher out everywhere, such as a new password, disconnects her phone.
    seed = found.nonce.hex + ("" if found.is_cover else found.made_by.get_session_auth_hash())
    digest = salted_hmac(f"feelroom.pass.{use}", seed, algorithm="sha256").digest()
    number, base = int.from_bytes(digest), len(join_codes.ALPHABET)
    secret = "".join(join_codes.ALPHABET[number // base**n % base] for n in range(SECRET_LENGTH))
    return "-".join([str(found.pk), *(secret[n : n + 4] for n in range(0, SECRET_LENGTH, 4))])


def _with_code(code: str, use: str) -> SessionPass | None:
    typed = join_codes.normalise(code)
    number = typed[:-SECRET_LENGTH]
    if not (number.isascii() and number.isdecimal() and len(number) <= MAX_ID_DIGITS):
        return None
    related = ("made_by", "session__school", "session__school_class", "session__room")
    found = SessionPass.objects.select_related(*related).filter(pk=number).first()
    is_right = found and constant_time_compare(typed, join_codes.normalise(_code(found, use)))
    return found if is_right else None


def link_code(found: SessionPass) -> str:
    return _code(found, "link")


def with_link_code(code: str) -> SessionPass | None:
    return _with_code(code, "link")


def give(response: HttpResponse, found: SessionPass) -> None:
    """The cookie is not the link, which for a phone works once.

    Cover may be using a shared computer, so its cookie goes when the browser closes.
    """
    response.set_cookie(
        f"{COOKIE_PREFIX}{found.session_id}",
        _code(found, "cookie"),
        max_age=None if found.is_cover else PHONE_COOKIE_AGE,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def held(request: HttpRequest, session_id: int) -> SessionPass | None:
    """This browser's pass to the session, whether or not it works now."""
    found = _with_code(request.COOKIES.get(f"{COOKIE_PREFIX}{session_id}", ""), "cookie")
    return found if found and found.session_id == session_id else None


def is_vouched_for(found: SessionPass) -> bool:
    """A pass gives no more than the teacher who made it still has."""
    member = found.session.school.memberships.filter(user=found.made_by).first()
    if member is None or not found.made_by.is_active or access.needs_second_factor(member):
        return False
    return access.moderated_sessions(member).filter(pk=found.session_id).exists()


def why_closed(found: SessionPass | None) -> str:
    """Empty if the pass works now. An ended session's pages have surnames, and its report."""
    if found is None or not is_vouched_for(found):
        return gettext("This link does not work now. It may have been revoked, or mistyped.")
    if found.session.status == Session.Status.ENDED:
        return gettext("The session is over. Thank you! You can close this page.")
    if found.day != found.session.school.today():
        return gettext("This link is for %(day)s only.") % {"day": date_format(found.day)}
    return ""


def holds_any(request: HttpRequest, school: School) -> bool:
    """Whether this browser has a working pass to one of the school's sessions."""
    codes = (code for name, code in request.COOKIES.items() if name.startswith(COOKIE_PREFIX))
    found = filter(None, (_with_code(code, "cookie") for code in codes))
    return any(each.session.school == school and not why_closed(each) for each in found)


def session_to_run(request: HttpRequest, session_id: int) -> Session:
    """Its `held_pass` is set, unless the visitor is signed in as one of its teachers."""
    if request.user.is_authenticated:
        with suppress(Http404):
            return access.moderated_session(request, session_id)
    found = held(request, session_id)
    if found is None or why_closed(found):
        raise Http404
    found.session.held_pass = found.kind
    timezone.activate(found.session.school.zone)
    return found.session


def closed_page(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "classrooms/cover/closed.html", {"reason": reason}, status=404)


def runs_session(
    view: Callable[[HttpRequest, Session], HttpResponse],
) -> Callable[[HttpRequest, int], HttpResponse]:
    """Opens a view to a session's teachers and to holders of a pass, and gives it the session."""

    @wraps(view)
    def checked(request: HttpRequest, session_id: int) -> HttpResponse:
        has_cookie = f"{COOKIE_PREFIX}{session_id}" in request.COOKIES
        if not (has_cookie or request.user.is_authenticated):
            return redirect_to_login(request.get_full_path())
        try:
            session = session_to_run(request, session_id)
        except Http404:
            if not has_cookie:
                raise
            return closed_page(request, why_closed(held(request, session_id)))
        return view(request, session)

    return login_not_required(checked)


def is_covered(session: Session) -> bool:
    """Whether someone has taken up today's cover, so that its teacher is not in the room."""
    today = session.passes.filter(kind=SessionPass.Kind.COVER, day=session.school.today())
    return today.exclude(opened_at=None).exists()
