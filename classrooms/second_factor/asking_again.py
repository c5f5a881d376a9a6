"""Asking who is there, before a step that someone at an unattended computer must not take.

The question is put at the address that was asked for, on a page that holds the form's values.
So the right answer carries the form with it, and nothing is stored meanwhile.
"""

import time
from typing import Any

from allauth.mfa.webauthn.forms import AuthenticateWebAuthnForm
from allauth.mfa.webauthn.internal.auth import begin_authentication
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers

from classrooms.models import User
from classrooms.second_factor import factors
from classrooms.second_factor.forms import CodeForm, PasswordForm
from classrooms.staff.middleware import PROOF_PREFIX, held_form

MAX_SECONDS = 30 * 60
PROVED_AT = "proved_at"  # a key of the sign-in's session
METHOD_FIELD = f"{PROOF_PREFIX}-method"  # of the request that was held

# Routes that ask before their form is taken. The tests hold these to the audit log's events.
BEFORE_A_POST = {
    # Exports
    *("privacy-export", "ask-for-records", "talk-request-export", "talk-child-export"),
    # Erasure, also by a shorter retention period or a later date
    *("privacy-pupil", "erase-class", "erase-school", "school-delete"),
    *("school-settings", "confirm-clock"),
    # Roles, and ways into an account
    *("staff", "invitation-renew", "member", "member-remove", "appoint", "class-settings"),
    *("installation", "first-admin", "builtin-curators", "session-cover", "lesson-cover"),
    *("member-password-link", "member-second-factor-reset", "school-second-factor"),
    *("second-factor-remove", "mfa_generate_recovery_codes"),
}
# Routes that ask before they show anything.
BEFORE_A_GET_TOO = {
    *("download", "account_set_password"),
    *("mfa_activate_totp", "mfa_add_webauthn", "mfa_view_recovery_codes"),
}


def note_proof(request: HttpRequest, **kwargs: Any) -> None:
    """Signing in counts too."""
    request.session[PROVED_AT] = time.time()


def is_marked(route: str, method: str | None) -> bool:
    return route in BEFORE_A_GET_TOO or (method == "POST" and route in BEFORE_A_POST)


def ask_if_due(request: HttpRequest, user: User) -> HttpResponse | None:
    """None if the request may go on to its view."""
    if time.time() - request.session.get(PROVED_AT, 0) > MAX_SECONDS:
        answer = _answer(request, user)
        if not (answer and answer.is_valid()):
            return _question(request, user, answer)
        answer.save()
        note_proof(request)
    return redirect(request.get_full_path()) if request.POST.get(METHOD_FIELD) == "GET" else None


def _answer(request: HttpRequest, user: User) -> Any:
    """The form that they have filled in, or are to. Single sign-on alone has none."""
    data = request.POST if METHOD_FIELD in request.POST else None
    if not user.has_second_factor():
        return (
            PasswordForm(data, user=user, prefix=PROOF_PREFIX)
            if user.has_usable_password()
            else None
        )
    form = AuthenticateWebAuthnForm if request.POST.get(f"{PROOF_PREFIX}-credential") else CodeForm
    return form(data, user=user, prefix=PROOF_PREFIX)


def _question(request: HttpRequest, user: User, form: Any) -> HttpResponse:
    context = held_form(request)
    context["method"] = request.POST.get(METHOD_FIELD, request.method)
    if isinstance(form, AuthenticateWebAuthnForm):
        context["passkey_failed"], form = True, CodeForm(user=user, prefix=PROOF_PREFIX)
    if factors.can_use_passkey(request, user):
        context["passkey_options"] = begin_authentication(user)
    response = render(request, "mfa/ask_again.html", {**context, "form": form}, status=403)
    add_never_cache_headers(response)
    return response
