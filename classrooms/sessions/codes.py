"""Join codes, and the limit on guessing them."""

import secrets
import unicodedata
from hashlib import sha256

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext

from classrooms.errors import NotPossible
from classrooms.models import Session

# No two that look alike, and no vowels, so a code spells nothing.
ALPHABET = "CDFHJKMNPRTWXY3479"
LENGTH = 6

WINDOW_SECONDS = 60
FAILURES_PER_BROWSER = 10
FAILURES_PER_ADDRESS = 60
TRUSTED_SECONDS = 12 * 3600


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if not Session.objects.filter(code=code).exists():
            return code


def normalise(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed[:40]).upper()
    return "".join(character for character in plain if character.isalnum())


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def trust_address(request: HttpRequest, session: Session) -> None:
    """The session's teacher, or one of its pupils, is at this address."""
    cache.set(f"join:trusted:{session.pk}:{_address(request)}", True, TRUSTED_SECONDS)


def find_session(request: HttpRequest, typed: str) -> Session:
    """A whole school shares one address, so too many wrong codes from it never shut out the
    sessions that are being held there. They only stop it from finding any other."""
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    by_address = f"join:address:{_address(request)}"
    by_browser = f"join:browser:{sha256(cookie.encode()).hexdigest()}" if cookie else None
    too_many = NotPossible(gettext("Too many wrong codes. Wait a minute, then try again."))
    if by_browser and cache.get(by_browser, 0) >= FAILURES_PER_BROWSER:
        raise too_many
    session = Session.objects.select_related("room").filter(code=normalise(typed)).first()
    is_flooded = cache.get(by_address, 0) >= FAILURES_PER_ADDRESS
    if session and (not is_flooded or cache.get(f"join:trusted:{session.pk}:{_address(request)}")):
        return session
    for key in filter(None, (by_address, by_browser)):
        _count_failure(key)
    if is_flooded:
        raise NotPossible(gettext("That code did not work. Check it, or try again in a minute."))
    raise NotPossible(gettext("No game has that code. Check it on the board and try again."))


def _count_failure(key: str) -> None:
    try:
        cache.incr(key)
    except ValueError:
        cache.set(key, 1, WINDOW_SECONDS)
