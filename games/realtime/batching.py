"""Moves that arrive while others are being saved are saved together.

A batch then costs one transaction and one hop to a thread, and five votes at a table one redraw.
"""

import asyncio
from collections import deque

from django.db import InterfaceError, OperationalError

from games.realtime import announce, threads
from games.tables.actions import tables

MAX_BATCH = 32

_waiting: deque[tuple[tables.Play, asyncio.Future[bool]]] = deque()
_task: asyncio.Task[None] | None = None


async def play(one: tables.Play) -> bool:
    """Saves a move in the next batch. If False, the caller must try it alone, to learn why."""
    global _task
    loop = asyncio.get_running_loop()
    made: asyncio.Future[bool] = loop.create_future()
    _waiting.append((one, made))
    if _task is None or _task.done():
        _task = loop.create_task(_drain())
    return await asyncio.shield(made)


async def _drain() -> None:
    while _waiting:
        batch = [_waiting.popleft() for _ in range(min(MAX_BATCH, len(_waiting)))]
        plays, answers = zip(*batch, strict=True)
        try:
            outcomes, news = await threads.write(announce.holding_back, tables.play_together, plays)
        except (InterfaceError, OperationalError) as error:
            for answer in answers:
                answer.set_exception(error)
            continue
        except Exception:  # one table's fault, which its own move will meet again
            outcomes, news = [False] * len(plays), []
        await announce.deliver(news)
        for answer, is_made in zip(answers, outcomes, strict=True):
            answer.set_result(is_made)
