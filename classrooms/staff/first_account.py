"""The link that `serve` prints. It works only while there is no account at all."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from classrooms.models import User


def _token() -> str:
    return salted_hmac("feelroom.first-account", "", algorithm="sha256").hexdigest()[:32]


def first_account_path() -> str | None:
    return None if User.objects.exists() else reverse("first-account", args=[_token()])


def is_first_account_token(token: str) -> bool:
    return constant_time_compare(token, _token()) and not User.objects.exists()
