"""Where Feelroom's sign-in differs from allauth's own."""

import logging
from typing import Any

from allauth.account import forms, views
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from classrooms.mailing import MAIL_ERRORS
from classrooms.models import User
from classrooms.staff import known_browsers
from classrooms.staff.actions import password_links
from games.realtime import announce
from games.realtime.announce import user_group

logger = logging.getLogger(__name__)


class SignInForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["remember"].label = gettext("Stay signed in: this is my own device")
        self.fields["password"].help_text = ""
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)


class NewPasswordForm(forms.ResetPasswordKeyForm):  # type: ignore[misc]
    def save(self) -> None:
        super().save()
        get_adapter().forget_failures(self.user)


class PasswordLinkForm(forms.UserTokenForm):  # type: ignore[misc]
    token_generator = password_links.EitherToken()


@login_not_required
def sign_out(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    response: HttpResponse = views.logout(request)
    if request.method == "POST":
        known_browsers.note_sign_out(response)
        if user_id:  # not on Django's signal, which is sent while the sign-in still holds
            announce.refresh(user_group(user_id))
    return response


def welcome(request: HttpRequest, newcomer: User, response: HttpResponse) -> HttpResponse:
    login(request, newcomer, "allauth.account.auth_backends.AuthenticationBackend")
    known_browsers.remember(request, response, newcomer.email)
    return response


@login_not_required
def forgotten_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        return render(request, "account/password_reset_no_mail.html")
    try:
        response: HttpResponse = views.password_reset(request)
    except MAIL_ERRORS as error:
        logger.error("A password reset could not be mailed: %r", error)
        return render(request, "account/password_reset_no_mail.html", {"failed": True}, status=503)
    return response
