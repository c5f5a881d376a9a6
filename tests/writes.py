"""Holds the whole suite to the rule that only actions write."""

import sys
from pathlib import PurePath

from tests.servers import ROOT

WRITES = ("INSERT", "UPDATE", "DELETE")
APPS = {"classrooms", "config", "content", "games"}
# They write for whoever calls them.
GO_BETWEENS = (
    *("django.db.", "django.forms.", "games.tables.sql", "games.tables.store", __name__),
    *("content.lib.batches", "content.lib.transactions", "classrooms.locking"),
)
ALLOWED_FOLDERS = {"actions", "migrations", "backups"}

offenders = set()


def is_write(sql):
    return str(sql).lstrip()[:6].upper() in WRITES


def watch(connection, **kwargs):
    if note_writer not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, note_writer)


def note_writer(execute, sql, params, many, context):
    if is_write(sql):
        frame = sys._getframe()
        while _is_go_between(name := frame.f_globals.get("__name__", "")):
            frame = frame.f_back
        parts = name.split(".")
        if parts[0] in APPS and ALLOWED_FOLDERS.isdisjoint(parts):
            offenders.add(
                f"{PurePath(frame.f_code.co_filename).relative_to(ROOT)}:{frame.f_lineno}"
            )
    return execute(sql, params, many, context)


def _is_go_between(module):
    return module.startswith(GO_BETWEENS) or ".models" in module or module == "contextlib"
