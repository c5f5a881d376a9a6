"""Telling a worker that there is something to do, without making the page wait."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from config.background import embedded

logger = logging.getLogger(__name__)

_sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="task-sender")
_GIVE_UP_SOON = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 2}


def send(task: str, args: Sequence[int]) -> None:
    if settings.REDIS_URL:
        _sender.submit(_publish, task, args)
    else:
        embedded.send(task, args)


def _publish(task: str, args: Sequence[int]) -> None:
    from config.celery import app  # slow to import, and most web processes never need it

    try:
        with app.connection_for_write(transport_options=_GIVE_UP_SOON) as connection:
            app.send_task(task, args, connection=connection, retry=False, ignore_result=True)
    except Exception as error:
        logger.warning("%s was not queued, and waits for the schedule: %s", task, error)
