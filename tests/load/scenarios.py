"""What is measured. Each takes a running server and returns its figures."""

import asyncio
import random
import re
import statistics
import time
from contextlib import asynccontextmanager

import httpx

from tests.load.browser import Browser
from tests.load.clients import close_all, due_tap, move, open_all, play
from tests.sockets import Screen

POLL_SECONDS = 1.5  # as live.js
WARM_TABLES = 6
WARM_JOINS, JOINS, JOINS_A_SECOND = 10, 50, 5
BURST_SECONDS, SUSTAINED_SECONDS = 5, 60
CSRF = "a" * 32


def p95_ms(seconds):
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


def flat(tables):
    return [seat for table in tables for seat in table]


@asynccontextmanager
async def connected(server):
    """Everyone online and warm. Yields the memory that each further pupil's socket took, in KB."""
    warm, rest = server.tables[:WARM_TABLES], server.tables[WARM_TABLES:]
    await open_all(flat(warm) + server.dashboards)
    for _ in range(16):
        await asyncio.gather(*map(move, warm))
    before = server.memory()
    await open_all(flat(rest))
    for first in range(0, len(rest), WARM_TABLES):
        await asyncio.gather(*map(move, rest[first : first + WARM_TABLES]))
    try:
        yield (server.memory() - before) / 1024 / max(1, len(flat(rest)))
    finally:
        await close_all(flat(server.tables) + server.dashboards)


async def socket_memory(server):
    async with connected(server) as socket_kb:
        return {"socket_kb": socket_kb}


async def paced(server, seconds, every):
    before = server.cpu()
    latencies, _ = await play(server.tables, seconds, every)
    return {"p95_ms": p95_ms(latencies), "cpu_ms": 1000 * (server.cpu() - before) / len(latencies)}


async def joining(server):
    """CPU for each pupil who comes in, with her class's dashboard and projector open."""
    await open_all(server.watching)
    seats = [await arrive() for arrive in server.arrivals[:WARM_JOINS]]
    before = server.cpu()
    for arrive in server.arrivals[WARM_JOINS:][:JOINS]:
        seat, _ = await asyncio.gather(arrive(), asyncio.sleep(1 / JOINS_A_SECOND))
        seats.append(seat)
    cpu_ms = 1000 * (server.cpu() - before) / JOINS
    await close_all(seats + server.watching)
    return cpu_ms


async def saturated(server):
    burst, burst_seconds = await play(server.tables, BURST_SECONDS, spare=server.spare)
    before = server.cpu_of_each()
    moves, seconds = await play(server.tables, SUSTAINED_SECONDS, spare=server.spare)
    used = [now - then for now, then in zip(server.cpu_of_each(), before, strict=True)]
    return {
        "burst_per_s": len(burst) / burst_seconds,
        "sustained_per_s": len(moves) / seconds,
        "sustained_cpu_ms": 1000 * sum(used) / len(moves),
        "busiest_share": max(used) / sum(used),
    }


async def head_to_head(server):
    async with connected(server) as socket_kb:
        figures = await paced(server, 20, every=2) | await saturated(server)
    joins = {"join_cpu_ms": await joining(server)} if server.arrivals else {}
    return {**figures, "socket_kb": socket_kb, **joins}


async def at_lesson_pace(server):
    async with connected(server):
        # Tables start in step; a lesson's are spread over the phases, which differ in cost.
        for table in server.tables:
            for _ in range(random.randrange(14)):
                await move(table)
        return {**await paced(server, 24, every=6), "memory_mb": server.memory() / 2**20}


def http_client(server, cookie):
    headers = {"Cookie": f"{cookie}; csrftoken={CSRF}"}
    return httpx.AsyncClient(
        base_url=server.url, headers=headers, trust_env=False, verify=False, timeout=60
    )


async def join_storm(server, within=55):
    """From one address, while each class's dashboard and projector are open."""

    async def come_in(arrive):
        await asyncio.sleep(random.uniform(0, within))
        began = time.perf_counter()
        return await arrive(), time.perf_counter() - began

    await open_all(server.watching)
    began, cpu = time.perf_counter(), server.cpu()
    seats, waits = zip(*await asyncio.gather(*map(come_in, server.arrivals)), strict=True)
    seconds, cpu_ms = time.perf_counter() - began, 1000 * (server.cpu() - cpu) / len(seats)
    await close_all([*seats, *server.watching])
    return {"joined": len(seats), "seconds": seconds, "p95_ms": p95_ms(waits), "cpu_ms": cpu_ms}


async def reconnect_storm(server):
    """Every socket drops in mid-game, and all come back in the same instant."""
    async with connected(server):
        seats = flat(server.tables) + server.dashboards
        await close_all(seats)
        began = time.perf_counter()
        await open_all(seats, at_once=len(seats))
        return {"sockets": len(seats), "seconds": time.perf_counter() - began}


async def during_reports(server):
    """The same play as against oTree, first alone and then while three big reports are made."""
    head = server.sessions[0]["head"]
    page = f"/schools/{head['school']}/downloads/"
    form = {"school_class": "school", "period": "recent", "csrfmiddlewaretoken": CSRF}
    asked = [(page, "pdf"), (page, "xlsx"), (f"{page}records/", "jsonl")]
    async with connected(server), http_client(server, head["cookie"]) as http:

        async def ready():
            return len(set(re.findall(rf'href="{page}(\d+)/"', (await http.get(page)).text)))

        alone, _ = await play(server.tables, 10, every=2)
        for url, file_format in asked:
            assert (await http.post(url, data={**form, "format": file_format})).is_redirect
        began, beside = time.perf_counter(), []
        while await ready() < len(asked):
            assert time.perf_counter() - began < 120, "The reports were not made"
            beside += (await play(server.tables, 2, every=2))[0]
        seconds = time.perf_counter() - began
    return {"p95_ms_alone": p95_ms(alone), "p95_ms": p95_ms(beside), "seconds": seconds}


class Poller:
    """A pupil's page with its socket blocked."""

    def __init__(self, server, cookie):
        self.http = http_client(server, cookie)
        self.screen, self.version, self.heard = Screen(), "", asyncio.Event()

    async def poll(self):
        answer = (
            await self.http.get("/play/screen/", params={"have": self.version})
        ).raise_for_status()
        if answer.status_code == 200:
            self.version = answer.headers["Screen-Version"]
            self.screen.draw(answer.text)
            self.heard.set()

    async def keep_polling(self):
        await asyncio.sleep(random.uniform(0, POLL_SECONDS))
        while True:
            await asyncio.gather(self.poll(), asyncio.sleep(POLL_SECONDS))


async def polling_class(server, moves=8):
    tables = [
        [Poller(server, cookie) for cookie in table] for table in server.sessions[0]["tables"]
    ]
    await asyncio.gather(*(seat.poll() for seat in flat(tables)))
    polls = [asyncio.create_task(seat.keep_polling()) for seat in flat(tables)]
    latencies, cpu, start = [], server.cpu(), time.perf_counter()

    async def one_table(table):
        for _ in range(moves):
            await asyncio.sleep(random.uniform(0, POLL_SECONDS))
            mover, tap = next((seat, tap) for seat in table if (tap := due_tap(seat.screen)))
            for seat in table:
                seat.heard.clear()
            began, form = time.perf_counter(), {**tap, "csrfmiddlewaretoken": CSRF}
            await mover.http.post("/play/tap/", data=form, headers={"HX-Request": "true"})
            await mover.poll()
            await asyncio.wait_for(asyncio.gather(*(seat.heard.wait() for seat in table)), 60)
            latencies.append(time.perf_counter() - began)

    await asyncio.gather(*map(one_table, tables))
    for task in polls:
        task.cancel()
    busy = 100 * (server.cpu() - cpu) / (time.perf_counter() - start)
    return {"p95_ms": p95_ms(latencies), "cpu_percent": busy}


async def traffic(server):
    """Bodies as sent, for the pupil who is sent most: every page and file up to the first game
    screen, then eight rounds of socket messages and pictures."""
    table = server.tables[0]
    with Browser(server.url, [table[0].headers["Cookie"].split("=", 1)]) as browser:
        for path in ("/join", f"/join/{server.sessions[0]['code']}", "/play/"):
            await browser.visit(path)
        first_load = browser.bytes
        await open_all(table)
        while "Round 9 " not in table[0].screen.parts["top"]:
            await move(table)
            await browser.fetch_files("".join(seat.screen.html for seat in table))
    await close_all(table)
    game = browser.bytes + max(seat.bytes for seat in table)
    return {"first_load_kb": first_load / 1024, "game_kb": game / 1024}
