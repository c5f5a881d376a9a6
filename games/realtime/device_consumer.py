"""A pupil's socket."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from django.conf import settings

from content.lib.languages import speaking
from games import metrics, taps
from games.realtime import announce, batching, presence, threads
from games.realtime.consumer import LiveConsumer
from games.screens.devices import NOWHERE, Place, device_screen
from games.screens.parts import notice
from games.tables.actions import devices


class DeviceConsumer(LiveConsumer):
    kind = "pupil"
    cookie = settings.DEVICE_COOKIE_NAME
    place: Place = NOWHERE

    async def admit(self) -> list[str]:
        found = await threads.read(self.identify)
        if found is None:
            return []
        self.device_id, self.language = found
        return [announce.device_group(self.device_id)]

    async def follow_layer(self) -> None:
        presence.watch(self)
        await super().follow_layer()

    def identify(self) -> tuple[int, str] | None:
        device = devices.find(self.scope["cookies"])
        return (device.pk, device.room.language) if device else None

    async def leave(self) -> None:
        presence.watched.discard(self)
        await super().leave()

    async def refresh(self, message: dict[str, Any] | None = None) -> None:
        screen = await threads.read(
            device_screen, self.device_id, self.language, self.scope["cookies"]
        )
        self.place, self.language = screen.place, screen.language
        await self.show(screen.parts)

    async def screen(self, message: dict[str, Any]) -> None:
        table_id, version = message["place"]
        if table_id != self.place[0]:
            await self.refresh()
        elif version > self.place[1]:
            self.place = (table_id, version)
            await self.show(message["parts"])

    async def on_message(self, text: str) -> None:
        data = None
        if len(text) <= taps.MAX_BYTES:
            with suppress(ValueError, RecursionError):
                data = json.loads(text)
        try:
            with metrics.MOVE_LATENCY.time():
                answer = await self.take(taps.Tap.parse(data))
        except Exception as error:
            answer = await threads.read(self.speak, taps.not_saved, error, self.device_id)
        await self.send(notice(answer, str(data.get("n"))[:9] if isinstance(data, dict) else ""))

    async def take(self, tap: taps.Tap | None) -> str:
        table_id = self.place[0]
        move = tap.as_plain_move(table_id, self.device_id) if tap and table_id else None
        if move and await batching.play(move):
            metrics.MOVES.inc()
            return ""
        return await threads.write(self.speak, taps.take, self.device_id, tap, table_id or None)

    def speak(self, answer: Callable[..., str], *args: object) -> str:
        with speaking(self.language):
            return answer(*args)

    async def refresh_if_behind(self, place: Place | None) -> None:
        if place is None or place[0] != self.place[0] or place[1] > self.place[1]:
            with suppress(ChannelFull):  # queued behind whatever this consumer is doing
                await self.channel_layer.send(self.channel_name, announce.REFRESH)
