"""A process that serves: the only one, or one of `feelroom serve --workers N`."""

import ctypes
import gc
import multiprocessing
import os
import platform
import signal
import sys
import threading
from typing import Any

from django.urls import get_resolver
from django.utils.module_loading import import_string

M_ARENA_MAX = -8  # from malloc.h


def application() -> Any:
    _share_heaps()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    site = import_string("config.asgi.application")
    get_resolver().url_patterns  # noqa: B018 (it imports every view)
    _tune_gc_and_gil()
    return site


def _share_heaps() -> None:
    """glibc gives each thread a heap, which grows to that thread's busiest moment and stays so."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _tune_gc_and_gil() -> None:
    """Whatever holds the GIL holds up every table."""
    gc.collect()
    gc.freeze()  # the code lives for ever, so no collection need walk it
    gc.set_threshold(20_000, 1, 1)  # or closed sockets would lie about for dozens of lessons
    sys.setswitchinterval(0.0002)  # a move takes the GIL back after each query and message


def _exit_with_parent() -> None:
    """If `serve` is killed, a worker that lived on would keep its port from the next start."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
