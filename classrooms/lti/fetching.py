"""Requests to addresses that an admin or a platform chose, and that are therefore not trusted."""

import socket
import ssl
import time
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPException
from io import BytesIO
from ipaddress import IPv6Address, ip_address
from threading import Timer
from typing import Any, TypeVar
from urllib.parse import urlsplit

import certifi
import msgspec
import requests
import urllib3
from django.conf import settings
from django.utils.translation import gettext
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection

from content.lib.errors import NotPossible

MAX_BYTES = 4 * 1024 * 1024
MAX_SECONDS = 8
MAX_CONNECT_SECONDS = 3

Shape = TypeVar("Shape")


def is_allowed_private(host: str) -> bool:
    return host in (each.strip().lower() for each in settings.LTI_PRIVATE_HOSTS)


def check_address(url: str) -> None:
    """It must be https, unless the operator has listed its host."""
    with suppress(ValueError):
        parts = urlsplit(url)
        schemes = ("https", "http") if is_allowed_private(parts.hostname or "") else ("https",)
        if parts.scheme in schemes and parts.hostname and parts.port != 0 and url.isprintable():
            return
    raise NotPossible(gettext("A platform’s addresses must begin with https://."))


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        ip = ip.ipv4_mapped or ip.sixtofour or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _connect(url: str, deadline: float) -> HTTPConnection:
    """Connects to the very address that was checked, since a name can change its answer."""
    parts = urlsplit(url)
    host, is_https = parts.hostname or "", parts.scheme == "https"
    port = parts.port or (443 if is_https else 80)
    found = [str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not (addresses := [each for each in found if is_allowed_private(host) or is_public(each)]):
        message = gettext(
            "%(host)s is on a private network. "
            "Whoever runs this server can allow it with FEELROOM_LTI_PRIVATE_HOSTS."
        )
        raise NotPossible(message % {"host": host})
    while True:
        address, seconds = addresses.pop(0), MAX_CONNECT_SECONDS
        connection = (
            HTTPSConnection(
                address, port, timeout=seconds, server_hostname=host, ssl_context=_tls()
            )
            if is_https
            else HTTPConnection(address, port, timeout=seconds)
        )
        try:
            connection.connect()
        except (OSError, urllib3.exceptions.HTTPError):
            if not addresses or time.monotonic() > deadline:
                raise
        else:
            return connection


def _hang_up(sock: socket.socket) -> None:
    with suppress(OSError):
        sock.shutdown(socket.SHUT_RDWR)


def _exchange(request: requests.PreparedRequest, deadline: float) -> urllib3.HTTPResponse:
    url = request.url or ""
    sent: Any = request.body
    headers: dict[str, Any] = {**request.headers, "Host": urlsplit(url).netloc.rpartition("@")[2]}
    with closing(_connect(url, deadline)) as connection:
        # A timeout is for each read, so it would never stop an answer that only trickles.
        timer = Timer(deadline - time.monotonic(), _hang_up, [connection.sock])
        timer.start()
        try:
            connection.timeout = MAX_SECONDS
            connection.request(
                request.method or "GET", request.path_url, sent, headers, preload_content=False
            )
            with closing(connection.getresponse()) as answer:
                body = answer.read(MAX_BYTES + 1, decode_content=False)
        finally:
            timer.cancel()
    if time.monotonic() >= deadline:
        raise TimeoutError
    answer.headers.discard("Content-Encoding")  # we ask for none, and unpack none
    return urllib3.HTTPResponse(BytesIO(body), answer.headers, answer.status, preload_content=False)


class _GuardedAdapter(HTTPAdapter):
    """Every request passes here, redirects included."""

    def __init__(self, deadline: float) -> None:
        super().__init__()
        self.deadline = deadline

    def send(
        self, request: requests.PreparedRequest, *args: Any, **kwargs: Any
    ) -> requests.Response:
        response = self.build_response(request, _exchange(request, self.deadline))
        if len(response.content) > MAX_BYTES:
            raise NotPossible(gettext("The platform’s answer is too large."))
        return response


class GuardedSession(requests.Session):
    """All its requests share one deadline. Any failure is a NotPossible that quotes no answer."""

    def __init__(self, seconds: float | None = None) -> None:
        super().__init__()
        self.trust_env, self.max_redirects = False, 3
        self.headers.update({"User-Agent": "Feelroom", "Accept-Encoding": "identity"})
        self.adapter = _GuardedAdapter(time.monotonic() + (seconds or MAX_SECONDS))

    def get_adapter(self, url: str) -> HTTPAdapter:
        check_address(url)
        return self.adapter

    def request(self, method: Any, url: Any, *args: Any, **kwargs: Any) -> requests.Response:
        check_address(url)
        host = urlsplit(url).hostname
        try:
            response = super().request(method, url, *args, **kwargs)
        except ssl.SSLCertVerificationError:
            message = gettext("The certificate of %(host)s is not trusted.")
            raise NotPossible(message % {"host": host}) from None
        except (OSError, ValueError, HTTPException, urllib3.exceptions.HTTPError):
            message = gettext("%(host)s could not be reached, or took too long to answer.")
            raise NotPossible(message % {"host": host}) from None
        if not response.ok:
            message = gettext("%(host)s refused, with error %(status)d.")
            raise NotPossible(message % {"host": host, "status": response.status_code})
        return response


def not_understood() -> NotPossible:
    return NotPossible(gettext("The platform’s answer is not valid LTI 1.3."))


def read(response: requests.Response, shape: type[Shape]) -> Shape:
    """The answer's JSON. Whatever `shape` does not name is dropped."""
    try:
        return msgspec.json.decode(response.content, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise not_understood() from None
