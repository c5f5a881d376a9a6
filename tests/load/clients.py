"""Tables of simulated browsers. A move is over when all five seats have heard of it."""

import asyncio
import json
import random
import time

from websockets.asyncio.client import connect

from tests.load.browser import Browser
from tests.sockets import Screen

PING_SECONDS = 8  # as live.js
GIVE_UP_SECONDS = 60


class Seat:
    """One socket, on a server that answers any message by telling the whole table."""

    def __init__(self, url, headers=None):
        self.url, self.headers = url, headers or {}
        self.heard = asyncio.Event()
        self.bytes = 0

    async def open(self):
        # Like a browser, it offers compression; the server decides.
        self.socket = await connect(
            self.url,
            additional_headers=self.headers,
            proxy=None,
            ping_interval=None,
            open_timeout=GIVE_UP_SECONDS,
        )
        self.tasks = [asyncio.create_task(self.listen())]

    async def listen(self):
        async for message in self.socket:
            self.bytes += len(message.encode())
            self.hear(message)

    def hear(self, message):
        assert '"otree_success": false' not in message, message
        self.heard.set()

    def next_tap(self):
        return {"tap": "vote joy"}

    async def close(self):
        for task in self.tasks:
            task.cancel()
        self.socket.transport.abort()
        for outcome in await asyncio.gather(*self.tasks, return_exceptions=True):
            if isinstance(outcome, AssertionError):
                raise outcome


def due_tap(screen):
    """What a pupil would send now, read from the real screen; None when it is not their turn."""
    stage = screen.parts.get("stage", "")
    if 'name="tap"' not in stage or "face-down" in stage:
        return None
    offered = screen.buttons("choose") or screen.buttons()
    return screen.form(tap=random.choice(offered), pick=screen.picks()[:1])


class FeelroomSeat(Seat):
    """A pupil's or a teacher's page, with its cookie and its heartbeat."""

    def __init__(self, site, path, cookie):
        super().__init__(site.replace("http", "ws") + path, {"Cookie": cookie, "Origin": site})

    async def open(self):
        self.screen = Screen()
        self.heard.clear()
        await super().open()
        self.tasks.append(asyncio.create_task(self.beat()))
        await asyncio.wait_for(self.heard.wait(), GIVE_UP_SECONDS)

    async def beat(self):
        await asyncio.sleep(random.uniform(0, PING_SECONDS))
        while True:
            await self.socket.send("ping")
            await asyncio.sleep(PING_SECONDS)

    def hear(self, message):
        if message.startswith('<div id="notice"'):
            assert message.endswith('"></div>'), f"A move was refused: {message}"
        elif message != "pong":
            self.screen.draw(message)
            self.heard.set()

    def next_tap(self):
        return due_tap(self.screen)

    async def send(self, tap):
        """Waits for the screen to change."""
        self.heard.clear()
        await self.socket.send(json.dumps(tap))
        await asyncio.wait_for(self.heard.wait(), GIVE_UP_SECONDS)


async def join(site, code, pupil, cached=None):
    """From the projector's link to the lobby. Returns the pupil's open socket."""
    with Browser(site, cached=cached) as browser:
        names = await browser.visit(f"/join/{code}")
        form = {"pupil": pupil, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        page = await browser.visit(names.path, form)
        assert page.path == "/play/", page.text
        seat = FeelroomSeat(site, "/ws/play/", browser.cookie_header)
        await seat.open()
        await browser.fetch_files(seat.screen.html)
    return seat


async def join_peer(site, link, seat):
    with Browser(site) as browser:
        await browser.visit(link)
    await seat.open()
    return seat


async def close_all(seats):
    await asyncio.gather(*(seat.close() for seat in seats))


async def open_all(seats, at_once=20):
    gate = asyncio.Semaphore(at_once)

    async def open_one(seat):
        async with gate:
            await seat.open()

    await asyncio.gather(*map(open_one, seats))


async def move(table):
    """Returns its latency, or None once the game is over."""
    for mover in random.sample(table, len(table)):
        if tap := mover.next_tap():
            break
    else:
        return None
    for seat in table:
        seat.heard.clear()
    began = time.perf_counter()
    await mover.socket.send(json.dumps(tap))
    async with asyncio.timeout(GIVE_UP_SECONDS):
        for seat in table:
            await seat.heard.wait()
    return time.perf_counter() - began


async def play(tables, seconds, every=0.0, spare=()):
    """Each table moves once in `every` seconds, or with 0 as fast as it is answered.

    One whose game ends closes its sockets, and one of `spare` opens its own and plays on.
    """
    latencies, start = [], time.perf_counter()

    async def one_table(table):
        due = start + random.uniform(0, every)
        while max(due, time.perf_counter()) < start + seconds:
            await asyncio.sleep(max(0, due - time.perf_counter()))
            if (latency := await move(table)) is None:
                assert spare, "A game ended, and no table was left to replace it"
                await close_all(table)
                table[:] = spare.pop()
                await open_all(table)
            else:
                latencies.append(latency)
                due += every

    await asyncio.gather(*map(one_table, tables))
    return latencies, time.perf_counter() - start
