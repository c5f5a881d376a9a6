"""The cache of each mode. It holds rate limits, and the answers to recent presses."""

import logging
import threading
import time
from heapq import heappop, heappush
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 2
MAX_SWEPT_SECONDS = 3600  # entries that live longer are small, and are set again and again


class LocalCache(LocMemCache):
    """Django's keeps an expired entry, names and all, until it is full. This drops it sooner."""

    expiries: list[tuple[float, str]] = []  # a heap of times and keys
    sweeping = threading.Lock()

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        super().set(key, value, timeout, version)
        with self.sweeping:
            if timeout not in (None, DEFAULT_TIMEOUT) and timeout <= MAX_SWEPT_SECONDS:
                heappush(self.expiries, (time.time() + timeout, key))
            while self.expiries and self.expiries[0][0] < time.time():
                self.has_key(heappop(self.expiries)[1])  # which deletes an expired one


def _or_locally(name: str) -> Any:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.next_try:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                SharedCache.next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
                logger.warning("Redis is away, so this process keeps its own limits: %s", error)
        return getattr(self.local, name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    """Redis, or this process's memory while Redis is away: people get in, and limits still hold."""

    next_try = 0.0
    # Django makes a cache object for each request, which would mean a new connection for each.
    clients: dict[str, RedisCacheClient] = {}

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.local = LocalCache(server, {**params, "OPTIONS": {"MAX_ENTRIES": 20_000}})
        self._cache = self.clients.setdefault(server, self._cache)

    add = _or_locally("add")
    get = _or_locally("get")
    set = _or_locally("set")
    touch = _or_locally("touch")
    delete = _or_locally("delete")
    has_key = _or_locally("has_key")
    incr = _or_locally("incr")
    get_many = _or_locally("get_many")
    set_many = _or_locally("set_many")
    delete_many = _or_locally("delete_many")
