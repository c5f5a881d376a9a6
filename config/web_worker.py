"""One of the processes of `feelroom serve --workers N`."""

import multiprocessing
import os
import signal
import threading
from typing import Any

from django.utils.module_loading import import_string


def application() -> Any:
    threading.Thread(target=_follow_parent, daemon=True).start()
    return import_string("config.asgi.application")


def _follow_parent() -> None:
    """If `serve` is killed, a worker that lived on would keep its port from the next start."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
