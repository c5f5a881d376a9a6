from allauth.mfa.adapter import DefaultMFAAdapter
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.lan.qr_codes import qr_code
from classrooms.models import User
from content.lib import encryption


class SecondFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": _("That code is wrong, or has been used. Try the next one."),
    }

    def encrypt(self, text: str) -> str:
        return encryption.encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        return encryption.decrypt(encrypted_text)

    def generate_authenticator_name(self, user: User, type: str) -> str:
        return gettext("Passkey")

    def build_totp_svg(self, url: str) -> str:
        return qr_code.__wrapped__(url)  # past its cache, as this address holds the secret
