"""A worker's exclusive right to one row of long work. It expires if the worker dies.

The row has a `deadline`, a `progress` in per cent, and an `attempt` that rises with each lease.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

LEASE_TIME = timedelta(seconds=30)
SECONDS_BETWEEN_PROGRESS = 1


class Superseded(Exception):
    """The row has been deleted, or given to another worker."""


def claim(row: QuerySet[Any], **fields: object) -> bool:
    """Of all the workers that try, one gets it, provided that `row` then no longer finds it."""
    deadline = timezone.now() + LEASE_TIME
    return bool(row.update(attempt=F("attempt") + 1, deadline=deadline, **fields))


class Lease:
    def __init__(self, row: QuerySet[Any]) -> None:
        """`row` finds it for as long as it is unfinished and in this worker's attempt."""
        self._row = row
        self._progress_written_at = time.monotonic()

    def update(self, **fields: object) -> None:
        """Renew the lease. In a transaction, this also locks the row until the commit."""
        if not self._row.update(**{"deadline": timezone.now() + LEASE_TIME, **fields}):
            raise Superseded

    def progress(self, share: float) -> None:
        if time.monotonic() - self._progress_written_at >= SECONDS_BETWEEN_PROGRESS:
            self.update(progress=min(99, int(share * 100)))
            self._progress_written_at = time.monotonic()

    @contextmanager
    def renewing(self) -> Iterator[None]:
        """Renew from a thread, since one long query or a PDF's layout reports no progress."""
        done = threading.Event()

        def renew() -> None:
            while not done.wait(LEASE_TIME.total_seconds() / 4):
                with suppress(Superseded, DatabaseError):
                    self.update()
                connection.close()

        threading.Thread(target=renew, daemon=True).start()
        try:
            yield
        finally:
            done.set()
