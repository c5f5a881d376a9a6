"""The `feelroom` command, which is also manage.py."""

import gc
import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


@contextmanager
def throwaway_site() -> Iterator[None]:
    """Point the settings away from any real data, before they are read."""
    with tempfile.TemporaryDirectory(prefix="feelroom-demo-", ignore_cleanup_errors=True) as folder:
        for name in ("DATABASE_URL", "REDIS_URL", "FEELROOM_URL", "EMAIL_URL"):
            os.environ.pop(name, None)
        os.environ.update(FEELROOM_DATA_DIR=folder, FEELROOM_DEMO="1")
        yield


def write_utf8() -> None:
    """Python would write a pipe or a file in the system's code page, which lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def main() -> None:
    gc.set_threshold(20_000)  # the usual 700 spends a fifth of a migration on collecting
    write_utf8()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    with throwaway_site() if sys.argv[1:2] == ["demo"] else nullcontext():
        try:
            settings.INSTALLED_APPS  # noqa: B018 (Django would hide a faulty setting)
            execute_from_command_line(["feelroom", *sys.argv[1:]])
        except ImproperlyConfigured as error:
            sys.exit(str(error))
        except OperationalError as error:
            sys.exit(f"The database cannot be used: {str(error).strip().splitlines()[0]}")
        except BrokenPipeError:  # as in `feelroom simulate … | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
