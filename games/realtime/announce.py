"""Telling open sockets about a change. Saved first, announced after: a lost message only delays."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from games.realtime.layers import Message

logger = logging.getLogger(__name__)

T = TypeVar("T")

REFRESH: dict[str, Any] = {"type": "refresh"}

_loop: asyncio.AbstractEventLoop | None = None
_outbox: ContextVar[list[Message] | None] = ContextVar("outbox", default=None)


def device_group(device_id: int) -> str:
    return f"device.{device_id}"


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def use_running_loop() -> None:
    """The in-memory layer is not thread-safe, so everything is sent from the sockets' loop."""
    global _loop
    _loop = asyncio.get_running_loop()


def refresh(*groups: str) -> None:
    """Have these groups fetch their whole screen again."""
    after_commit(lambda: [(group, REFRESH) for group in groups])


def after_commit(compose: Callable[[], list[Message]]) -> None:
    def send() -> None:
        if (outbox := _outbox.get()) is not None:
            outbox += compose()
        elif _loop is not None and _loop.is_running():
            asyncio.run_coroutine_threadsafe(deliver(compose()), _loop)
        elif settings.REDIS_URL:
            async_to_sync(deliver)(compose())

    transaction.on_commit(send, robust=True)


def holding_back(work: Callable[..., T], *args: Any) -> tuple[T, list[Message]]:
    """Returns what `work` announces beside its result, so that the loop is woken only once."""
    outbox: list[Message] = []
    token = _outbox.set(outbox)
    try:
        return work(*args), outbox
    finally:
        _outbox.reset(token)


async def deliver(messages: list[Message]) -> None:
    try:
        await get_channel_layer().send_all(messages)
    except Exception as error:
        logger.warning("An announcement was lost: %r", error)


def user_group(user_id: int) -> str:
    """Refreshing it makes all of a user's sockets check their rights again."""
    return f"user.{user_id}"
