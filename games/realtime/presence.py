"""One periodic look at all of a process's devices, in place of a query for each heartbeat.

It records who is online, and finds screens that are behind their table because an announcement
was lost.
"""

import asyncio
import logging
import time
from typing import Protocol
from weakref import WeakSet

from games.realtime import threads
from games.screens.devices import Place
from games.tables import store
from games.tables.actions import devices

logger = logging.getLogger(__name__)

CHECK_SECONDS = 4.0
ONLINE_SECONDS = 10.0  # a browser pings every 8 seconds
MAX_BATCH = 500


class Watched(Protocol):
    """A device's open socket."""

    device_id: int
    heard_at: float

    async def refresh_if_behind(self, place: Place | None) -> None: ...


watched: WeakSet[Watched] = WeakSet()
_task: asyncio.Task[None] | None = None


def watch(consumer: Watched) -> None:
    global _task
    watched.add(consumer)
    if _task is None or _task.done() or _task.get_loop() is not asyncio.get_running_loop():
        _task = asyncio.create_task(_check_periodically())


async def _check_periodically() -> None:
    while watched:
        await asyncio.sleep(CHECK_SECONDS)
        consumers = list(watched)
        for start in range(0, len(consumers), MAX_BATCH):
            try:
                await _check(consumers[start : start + MAX_BATCH])
            except Exception as error:
                logger.warning("The devices could not be checked: %r", error)


async def _check(consumers: list[Watched]) -> None:
    now = time.monotonic()
    places = await threads.read(store.places, [each.device_id for each in consumers])
    for consumer in consumers:
        await consumer.refresh_if_behind(places.get(consumer.device_id))
    online = [each.device_id for each in consumers if now - each.heard_at < ONLINE_SECONDS]
    await threads.write(devices.mark_seen, online)
