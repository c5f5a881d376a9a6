"""A process that serves: the only one, or one of `feelroom serve --workers N`."""

import multiprocessing
import os
import signal
import threading
from typing import Any

from django.urls import get_resolver
from django.utils.module_loading import import_string

from config.server import interpreter


def application() -> Any:
    interpreter.share_heaps()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    site = import_string("config.asgi.application")
    get_resolver().url_patterns  # noqa: B018 (it imports every view)
    interpreter.settle()
    return site


def _exit_with_parent() -> None:
    """If `serve` is killed, a worker that lived on would keep its port from the next start."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
