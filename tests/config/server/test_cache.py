from config.server.cache import LocalCache


def test_an_expired_entry_leaves_memory_without_being_asked_for(monkeypatch):
    cache, now = LocalCache("expiring", {}), 1000
    monkeypatch.setattr(LocalCache, "expiries", [])
    monkeypatch.setattr("time.time", lambda: now)
    cache.set("answer", "Ada", 60)
    cache.set("renewed", "Ben", 60)
    now += 30
    cache.set("renewed", "Ben", 60)
    now += 31
    cache.set("other", "Cleo", 60)
    assert set(cache._cache) == {":1:renewed", ":1:other"}
