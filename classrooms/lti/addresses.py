"""The addresses that a platform needs from us."""

from datetime import timedelta

from django.core import signing
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from classrooms.models import Platform
from classrooms.staff.links import staff_link

REGISTRATION_DAYS = 7
SALT = "lti-registration"


class Addresses:
    def __init__(self, request: HttpRequest, platform: Platform) -> None:
        self.login, self.launch, self.keys = (
            staff_link(request, reverse(route, args=[platform.uid]))
            for route in ("lti-login", "lti-launch", "lti-keys")
        )
        token = signing.TimestampSigner(salt=SALT, sep=".").sign(platform.uid.hex)
        self.registration = staff_link(request, reverse("lti-register", args=[token]))


def platform_to_register(token: str) -> Platform:
    """The platform whose admin made this registration address."""
    signer = signing.TimestampSigner(salt=SALT, sep=".")
    try:
        uid = signer.unsign(token, max_age=timedelta(days=REGISTRATION_DAYS))
    except signing.BadSignature:
        raise Http404 from None
    return get_object_or_404(Platform, uid=uid)
