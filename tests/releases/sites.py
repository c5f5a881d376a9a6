"""A whole site of its own, in this process, apart from the suite's database."""

from contextlib import contextmanager

import environ
from django.db import ConnectionHandler, connections
from django.test import override_settings

from config import settings as real_settings
from content import texts


def sqlite_in(folder):
    options = {"transaction_mode": "IMMEDIATE", "init_command": "PRAGMA journal_mode=WAL"}
    if "sqlite" in real_settings.DATABASES["default"]["ENGINE"]:
        options = real_settings.DATABASES["default"]["OPTIONS"]
    name = str(folder / "feelroom.sqlite3")
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": name, "OPTIONS": options}


@contextmanager
def site_in(folder, database_url=None):
    """On SQLite unless told otherwise. Database access must be unblocked."""
    folder.mkdir(exist_ok=True)
    database = environ.Env.db_url_config(database_url) if database_url else sqlite_in(folder)
    before, own = connections["default"], ConnectionHandler({"default": database})["default"]
    connections["default"] = own
    texts.forget()
    try:
        with override_settings(DATA_DIR=folder, MEDIA_ROOT=folder / "media"):
            yield folder
    finally:
        own.close()
        connections["default"] = before
        texts.forget()
