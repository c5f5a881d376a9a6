"""Getting the site ready, and serving it."""

import os
import signal
import socket
import sys

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections

from config import network
from config.backups import upgrades
from content.deck.loading import load_deck

UVICORN_OPTIONS = {
    "lifespan": "off",
    "log_config": None,
    "access_log": False,  # addresses can hold join codes and invitation tokens
    "server_header": False,
    "ws_per_message_deflate": False,  # it more than doubles a socket's memory
    "ws_max_size": 16 * 1024,
    "ws_ping_interval": None,  # pages send a heartbeat of their own
    "timeout_graceful_shutdown": 3,
}


def prepare() -> None:
    upgrades.guard_data()
    call_command("migrate", verbosity=0)
    load_deck()
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["*-4*.js"])


def listen(port: int, *, lan: bool) -> socket.socket:
    """Take the port first, so that a second start stops before it touches the data."""
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise CommandError(
            f"Port {port} cannot be used ({cause}). Choose another with --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if lan and (addresses := network.lan_addresses()):
        # Pages read this to show the room an address, even to a teacher who typed "localhost".
        os.environ["FEELROOM_LAN_URL"] = f"http://{addresses[0]}:{listener.getsockname()[1]}"
    return listener


def local_url(listener: socket.socket) -> str:
    return settings.PUBLIC_URL or f"http://localhost:{listener.getsockname()[1]}"


def run(listener: socket.socket) -> None:
    connections.close_all()
    # uvicorn raises the signal again once it has stopped; leave by the door, so clean-ups run.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    config = uvicorn.Config("config.asgi:application", **UVICORN_OPTIONS)  # type: ignore[arg-type]
    uvicorn.Server(config).run(sockets=[listener])
