"""What a person has set up, and what can be used where."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port

from classrooms.models import User
from content.lib import encryption

Type = Authenticator.Type
ENCRYPTED_FIELDS = {Type.TOTP: "secret", Type.RECOVERY_CODES: "seed"}  # a passkey holds no secret


def of(user: User, *types: str) -> QuerySet[Authenticator]:
    found: QuerySet[Authenticator] = Authenticator.objects.filter(user=user, type__in=types)
    return found.order_by("pk")


def passkeys_work(request: HttpRequest) -> bool:
    """A passkey is tied to one name, and browsers refuse an IP address or a self-made certificate.
    So they are offered only at the site's own https address."""
    site = urlsplit(settings.PUBLIC_URL)
    host = split_domain_port(request.get_host())[0]
    return site.scheme == "https" and site.hostname == host and not _is_ip_address(host)


def _is_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def can_use_passkey(request: HttpRequest, user: User) -> bool:
    return passkeys_work(request) and of(user, Type.WEBAUTHN).exists()


def is_readable(factor: Authenticator) -> bool:
    try:
        if field := ENCRYPTED_FIELDS.get(factor.type):
            encryption.decrypt(factor.data[field])
    except encryption.WrongKey:
        return False
    return True


def unused_codes(user: User) -> list[str]:
    codes = of(user, Type.RECOVERY_CODES).first()
    return codes.wrap().get_unused_codes() if codes and is_readable(codes) else []


def under_another_key() -> QuerySet[User]:
    """Those whose codes cannot be checked, since the secret key has changed."""
    lost = {each.user_id for each in Authenticator.objects.all() if not is_readable(each)}
    return User.objects.filter(pk__in=lost).order_by("email")


def wrong_key_advice() -> str:
    """For whoever restores or starts the site. Empty if all is well."""
    if not (count := under_another_key().count()):
        return ""
    return (
        f"Accounts whose second factor was stored under another secret key: {count}. "
        "Their codes are refused. Put the old key in FEELROOM_SECRET_KEY or "
        f"{settings.DATA_DIR / 'secret-key'}, and start again. If it is lost, run "
        "`feelroom reset_second_factor --unreadable`, and they set theirs up afresh."
    )
