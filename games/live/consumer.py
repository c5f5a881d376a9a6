"""What every live socket does: send the whole screen, then only the parts that change."""

import time
from collections.abc import Mapping
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from games.live import announce
from games.live.parts import swaps

PING, PONG = "ping", "pong"


class LiveConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock method hops to a thread for every message, to tidy database connections.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        await self.disconnect(message["code"])
        for group in self.groups:
            await self.channel_layer.group_discard(group, self.channel_name)
        raise StopConsumer

    async def connect(self) -> None:
        announce.use_running_loop()
        self.shown: dict[str, int] = {}
        self.heard_at = time.monotonic()
        groups = await self.admit()
        if not groups:
            await self.close()
            return
        # Listen before reading the screen, so that no change can fall between the two.
        self.groups = groups
        for group in groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        await self.refresh()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.heard_at = time.monotonic()
        if text_data == PING:
            await self.send(PONG)
            await self.on_heartbeat()
        else:
            await self.on_message(text_data or "")

    async def show(self, parts: Mapping[str, str]) -> None:
        changed = {name: html for name, html in parts.items() if self.shown.get(name) != hash(html)}
        if changed:
            self.shown.update((name, hash(html)) for name, html in changed.items())
            await self.send(swaps(changed))

    async def admit(self) -> list[str]:
        """The groups to listen to, or none to turn the visitor away."""
        raise NotImplementedError

    async def refresh(self, message: dict[str, Any] | None = None) -> None:
        """Read and show the whole screen."""
        raise NotImplementedError

    async def on_heartbeat(self) -> None:
        pass

    async def on_message(self, text: str) -> None:
        """A read-only screen ignores what it is sent."""
