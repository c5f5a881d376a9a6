"""Join codes, and the limit on guessing a code or a pupil's name."""

import secrets
import unicodedata
from hashlib import sha256

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.models import Class, Session
from content.lib.errors import NotPossible
from games.models import Room
from games.tables import sql

# No two that look alike, and no vowels, so a code spells nothing.
ALPHABET = "CDFHJKMNPRTWXY3479"
LENGTH = 6
CARD_LENGTH = 8  # a pupil's join card, which lasts all year

# Plain SQL, as the ORM would take a fifth of a join's time to build it.
FIND_SESSION = """
    SELECT s.id, s.school_id, s.school_class_id, s.room_id, s.game, s.status, s.code, s.is_locked,
           s.started_at, r.language, r.library_id, c.uses_join_cards
    FROM classrooms_session s
    JOIN games_room r ON r.id = s.room_id
    LEFT JOIN classrooms_class c ON c.id = s.school_class_id
    WHERE s.code = %s
"""

WINDOW_SECONDS = 60
MAX_FAILURES_PER_BROWSER = 10
MAX_FAILURES_PER_ADDRESS = 60
TRUSTED_SECONDS = 12 * 3600
# By what is being guessed: the refusal for a browser over its limit, and for an address.
OVER_LIMIT = {
    "code": (
        _("Too many wrong codes. Wait a minute, then try again."),
        _("That code did not work. Check it, or try again in a minute."),
    ),
    "name": (
        _("Too many wrong names. Wait a minute, then try again."),
        _("That name did not work. Check it, or try again in a minute."),
    ),
}


def random_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _place in range(length))


def new_code() -> str:
    while True:
        code = random_code(LENGTH)
        if not Session.objects.filter(code=code).exists():
            return code


def normalise(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed[:40]).upper()
    return "".join(character for character in plain if character.isalnum())


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def _trust_key(request: HttpRequest, session: Session) -> str:
    return f"join:trusted:{session.pk}:{_address(request)}"


def trust_address(request: HttpRequest, session: Session) -> None:
    """The session's teacher, or one of its pupils, is at this address."""
    cache.set(_trust_key(request, session), True, TRUSTED_SECONDS)


def is_trusted(request: HttpRequest, session: Session) -> bool:
    return bool(cache.get(_trust_key(request, session)))


def find_session(request: HttpRequest, typed: str) -> Session:
    [rows] = sql.run((FIND_SESSION, [normalise(typed)]))
    session = _session_from(rows[0]) if rows else None
    wrong = gettext("No game has that code. Check it on the board and try again.")
    return _found_or_refused(request, session, wrong)


def _session_from(row: sql.Row) -> Session:
    session = sql.instance(Session, row)
    session.room = sql.instance(Room, row | {"id": session.room_id})
    if session.school_class_id:
        session.school_class = sql.instance(Class, row | {"id": session.school_class_id})
    return session


def find_card_session(request: HttpRequest, typed: str, only: Session | None = None) -> Session:
    """The open session that a join card lets its pupil into."""
    sessions = Session.objects.select_related("room").filter(
        attendances__pupil__card_code=normalise(typed),
        school_class__uses_join_cards=True,
        code__isnull=False,  # a class that plays from the projector has none
        status__in=(Session.Status.LOBBY, Session.Status.PLAYING),
    )
    if only:
        sessions = sessions.filter(pk=only.pk)
    wrong = gettext("That card opens no game right now. Check the code, or ask your teacher.")
    return _found_or_refused(request, sessions.order_by("opened_at").last(), wrong)


def _found_or_refused(request: HttpRequest, session: Session | None, wrong: str) -> Session:
    limit_guesses(request, "code", session)
    if session is None:
        raise NotPossible(wrong)
    return session


def limit_guesses(request: HttpRequest, kind: str, opens: Session | None) -> None:
    """Counts a wrong code or name (one that `opens` no session), and refuses after too many.

    A whole school shares one address, so failures from it never shut out the sessions that are
    being held there. They only stop it from getting into any other.
    """
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)  # set by the page that has the form
    by_address = f"join:{kind}:address:{_address(request)}"
    by_browser = f"join:{kind}:browser:{sha256(cookie.encode()).hexdigest()}" if cookie else None
    browser_refusal, address_refusal = OVER_LIMIT[kind]
    if by_browser and cache.get(by_browser, 0) >= MAX_FAILURES_PER_BROWSER:
        raise NotPossible(str(browser_refusal))
    is_flooded = cache.get(by_address, 0) >= MAX_FAILURES_PER_ADDRESS
    if opens and (not is_flooded or is_trusted(request, opens)):
        return
    for key in filter(None, (by_address, by_browser)):
        try:
            cache.incr(key)
        except ValueError:
            cache.set(key, 1, WINDOW_SECONDS)
    if is_flooded:
        raise NotPossible(str(address_refusal))
