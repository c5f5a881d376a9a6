"""Handing work to Celery."""

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string


def run_soon(task: str, *ids: int) -> None:
    """Queue a task once the transaction commits. Use this, not `delay`: it works without Redis.

    The message may be lost, so the work must also be a row that a scheduled task would find.
    """
    transaction.on_commit(lambda: import_string(settings.TASK_SENDER)(task, ids), robust=True)
