from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from classrooms.models import User
from classrooms.staff import known_browsers
from classrooms.staff.links import staff_link

# The page that follows says as much.
SILENCED_MESSAGES = (
    "account/messages/logged_in.txt",
    "account/messages/logged_out.txt",
    "mfa/messages/recovery_codes_generated.txt",
    "mfa/messages/totp_activated.txt",
    "mfa/messages/webauthn_added.txt",
)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": _("That email and password do not match. Please try again."),
        "too_many_login_attempts": _(
            "Too many wrong passwords. Wait five minutes, or set a new password."
        ),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        if template not in SILENCED_MESSAGES:
            super().add_message(request, level, template, *args, **kwargs)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = reverse("account_reset_password_from_key", args=key.split("-", 1))
        return staff_link(self.request, path)

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **kwargs)
        known_browsers.remember(request, response, user.email)
        return response

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's settings can count by account or by address, but not by browser."""
        key = super()._get_login_attempts_cache_key(request, **credentials)
        is_known = known_browsers.is_known(request, credentials.get("email", ""))
        return f"{'known' if is_known else 'new'}:{key}"

    def forget_failures(self, user: User) -> None:
        self._delete_login_attempts_cached_email(self.request, email=user.email)
