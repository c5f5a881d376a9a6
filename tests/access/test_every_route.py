"""Every URL and socket, as every kind of visitor, against the table of who may."""

import re

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse
from websockets.exceptions import InvalidStatus

from config.server.sockets import routes as socket_routes
from tests.access.who_may import ONLY_TO_POST, PAGES, SOCKETS, VISITORS
from tests.access.world import World
from tests.sockets import open_socket
from tests.writes import is_write


def named_routes(patterns=None, params=(), namespace=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        own = (*params, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            prefix = f"{each.namespace}:" if each.namespace else ""
            yield from named_routes(each.url_patterns, own, namespace + prefix)
        else:
            yield namespace + (each.name or f"unnamed {each.pattern}"), own


ROUTES = dict(named_routes())
# A record of who was there: a device's presence, and who has looked at a pupil's data.
READING_MAY_WRITE = {"games_device", "classrooms_auditentry"}
# The key on show waits in the browser's own sign-in, until a code proves that an app has it.
ALSO_WRITES = {"mfa_activate_totp": {"django_session"}}


def client_of(world, visitor):
    client = Client()
    if visitor == "pupil":
        client.cookies[settings.DEVICE_COOKIE_NAME] = world.pupil_token
    elif visitor != "anonymous":
        client.force_login(world.staff[visitor])
    return client


def is_let_in(response):
    to_sign_in = response.get("Location", "").startswith(reverse("account_login"))
    return response.status_code not in (401, 403, 404) and not to_sign_in


def written_tables(queries):
    return {re.search(r'"(\w+)"', each["sql"])[1] for each in queries if is_write(each["sql"])}


def test_every_route_has_an_entry():
    assert set(ROUTES) == set(PAGES)
    assert {route.name for route in socket_routes} == set(SOCKETS)


@pytest.mark.parametrize("visitor", VISITORS)
def test_who_may_use_each_method_and_that_no_get_writes(deck, visitor, blank_widgets):
    blank_widgets()
    world, wrong = World(), []
    client = client_of(world, visitor)
    for name, params in ROUTES.items():
        url = reverse(name, kwargs={param: world.argument(name, param) for param in params})
        for method in ("GET", "POST"):
            cookies = client.cookies.output(attrs=[], header="", sep=";")
            with transaction.atomic(), CaptureQueriesContext(connection) as queries:
                answer = client.generic(method, url)
                transaction.set_rollback(True)
            client.cookies.load(cookies)  # it may have signed us out
            may = ONLY_TO_POST.get(name, PAGES[name]) if method == "POST" else PAGES[name]
            if answer.status_code != 405 and is_let_in(answer) != (visitor in may):
                wrong.append((method, name, answer.status_code))
            allowed = READING_MAY_WRITE | ALSO_WRITES.get(name, set())
            if method == "GET" and (tables := written_tables(queries) - allowed):
                wrong.append((method, name, tables))
    assert not wrong, "\n".join(map(str, wrong))


def test_sockets(site):
    world = World()
    for route in socket_routes:
        path = "/" + re.sub(r"<\w+:(\w+)>", lambda m: str(getattr(world, m[1])), str(route.pattern))
        let_in = set()
        for visitor in VISITORS:
            try:
                with open_socket(site, path, client_of(world, visitor).cookies):
                    let_in.add(visitor)
            except InvalidStatus:
                pass
        assert let_in == SOCKETS[route.name], route.name
