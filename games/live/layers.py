"""The channel layer of the embedded mode."""

import time
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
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
        self._clean_expired()
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)
