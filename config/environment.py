"""Reading the addresses in the environment. No message repeats one: it may hold a password."""

import ipaddress
import re
from typing import Any
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

POSTGRESQL = ("postgres", "postgresql", "psql", "pgsql")


def _malformed(name: str, cause: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} cannot be used: {cause}. It should look like {example}")


def _split(name: str, url: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    escape = "write any / ? # [ or ] in a password as %2F %3F %23 %5B or %5D"
    try:
        parts = urlsplit(url)
        if parts.scheme not in schemes or "://" not in url:
            raise _malformed(name, f"it does not start with {schemes[0]}://", example)
        if parts.netloc and "@" in parts.path + parts.query + parts.fragment:
            raise _malformed(name, escape, example)
        if "," not in parts.netloc:  # PostgreSQL takes a list of hosts
            parts.port  # noqa: B018 (it raises unless the port is a number)
    except ValueError:
        raise _malformed(name, "its host or port cannot be read", example) from None
    return parts


def database(url: str) -> dict[str, Any]:
    name, example = "DATABASE_URL", "postgres://user:password@host:5432/database"
    _split(name, url, (*POSTGRESQL, "sqlite"), example)
    try:
        config: dict[str, Any] = Env.db_url_config(url)
    except ValueError:
        raise _malformed(name, "its host or port cannot be read", example) from None
    if config["NAME"] in ("", ":memory:"):
        raise _malformed(name, "it names no database", example)
    return config


def redis_url(url: str) -> str:
    name, example = "REDIS_URL", "redis://:password@host:6379/0"
    if url:
        parts = _split(name, url, ("redis", "rediss"), example)
        if not parts.hostname or "," in parts.hostname:
            raise _malformed(name, "it must name one host", example)
        if not re.fullmatch(r"/?[0-9]*", parts.path):
            raise _malformed(name, "its database is not a number", example)
    return url


def mail(url: str) -> dict[str, Any]:
    schemes = ("smtp+tls", *Env.EMAIL_SCHEMES)
    _split("EMAIL_URL", url, schemes, "smtp+tls://user:password@host:587")
    config: dict[str, Any] = Env.email_url_config(url)
    return config


def public_url(url: str) -> str:
    """Spelt as a browser spells an origin, since that is what it is compared with."""
    if not url:
        return ""
    name, example = "FEELROOM_URL", "https://feelroom.example.org"
    parts = _split(name, url.lower(), ("https", "http"), example)
    if not parts.hostname or parts.username or parts.path.strip("/") or parts.query:
        raise _malformed(name, "it must be a host alone, with no path", example)
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"


def trusted_proxies(text: str) -> list[str]:
    entries = text.replace(",", " ").split() or ["127.0.0.1", "::1"]
    for entry in entries:
        try:
            ipaddress.ip_network(entry)
        except ValueError:
            cause = f"{entry} is not an IP address or network"
            raise _malformed("FEELROOM_TRUSTED_PROXIES", cause, "10.0.0.5,10.1.0.0/24") from None
    return entries
