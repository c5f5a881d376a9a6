"""The channel layer of the scaled mode: channels-redis's pub/sub, made to outlive Redis.

While Redis is away, sockets still open and hear of what happens in their own process. The pulse
brings them the rest.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from redis import RedisError

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 0.5


class Link(RedisSingleShardConnection):  # type: ignore[misc]
    """Only groups go through Redis. A socket's own channel is for its own process alone."""

    is_down = False

    async def publish(self, channel: str, message: bytes) -> None:
        if channel in self.channel_layer.channels:
            self._deliver_here([(channel, message)])
        else:
            await self.publish_all([(channel, message)])

    async def publish_all(self, messages: list[tuple[str, bytes]]) -> None:
        if not await self._attempt(self._in_one_round_trip, messages):
            self._deliver_here(messages)

    def _deliver_here(self, messages: list[tuple[str, bytes]]) -> None:
        for channel, message in messages:
            self._receive_message({"channel": channel, "data": message})

    async def _in_one_round_trip(self, messages: list[tuple[str, bytes]]) -> None:
        async with self._lock:
            self._ensure_redis()
            pipeline = self._redis.pipeline(transaction=False)
            for channel, message in messages:
                pipeline.publish(channel, message)
            await pipeline.execute()

    async def subscribe(self, channel: str) -> None:
        if channel in self.channel_layer.groups:
            await self._attempt(super().subscribe, channel)

    async def unsubscribe(self, channel: str) -> None:
        await self._attempt(super().unsubscribe, channel)

    async def _attempt(self, command: Callable[..., Awaitable[None]], *args: Any) -> bool:
        if self.is_down:
            return False
        try:
            await command(*args)
        except (RedisError, OSError) as error:
            self._went_down(error)
            return False
        return True

    def _went_down(self, error: Exception) -> None:
        if not self.is_down:
            logger.warning("Redis is away, so some screens will lag a few seconds: %s", error)
        self.is_down = True
        self._ensure_receiver()

    async def _do_receiving(self) -> None:
        while True:
            try:
                if self.is_down:
                    await self._reconnect()
                elif self._pubsub.subscribed:
                    self._receive_message(await self._pubsub.get_message(True, timeout=1))
                else:
                    await asyncio.sleep(0.1)
            except Exception as error:
                self._went_down(error)
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _reconnect(self) -> None:
        async with self._lock:
            await self._pubsub.aclose()
            await self._redis.ping()
            # From here a new group waits for the lock, so none falls between the two.
            self.is_down, self._subscribed_to = False, set(self.channel_layer.groups)
            if self._subscribed_to:
                await self._pubsub.subscribe(*self._subscribed_to)
        logger.warning("Redis is back.")


class SharedLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], Link):
            layer._shards = [Link(shard.host, layer) for shard in layer._shards]
        return layer

    async def send_all(self, messages: list[tuple[str, dict[str, Any]]]) -> None:
        layer = self._get_layer()
        [link] = layer._shards
        await link.publish_all(
            [(layer._get_group_channel_name(to), self.serialize(each)) for to, each in messages]
        )

    async def group_discard(self, group: str, channel: str) -> None:
        """Our consumers leave a group only when their socket has closed."""
        layer = self._get_layer()
        layer.channels.pop(channel, None)
        await layer.group_discard(group, channel)
