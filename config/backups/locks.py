"""Keeping a restore apart from servers and backups that use the same data directory.

The lock is an empty SQLite file. That gives shared and exclusive locks on every system,
and they end with their process, however it dies.
"""

import sqlite3
from contextlib import closing

from django.conf import settings
from django.core.management import CommandError

Lock = closing[sqlite3.Connection]


def shared() -> Lock:
    refusal = f"A restore is running in {settings.DATA_DIR}. Try again when it has finished."
    return _take("BEGIN; SELECT * FROM sqlite_master;", refusal)


def exclusive() -> Lock:
    refusal = f"Feelroom is running on the data in {settings.DATA_DIR}. Stop it, then restore."
    return _take("BEGIN EXCLUSIVE;", refusal)


def _take(script: str, refusal: str) -> Lock:
    path = settings.DATA_DIR / "in-use.lock"
    try:
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            lock.executescript(script)
        except sqlite3.Error:
            lock.close()
            raise
    except sqlite3.Error as error:
        is_held = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        raise CommandError(refusal if is_held else f"{path} cannot be used ({error}).") from None
    return closing(lock)
