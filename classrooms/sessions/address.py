"""Where pupils should go, as seen from the teacher's own browser."""

import os
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class JoinAddress:
    url: str
    reaches_room: bool

    @property
    def short(self) -> str:
        """As a pupil types it. Without its scheme, some tablets would search for a bare address."""
        return self.url.removeprefix("https://")


def join_address(request: HttpRequest) -> JoinAddress:
    own = f"{request.scheme}://{request.get_host()}"
    is_local = split_domain_port(request.get_host())[0] in LOOPBACK
    site = settings.PUBLIC_URL or (os.environ.get("FEELROOM_LAN_URL") if is_local else own)
    return JoinAddress((site or own) + reverse("join"), reaches_room=bool(site))
