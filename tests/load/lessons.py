"""Lesson after lesson in one process, each from its first page to its end, to see memory creep."""

import asyncio
from itertools import cycle
from uuid import uuid4

import lxml.html

from tests.load.clients import FeelroomSeat, close_all, join, move, open_all
from tests.load.scenarios import CSRF, http_client

EARLY, LATE = 20, 200  # lessons
STEPS = range(6)
PLAY, CLOSE = 2, 5


async def memory_over_lessons(server):
    """Every class is taught at once, a different lesson each time."""
    pages, classes = cycle(server.sessions[0]["lessons"]), server.sessions
    memory, cached = {}, set()  # a school's tablets keep their files
    for taught in range(len(classes), LATE + 1, len(classes)):
        await asyncio.gather(*(teach(server, each, next(pages), cached) for each in classes))
        memory[taught] = server.memory() / 2**20
    early, late = memory[EARLY], memory[LATE]
    return {"early_mb": early, "late_mb": late, "growth": late / early}


async def teach(server, school_class, page, cached):
    async with http_client(server, school_class["teacher"]) as http:

        async def post(path, **form):
            form |= {"csrfmiddlewaretoken": CSRF, "press": uuid4().hex}
            answer = await http.post(path, data=form)
            assert answer.is_redirect, answer.text
            return answer.headers["Location"]

        home = await post(page, school_class=school_class["class"])
        screens = [
            FeelroomSeat(server.url, f"/ws{home}{each}", school_class["teacher"])
            for each in ("", "projector/")
        ]
        await open_all(screens)
        code = "".join(_find((await http.get(home)).text, "//b[@class='code']/text()")[0].split())
        pupils = _find((await http.get(f"/join/{code}")).text, "//button[@name='pupil']/@value")
        seats = [await join(server.url, code, pupil, cached) for pupil in pupils]
        for step in STEPS[1:]:
            await post(f"{home}do/", do=f"step {step}")
            if step == PLAY:
                await _play_out(seats)
            elif step == CLOSE:
                await asyncio.gather(*(_press(seat, "answer") for seat in seats))
        await post(f"{home}do/", do="end")
        (await http.get(home)).raise_for_status()
        await close_all(seats + screens)


def _find(html, path):
    return lxml.html.fromstring(html).xpath(path)


async def _press(seat, verb):
    async with asyncio.timeout(60):
        while not (offered := seat.screen.buttons(verb, "aside")):
            await asyncio.sleep(0.05)
    await seat.send(seat.screen.form(aside=offered[0]))


async def _play_out(seats):
    await asyncio.gather(*(_press(seat, "ready") for seat in seats))
    await asyncio.sleep(0.3)  # for the last pupils' tables to hear of them
    tables = {}
    for seat in seats:
        tables.setdefault(seat.screen.text("top").partition("·")[0], []).append(seat)

    async def play(table):
        while await move(table):
            pass
        assert all('class="sheet result"' in seat.screen.html for seat in table)

    await asyncio.gather(*map(play, tables.values()))
