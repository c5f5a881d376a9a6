"""What every live socket does: send the whole screen, then only the parts that change."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from uvicorn.protocols.utils import ClientDisconnected

from games.live import announce
from games.live.parts import swaps

logger = logging.getLogger(__name__)

Receive = Callable[[], Awaitable[dict[str, Any]]]
PING, PONG = "ping", "pong"


class LiveConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Any) -> None:
        """One lasting task for the browser and one for the layer.

        The stock loop makes new tasks, and hops to a thread, for every message.
        """
        announce.use_running_loop()
        self.scope, self.base_send = scope, send
        self.channel_layer = get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        self.shown: dict[str, int] = {}
        self.heard_at = time.monotonic()
        self.tasks: set[asyncio.Task[None]] = set()
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await self.dispatch(message)
        except ClientDisconnected:
            pass
        finally:
            for task in self.tasks:
                task.cancel()
            await self.leave()

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        self.groups = await self.admit()
        if not self.groups:
            await self.close()
            return
        # Listen before reading the screen, so that no change can fall between the two.
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        await self.refresh()
        self.start(self.follow_layer())

    async def follow_layer(self) -> None:
        """After the first, every screen is sent from here, so they cannot overtake each other."""
        while True:
            await self.dispatch(await self.channel_layer.receive(self.channel_name))

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something for as long as the socket is open."""
        self.tasks.add(asyncio.create_task(self.or_hang_up(work)))

    async def or_hang_up(self, work: Coroutine[Any, Any, None]) -> None:
        """A screen that has stopped updating must not look alive: the page then starts afresh."""
        try:
            await work
        except ClientDisconnected:
            pass
        except Exception:
            logger.exception("A live screen could not be updated")
            with suppress(ClientDisconnected, RuntimeError):
                await self.close()

    async def leave(self) -> None:
        for group in self.groups:
            await self.channel_layer.group_discard(group, self.channel_name)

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
