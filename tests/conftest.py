import os

import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import timezone, translation
from hypothesis import settings as hypothesis_settings

from content import texts
from content.deck.loading import load_deck
from content.models import Library
from tests import factories
from tests.servers import serve_in_thread

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker(
            "django_db"
        ):
            item.add_marker("database")
        if "chromium" in item.fixturenames:
            item.add_marker("browser")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        load_deck()
    yield
    if connection.vendor == "postgresql":
        # The sockets' threads keep their connections, which would stop the database being dropped.
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )


@pytest.fixture(autouse=True)
def _nothing_remembered():
    yield
    texts.forget()
    timezone.deactivate()
    translation.deactivate()
    if not os.environ.get("REDIS_URL"):
        cache.clear()
    elif keys := (redis := cache._cache.get_client()).keys(f"{cache.key_prefix}:*"):
        redis.delete(*keys)


@pytest.fixture
def deck(db):
    """The built-in library. A test with real commits empties the database, so load it again."""
    return Library.objects.filter(is_builtin=True).first() or load_deck()


@pytest.fixture
def school(deck):
    return factories.school()


@pytest.fixture
def teacher(school):
    return factories.member(school, "teacher")


@pytest.fixture(scope="session")
def _server():
    with serve_in_thread() as url:
        yield url


@pytest.fixture
def site(transactional_db, deck, _server):
    """The address of the real ASGI application, running on the test database."""
    return _server
