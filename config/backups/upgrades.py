"""What `serve` does before it migrates."""

from contextlib import ExitStack
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection
from django.utils import timezone

from config.backups import locks, saving, schema
from config.backups.errors import cause

KEPT = 3

_held_until_exit = ExitStack()


def guard_data() -> None:
    """Keep restores out from now on, refuse newer data, and back up embedded data that is older."""
    _held_until_exit.enter_context(locks.shared())
    try:
        schema.refuse_newer_data()
    except OperationalError:
        raise  # out of reach, not damaged
    except DatabaseError as error:
        raise CommandError(
            f"The database cannot be read ({cause(error)}). `feelroom restore` puts a backup back."
        ) from None
    if connection.vendor == "sqlite" and schema.applied() and schema.is_behind():
        print(f"Upgrading. The data as it was is in {_back_up()}", flush=True)


def _back_up() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    step = f"step{len(schema.applied())}"
    path = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}-{step}.zip"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        saving.back_up(path)
    except (OSError, CommandError) as error:
        raise CommandError(f"The upgrade needs a backup first: {cause(error)}.") from None
    # One for each step, or an upgrade that failed at every start would push out the good one.
    for earlier in set(folder.glob(f"before-upgrade-*-{step}.zip")) - {path}:
        earlier.unlink()
    for old in sorted(set(folder.glob("before-upgrade-*.zip")) - {path}, reverse=True)[KEPT - 1 :]:
        old.unlink()
    return path
