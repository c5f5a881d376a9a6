"""Single sign-on. It lets in existing staff and invited people, by an address that is verified."""

import logging
from collections.abc import Mapping
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from allauth.socialaccount.providers.openid_connect import views
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from classrooms.models import User
from classrooms.staff import actions, invitations
from content.errors import NotPossible

logger = logging.getLogger(__name__)

VERIFIED_CLAIMS = ("email_verified", "xms_edov")  # the standard one, and Microsoft's


def verified_email(answer: Mapping[str, Mapping[str, Any]]) -> str | None:
    """The address and the word that vouches for it must come in the same set of claims."""
    for claims in (answer.get("id_token", {}), answer.get("userinfo", {})):
        is_verified = any(str(claims.get(key)).lower() in ("true", "1") for key in VERIFIED_CLAIMS)
        if is_verified and isinstance(email := claims.get("email"), str):
            return email.strip().lower()
    return None


def turn_away(request: HttpRequest, reason: str) -> NoReturn:
    messages.error(request, reason)
    raise ImmediateHttpResponse(redirect("account_login"))


class SingleSignOnAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        sociallogin.state["process"] = AuthProcess.LOGIN  # never "connect any identity to me"
        if sociallogin.is_existing:
            return
        email = verified_email(sociallogin.account.extra_data)
        if email is None:
            reason = gettext("%(provider)s did not confirm that your email address is verified.")
            turn_away(request, reason % {"provider": sociallogin.provider.name})
        try:
            with transaction.atomic():
                sociallogin.connect(request, self.owner_of(email, request, sociallogin))
        except NotPossible as error:
            turn_away(request, str(error))

    def owner_of(self, email: str, request: HttpRequest, sociallogin: SocialLogin) -> User:
        user = User.objects.filter(email=email).first()
        if user is None:
            answer = sociallogin.account.extra_data
            name = (answer.get("userinfo") or answer["id_token"]).get("name") or email
            sociallogin.state.pop("next", None)  # it may be the link, which is about to be used up
            return invitations.accept_all_as_newcomer(email, str(name)[:80])
        if user != request.user and user.has_usable_password():
            # Whoever chose that password never proved that the address was theirs.
            actions.retire_password(user)
            notice = gettext(
                "From now on you sign in with %(provider)s, and your old password no longer "
                "works. You can set a new one on your account page."
            )
            messages.info(request, notice % {"provider": sociallogin.provider.name})
        return user

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> None:
        if error == AuthError.CANCELLED:
            reason = gettext("Signing in with %(provider)s was cancelled.")
        else:
            logger.warning("Sign-in with %s failed: %r", provider.name, exception or error)
            reason = gettext("Signing in with %(provider)s did not work. Please try again.")
        turn_away(request, reason % {"provider": provider.name})


def reaching_provider(request: HttpRequest, provider_id: str, is_back: bool) -> HttpResponse:
    """allauth's two views, which let a failure to fetch the provider's configuration escape."""
    try:
        response: HttpResponse = (views.callback if is_back else views.login)(request, provider_id)
    except OSError as error:  # every error of `requests` is one
        logger.error("The sign-in provider %s cannot be reached: %r", provider_id, error)
        turn_away(request, gettext("The sign-in service cannot be reached. Try again in a moment."))
    return response
