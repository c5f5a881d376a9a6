"""Measures each of Feelroom's own parts against its stock twin, inside one process.

`bench --only parts` runs it on a database of `tests.load.seed`, whose JSON it reads. The two
sides take turns, and each prints its median.
"""

# ruff: noqa: E402 (Django must be set up before its models are imported)

import asyncio
import json
import os
import statistics
import sys
import threading
import time
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from itertools import product

import django
import psutil
import uvloop

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.handlers.asgi import ASGIHandler
from django.core.management import call_command
from django.db import connection, transaction
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from classrooms.models import Session
from classrooms.sessions.roll.entries import entries
from config.server import web_worker
from config.server.pages import PageHandler
from config.server.static_files import StaticFiles
from games.jinja import macros
from games.models import Device
from games.realtime import threads
from games.rules.protocol import Move
from games.screens.devices import SHELL, table_screens
from games.tables import store
from games.tables.actions import tables as actions
from tests.load import stock
from tests.load.clients import FeelroomSeat, move, open_all
from tests.load.scenarios import flat
from tests.sockets import Screen

TURNS = 3
MOVES = 3  # of each table, in a turn
CLASS_SIZE = 30
SLOW_QUERY_SECONDS = 1


def show(name, ours, theirs):
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    print(f"{name:58} ours={ours:<8.3g} stock={theirs:.3g}", flush=True)


def cpu_ms(work, times=20):
    work()
    began = time.process_time()
    for _ in range(times):
        work()
    return 1000 * (time.process_time() - began) / times


def compare(name, ours, theirs, measure=cpu_ms):
    show(name, *zip(*((measure(ours), measure(theirs)) for _ in range(TURNS)), strict=True))


async def compare_async(name, ours, theirs):
    show(name, *zip(*[(await ours(), await theirs()) for _ in range(TURNS)], strict=True))


@transaction.atomic
def queries(session):
    table_id, database = session.room.tables.first().pk, connection.display_name
    device_id = store.load(table_id).occupants[0].device_id
    assert stock.load_table(table_id) == store.load(table_id)

    def load_and_save(load, save):
        context = load(table_id)
        context.new_moves.append(Move("pass", (), 0))
        context.occupants[0].move_number += 1
        save(context)

    ours = partial(
        load_and_save, partial(store.load, lock=store.LOCK), lambda each: store.save([each])
    )
    theirs = partial(
        load_and_save, stock.load_table, lambda each: stock.save_table(each, each.occupants[0])
    )
    compare(f"Plain SQL, {database}: load and save a table, ms", ours, theirs)
    for read, twin, key in (
        (store.table_of_device, stock.table_of_device, device_id),
        (store.waiting_players, stock.waiting_players, device_id),
        (store.device_with, stock.device_with, Device.objects.get(pk=device_id).token_hash),
        (entries, stock.entries, session),
    ):
        assert read(key) == twin(key)
        name = f"Plain SQL, {database}: {read.__name__}, ms"
        compare(name, partial(read, key), partial(twin, key))
    if connection.vendor == "postgresql":
        backend = psutil.Process(connection.connection.info.backend_pid)

        def database_ms(swap, times=300):
            with swap():
                before = sum(backend.cpu_times()[:2])
                cpu_ms(partial(store.load, table_id), times)
                return 1000 * (sum(backend.cpu_times()[:2]) - before) / times

        name = "Prepared: PostgreSQL's CPU to load a table, ms"
        compare(name, nullcontext, stock.unprepared, database_ms)
    transaction.set_rollback(True)


def drawing(session):
    people = ((1, "Ada"),)
    values = {"passes": people, "reader_id": 1, "language": "en"}
    values |= {"languages": tuple(settings.LANGUAGES), "is_practice": False}
    ours = partial(macros(SHELL).aside.__wrapped__, **values)
    theirs = partial(stock.ASIDE.render, values)
    assert "".join(ours().split()) == "".join(theirs().split())
    compare("Jinja2: one part of a screen, uncached, ms", ours, theirs)

    def screens_ms(swap):
        """A table that plays on, so that the cache meets new screens as it would in a lesson."""
        context, seconds = store.load(session.room.tables.first().pk), 0
        rules, moves = context.kit.rules, 50
        with swap():
            table_screens(context)  # compiles the templates
            for _ in range(moves):
                seat = next(iter(rules.waiting(context.state)))
                legal = [each for each in rules.moves(context.state, seat) if each.kind != "pass"]
                actions.apply(context, legal[0])
                began = time.process_time()
                table_screens(context)
                seconds += time.process_time() - began
        return 1000 * seconds / moves

    compare(
        "Cached macros: a move's five screens, ms", nullcontext, stock.uncached_macros, screens_ms
    )
    compare(
        "Direct calls: a move's five screens, ms", nullcontext, stock.inspected_calls, screens_ms
    )
    compare(
        "Cached static addresses: one, ms",
        partial(staticfiles_storage.url, "js/live_screen.js"),
        partial(CompressedManifestStaticFilesStorage().url, "js/live_screen.js"),
    )


def scope(kind, path, cookie=""):
    headers = {"host": "localhost", "origin": "http://localhost", "cookie": cookie}
    headers = [(name.encode(), value.encode()) for name, value in headers.items()]
    return {"type": kind, "method": "GET", "path": path, "query_string": b"", "headers": headers}


async def get_ms(application, path, cookies):
    """CPU for a request, when a class makes one each at once."""

    async def get(cookie):
        incoming, sent = asyncio.Queue(), asyncio.Queue()
        incoming.put_nowait({"type": "http.request"})
        await application(scope("http", path, cookie), incoming.get, sent.put)
        assert sent.get_nowait()["status"] == 200

    began = time.process_time()
    await asyncio.gather(*map(get, cookies))
    return 1000 * (time.process_time() - began) / len(cookies)


async def pages(cookies):
    static = {"root": settings.STATIC_ROOT, "prefix": settings.STATIC_URL}
    handler, file = PageHandler(), staticfiles_storage.url("js/live_screen.js")
    for name, path, *applications in (
        ("Page threads: a pupil's page, ms", "/play/", handler, ASGIHandler()),
        (
            "Static files: one, ms",
            file,
            StaticFiles(handler, **static),
            ServeStaticASGI(handler, **static),
        ),
    ):
        await compare_async(name, *(partial(get_ms, each, path, cookies) for each in applications))


class DirectSeat(FeelroomSeat):
    """Calls the ASGI application, with no network between."""

    def __init__(self, application, cookie):
        self.application, self.cookie, self.socket = application, cookie, self
        self.heard = asyncio.Event()

    async def open(self):
        async def receive(message):
            if message["type"] == "websocket.send":
                self.hear(message["text"])

        self.screen, self.incoming = Screen(), asyncio.Queue()
        self.heard.clear()
        self.incoming.put_nowait({"type": "websocket.connect"})
        asked = scope("websocket", "/ws/play/", self.cookie)
        self.task = asyncio.create_task(self.application(asked, self.incoming.get, receive))
        await asyncio.wait_for(self.heard.wait(), 60)

    async def send(self, text):
        self.incoming.put_nowait({"type": "websocket.receive", "text": text})

    async def close(self):
        self.incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})
        await self.task


@asynccontextmanager
async def online(tables, swap=nullcontext):
    with swap():
        await open_all(flat(tables))
        yield
        await asyncio.gather(*(seat.close() for seat in flat(tables)))


async def sockets(tables):
    async def move_ms(swap, at_once):
        async with online(tables, swap):
            began = time.process_time()
            for _, first in product(range(MOVES), range(0, len(tables), at_once)):
                assert all(await asyncio.gather(*map(move, tables[first : first + at_once])))
            return 1000 * (time.process_time() - began) / len(tables) / MOVES

    async def moves_beside_slow_query(swap):
        some, done = tables[:6], threading.Event()
        async with online(some, swap):
            slow = asyncio.create_task(threads.read(done.wait, SLOW_QUERY_SECONDS))
            moves = [asyncio.create_task(move(table)) for table in some]
            made = []
            for task in moves:
                task.add_done_callback(lambda _: made.append(not slow.done()))
            await asyncio.gather(*moves)
            done.set()
            await slow
        return sum(made)

    async with online(tables):  # spread over the phases, which differ in cost
        for step in range(14):
            await asyncio.gather(*(move(each) for n, each in enumerate(tables) if n % 14 > step))
    for name, measure, swap in (
        ("Consumer loop: a move, ms", partial(move_ms, at_once=1), stock.consumer_loop),
        ("In-memory layer: a move, ms", partial(move_ms, at_once=1), stock.layer),
        (
            "Batching: a move, of all tables at once, ms",
            partial(move_ms, at_once=len(tables)),
            stock.no_batching,
        ),
        (
            "Socket threads: of 6 moves, made during a slow query",
            moves_beside_slow_query,
            stock.socket_thread,
        ),
    ):
        await compare_async(name, partial(measure, nullcontext), partial(measure, swap))


def main():
    seeded = json.load(sys.stdin)
    session = Session.objects.get(pk=seeded[0]["id"])
    queries(session)
    if connection.vendor == "sqlite":
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["*-4*.js"])
        application = web_worker.application()
        drawing(session)
        cookies = [table for each in seeded for table in each["tables"]]
        uvloop.run(pages(flat(cookies)[:CLASS_SIZE]))
        uvloop.run(sockets([[DirectSeat(application, each) for each in row] for row in cookies]))


if __name__ == "__main__":
    main()
