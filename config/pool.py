"""PostgreSQL's pool after a restart.

By itself it tries its dead connections one by one, and doubles a pause after each. With five or
more of them a page times out, although the database is back.
"""

from typing import Any


def check_all_when_one_is_dead(connection: Any, **_: Any) -> None:
    if not (pool := getattr(connection, "pool", None)):
        return

    def check(pooled: Any) -> None:
        try:
            pool.check_connection(pooled)
        except Exception:
            pool.check()
            raise

    pool._check = check  # Django passes `check` itself, so the settings cannot
