"""Checkpoints of SQLite's write-ahead log.

SQLite up to 3.51.2 can lose commits when a writer resets the log just as a checkpoint starts (its
"WAL-reset bug"). So automatic checkpoints are off, and ours run while we hold the write lock.
"""

import logging
import sqlite3
import threading
import time
from contextlib import closing
from functools import cache
from pathlib import Path

logger = logging.getLogger(__name__)

MAX_BYTES = 4 * 1024 * 1024  # the settings cut the log back to this when it is reset
POLL_SECONDS = 1


def log_size(database: Path) -> int:
    try:
        return database.with_name(f"{database.name}-wal").stat().st_size
    except FileNotFoundError:
        return 0


def _connect(database: Path) -> closing[sqlite3.Connection]:
    address = f"{database.resolve().as_uri()}?mode=rw"
    connection = sqlite3.connect(address, uri=True, timeout=20, isolation_level=None)
    connection.executescript("PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit=0")
    return closing(connection)


def checkpoint(database: Path) -> bool:
    """Copy the log into the database, never waiting for a reader. Says whether all was copied."""
    with _connect(database) as writer, _connect(database) as copier:
        writer.execute("BEGIN IMMEDIATE")
        is_busy, frames, copied = copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return bool(not is_busy and frames == copied)


def empty_log(database: Path) -> bool:
    """Drop every old page from the log. False if a reader, such as a backup, still needs them.

    Call it outside any transaction, since it waits for the write lock.
    """
    if not checkpoint(database):
        return False
    with _connect(database) as writer:
        # The first write after a full checkpoint resets the log, and this connection truncates it.
        [version] = writer.execute("PRAGMA user_version").fetchone()
        writer.execute(f"PRAGMA user_version={version}")
        [page_size] = writer.execute("PRAGMA page_size").fetchone()
        return log_size(database) < 2 * int(page_size)


@cache
def start_checkpoints(database: Path) -> None:
    """Keep the log short for as long as this process runs."""
    threading.Thread(target=_watch_log, args=[database], name="checkpoints", daemon=True).start()


def _watch_log(database: Path) -> None:
    while True:
        time.sleep(POLL_SECONDS)
        keep_short(database)


def keep_short(database: Path) -> bool:
    """Checkpoint the log if it is long. Says whether it was."""
    try:
        if log_size(database) > MAX_BYTES:
            checkpoint(database)
            return True
    except (sqlite3.Error, OSError) as error:
        logger.warning("The database's log could not be checkpointed: %s", error)
    return False
