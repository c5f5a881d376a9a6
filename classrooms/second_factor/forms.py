"""allauth's forms, in our words."""

from typing import Any

from allauth.account import forms as account_forms
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.webauthn.forms import AddWebAuthnForm
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.lib.encryption import WrongKey
from content.lib.fields import NameField


def _code_field(help_text: Any = "") -> forms.CharField:
    attrs = {"autocomplete": "one-time-code", "inputmode": "numeric", "dir": "ltr"}
    return forms.CharField(label=_("Code"), help_text=help_text, widget=forms.TextInput(attrs))


class CodeForm(AuthenticateForm):  # type: ignore[misc]
    code = _code_field(_("From your authenticator app, or one of your recovery codes."))
    code.widget.attrs["autofocus"] = True

    def clean_code(self) -> str:
        try:
            code: str = super().clean_code()
        except WrongKey:
            raise forms.ValidationError(
                gettext(
                    "Codes cannot be checked, because this site’s secret key has changed. Ask the "
                    "person who runs Feelroom to put the old key back, or to reset your second "
                    "factor."
                )
            ) from None
        except forms.ValidationError as error:
            if error.code == "too_many_login_attempts":  # its words are about passwords
                raise forms.ValidationError(
                    gettext("Too many wrong codes. Wait five minutes.")
                ) from None
            raise
        return code


class PasswordForm(account_forms.ReauthenticateForm):  # type: ignore[misc]
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password", "autofocus": True}),
    )

    def save(self) -> None:
        """Unlike a code or a passkey, a password has no use to record."""


class AddAppForm(ActivateTOTPForm):  # type: ignore[misc]
    code = _code_field()


class AddPasskeyForm(AddWebAuthnForm):  # type: ignore[misc]
    name = NameField(
        label=_("Name"),
        max_length=60,
        required=False,
        help_text=_("To tell your passkeys apart, such as “My phone”."),
    )
