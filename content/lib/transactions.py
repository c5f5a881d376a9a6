"""Keeping transactions short. SQLite has one write lock, and every move of every lesson needs it.

So a large change is worked out first, with no lock, and then written in bulk. Work that is still
long is done in steps, with a pause after each.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from django.db import connection, transaction
from django.db.models import F, Model, QuerySet
from django.utils.translation import gettext

from content.lib import wal
from content.lib.errors import NotPossible

P = ParamSpec("P")
T = TypeVar("T")

MAX_TRIES = 5
MIN_PAUSE, MAX_PAUSE = 0.005, 0.1  # seconds


class Outdated(NotPossible):
    """What a change was worked out from has changed since."""


def _rows(owner: Model) -> QuerySet[Any]:
    return owner._meta.default_manager.filter(pk=owner.pk)  # type: ignore[union-attr]


def lock(owner: Model, **conditions: int) -> bool:
    """Lock a school's or a library's row, and raise its version. False if there is no such row."""
    return bool(_rows(owner).filter(**conditions).update(version=F("version") + 1))


class Versions:
    """The versions of schools or libraries. Read them before working out a change to the first."""

    def __init__(self, *owners: Model) -> None:
        self._seen = [(owner, self._read(owner)) for owner in owners]

    @staticmethod
    def _read(owner: Model) -> int:
        return _rows(owner).values_list("version", flat=True).first() or 0

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """A transaction that holds the first one's lock. Raises Outdated if any has changed."""
        (first, version), *others = self._seen
        with transaction.atomic():
            if not lock(first, version=version) or any(
                self._read(owner) != seen for owner, seen in others
            ):
                raise Outdated(
                    gettext("Someone else was making changes, so nothing was saved. Try again.")
                )
            yield


def retrying(action: Callable[P, T]) -> Callable[P, T]:
    """Runs an action again from the start when it raises Outdated."""

    @wraps(action)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(MAX_TRIES - 1):
            with suppress(Outdated):
                return action(*args, **kwargs)
        return action(*args, **kwargs)

    return run


@contextmanager
def then_pause() -> Iterator[None]:
    """For one step of long work: afterwards, leave SQLite's lock free for twice as long.

    A waiting writer sleeps between its tries for about as long as it has waited, so it would miss
    a shorter gap.
    """
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        _pause(since=began)
        # A checkpoint holds the lock too, and a second's worth of steps would make it long.
        began, database = time.monotonic(), Path(connection.settings_dict["NAME"])
        if wal.keep_short(database):
            _pause(since=began)


def _pause(*, since: float) -> None:
    time.sleep(min(MAX_PAUSE, max(MIN_PAUSE, 2 * (time.monotonic() - since))))
