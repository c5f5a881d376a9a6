"""The channel layer of the embedded mode."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 10


class ProcessLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The stock layer sweeps every channel on each call, which is too slow for a school."""

    swept_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self.swept_at > SWEEP_SECONDS:
            self.swept_at = time.monotonic()
            super()._clean_expired()

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Nobody changes a message, so unlike the stock layer this does not copy it."""
        expires = time.time() + self.expiry
        for channel in self.groups.get(group, ()):
            with suppress(asyncio.QueueFull):
                self._queue(channel).put_nowait((expires, message))

    async def send_all(self, messages: list[tuple[str, dict[str, Any]]]) -> None:
        for group, message in messages:
            await self.group_send(group, message)

    async def receive(self, channel: str) -> dict[str, Any]:
        """The queue is kept for the next message."""
        self._clean_expired()
        return (await self._queue(channel).get())[1]

    async def group_discard(self, group: str, channel: str) -> None:
        """Our consumers leave a group only when their socket has closed."""
        await super().group_discard(group, channel)
        self.channels.pop(channel, None)

    def _queue(self, channel: str) -> "asyncio.Queue[tuple[float, dict[str, Any]]]":
        if channel not in self.channels:
            self.channels[channel] = asyncio.Queue(self.capacity)
        return self.channels[channel]  # type: ignore[no-any-return]
