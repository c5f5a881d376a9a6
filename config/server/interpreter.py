"""Python's own settings in a web process, where whatever holds the GIL holds up every table."""

import ctypes
import gc
import platform
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

M_ARENA_MAX = -8  # from glibc's malloc.h

_staff_pages, _counting = 0, threading.Lock()


def share_heaps() -> None:
    """glibc gives each thread a heap, which grows to that thread's busiest moment and stays so."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def settle() -> None:
    """Call it once the code is loaded. That lives for ever, so no collection need walk it."""
    gc.collect()
    gc.freeze()
    _tune(is_serving_staff=False)


@contextmanager
def giving_way_to_pupils() -> Iterator[None]:
    """Around a staff page, which may think for seconds and make a million objects."""
    _count_staff_pages(1)
    try:
        yield
    finally:
        _count_staff_pages(-1)


def _count_staff_pages(change: int) -> None:
    global _staff_pages
    with _counting:
        _staff_pages += change
        _tune(is_serving_staff=_staff_pages > 0)


def _tune(*, is_serving_staff: bool) -> None:
    # A move takes the GIL back about a hundred times, and may wait this long at each.
    sys.setswitchinterval(0.00001 if is_serving_staff else 0.0002)
    # Full collections free closed sockets, but would walk all that a staff page has made.
    gc.set_threshold(20_000, 1, 1000 if is_serving_staff else 1)
