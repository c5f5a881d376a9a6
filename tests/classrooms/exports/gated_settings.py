"""The real settings, but a worker waits in mid-export for as long as the file `gate` exists."""

import time

from django.db.models.signals import post_init

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR


def wait_at_the_gate(**_):
    while (DATA_DIR / "gate").exists():
        (DATA_DIR / "at-the-gate").touch()
        time.sleep(0.05)


post_init.connect(wait_at_the_gate, sender="games.Table")
