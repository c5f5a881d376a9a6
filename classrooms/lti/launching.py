"""Checking a launch: the two halves of the OpenID Connect sign-in.

django-lti's own views are not used. They store each user's e-mail address and picture, keep the
whole token for a day, accept it twice, and fetch keys with no limits.
"""

import time
from hashlib import sha256
from typing import Any

import jwt
import msgspec
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from jwcrypto.common import JWException
from lti_tool.utils import DjangoToolConfig
from pylti1p3.contrib.django.message_launch import DjangoMessageLaunch
from pylti1p3.contrib.django.oidc_login import DjangoOIDCLogin
from pylti1p3.deployment import Deployment
from pylti1p3.exception import LtiException, OIDCException
from pylti1p3.session import SessionService

from classrooms.lti import fetching
from classrooms.lti.claims import KeySet, Launch
from classrooms.models import Platform
from content.lib.errors import NotPossible
from content.lib.feedback import catching

STATE_SECONDS = 5 * 60
KEYS_SECONDS = 3600
MIN_SECONDS_BETWEEN_FETCHES = 10
# A platform's clock may run ahead of ours. The nonce shows that a token is new.
TOKEN_CHECKS: dict[str, Any] = {"verify_aud": False, "verify_iat": False, "require": ["exp"]}


class _ToolConfig(DjangoToolConfig):  # type: ignore[misc]
    """Knows one school's registration only, whichever others share its issuer."""

    def __init__(self, platform: Platform) -> None:
        super().__init__(platform.uid)
        self.platform = platform

    def check_iss_has_one_client(self, iss: str) -> bool:
        return True

    def find_deployment(self, iss: str, deployment_id: str) -> Deployment:
        if self.platform.deployment_id not in ("", deployment_id):
            raise NotPossible(gettext("The deployment ID is not the one that was registered."))
        return Deployment().set_deployment_id(deployment_id)


class _OneLaunch(SessionService):
    """Ties a nonce to its state, whose cookie ties it to a browser, and accepts it once."""

    def __init__(self, platform: Platform, state: str = "") -> None:
        self.platform, self.state = platform, state
        self.started: dict[str, Any] = {}

    def _key(self, state: str) -> str:
        return f"lti-state:{self.platform.uid}:{sha256(state.encode()).hexdigest()}"

    def save_nonce(self, nonce: str) -> None:
        self.started["nonce"] = nonce

    def save_state_params(self, state: str, params: dict[str, object]) -> None:
        cache.set(self._key(state), self.started | params, STATE_SECONDS)

    def check_nonce(self, nonce: str) -> bool:
        self.started = cache.get(self._key(self.state), {})
        if self.started.get("nonce") != nonce or not cache.delete(self._key(self.state)):
            raise NotPossible(gettext("The launch has been used already, or is too old."))
        return True

    def check_state_is_valid(self, state: str, id_token_hash: str) -> bool:
        return False  # so the cookie is always asked for

    def set_state_valid(self, state: str, id_token_hash: str) -> None:
        pass

    def save_launch_data(self, key: str, jwt_body: Any) -> None:
        pass


class _MessageLaunch(DjangoMessageLaunch):
    key_id: object = None

    def fetch_public_key(self, key_set_url: str) -> Any:
        """A class that arrives together asks the platform once. A new key makes it ask again."""
        cache_key = f"lti-keys:{sha256(key_set_url.encode()).hexdigest()}"
        keys, fetched_at, problem = cache.get(cache_key, ([], 0, ""))
        if all(each.get("kid") != self.key_id for each in keys):
            if time.time() - fetched_at > MIN_SECONDS_BETWEEN_FETCHES:
                with catching() as refusal:
                    keys = fetching.read(fetching.GuardedSession().get(key_set_url), KeySet).keys
                problem = refusal.message
                cache.set(cache_key, (keys, time.time(), problem), KEYS_SECONDS)
            if problem:
                raise NotPossible(problem)
        return {"keys": keys}


def begin(request: HttpRequest, platform: Platform, launch_url: str, frame: str) -> HttpResponse:
    """The redirect that asks the platform who this is. `finish` gives `frame` back."""
    login = DjangoOIDCLogin(request, _ToolConfig(platform), _OneLaunch(platform))  # type: ignore[no-untyped-call]
    try:
        response: HttpResponse = login.pass_params_to_launch({"frame": frame}).redirect(launch_url)
    except OIDCException:
        raise NotPossible(gettext("The request is not from the registered platform.")) from None
    return response


def finish(request: HttpRequest, platform: Platform) -> tuple[Launch, str]:
    """What the platform says, once its token has passed every check, and the launch's frame."""
    once = _OneLaunch(platform, request.POST.get("state", ""))
    message = _MessageLaunch(request, _ToolConfig(platform), once)  # type: ignore[no-untyped-call]
    try:
        message.key_id = jwt.get_unverified_header(request.POST.get("id_token", "")).get("kid")
        claims = message.set_jwt_verify_options(TOKEN_CHECKS).validate().get_launch_data()
        return msgspec.convert(claims, Launch), once.started["frame"]
    # The library takes each claim to be of the right type.
    except (
        LtiException,
        jwt.PyJWTError,
        JWException,
        msgspec.ValidationError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:
        raise NotPossible(_reason(error)) from None


def _reason(error: Exception) -> str:
    if isinstance(error.__cause__, jwt.ExpiredSignatureError):
        return gettext("The launch has expired. If that goes on, check both servers’ clocks.")
    if isinstance(error.__cause__, jwt.InvalidSignatureError):
        return gettext("The launch is not signed with the platform’s key.")
    detail = f" ({str(error)[:100]})" if isinstance(error, LtiException) else ""
    return gettext("The launch is not valid.") + detail
