"""Does a staff action hold up a lesson? `python -m tests.load.stalls [--postgres] [ACTION …]`

One school's pupils play at a steady pace while `tests.load.staff` works on another, very large one.
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from tests import services
from tests.load.clients import FeelroomSeat, move, open_all
from tests.load.contenders import new_database, run, seed
from tests.servers import ROOT, Served, own_environment

PUPILS, EVERY = 510, 2  # about 50 moves a second, which their games keep up for four minutes
STAFF = [sys.executable, "-m", "tests.load.staff"]


def measure(postgres=None, *, actions=(), pupils=PUPILS):
    """`stall_ratio` is a move's p99 during the worst action, over its p99 with none."""
    with tempfile.TemporaryDirectory() as folder:
        data, extra = Path(folder) / "data", new_database(postgres)
        environment = own_environment(data, **extra)
        sessions = json.loads(seed(environment, playing=pupils))
        run([*STAFF, "seed"], cwd=ROOT, env=environment)
        with Served(data, **extra) as server:
            tables = [
                [FeelroomSeat(server.url, "/ws/play/", cookie) for cookie in table]
                for session in sessions
                for table in session["tables"]
            ]
            dashboards = [
                FeelroomSeat(server.url, f"/ws/sessions/{each['id']}/", each["teacher"])
                for each in sessions
            ]

            def work():
                return json.loads(run([*STAFF, server.url, *actions], cwd=ROOT, env=environment))

            spans, moves = asyncio.run(_play_during(work, tables, dashboards))
            assert "Traceback" not in server.output, server.output
    figures = {name: _figures(each, moves) for name, each in spans.items()}
    worst = max(figures.keys() - {"none"}, key=lambda name: figures[name]["p99_ms"])
    return {
        "stall_ratio": figures[worst]["p99_ms"] / figures["none"]["p99_ms"],
        "worst": worst,
        "failed_taps": sum(has_failed for *_times, has_failed in moves),
        "actions": figures,
    }


async def _play_during(work, tables, dashboards):
    """Returns what `work` does, and for each move when it began, its seconds and if it failed."""
    seats, moves = [seat for table in tables for seat in table] + dashboards, []
    await open_all(seats)
    for table in tables:  # they start in step, and a lesson's are spread over the phases
        for _ in range(random.randrange(6)):
            await move(table)
    working = asyncio.create_task(asyncio.to_thread(work))

    async def one_table(table):
        await asyncio.sleep(random.uniform(0, EVERY))
        while not working.done():
            began = time.monotonic()
            try:
                if (seconds := await move(table)) is None:
                    return
            except (TimeoutError, ConnectionClosed):  # a refused tap is never heard of either
                moves.append((began, time.monotonic() - began, True))
                return
            moves.append((began, seconds, False))
            await asyncio.sleep(began + EVERY * random.uniform(0.9, 1.1) - time.monotonic())

    await asyncio.gather(*map(one_table, tables))
    await asyncio.gather(*(seat.close() for seat in seats), return_exceptions=True)
    return await working, moves


def _figures(spans, moves):
    """A move counts if it began while the action was under way."""
    during = [each for each in moves if any(start <= each[0] <= end for start, end in spans)]
    assert len(during) > 1, "Nobody was playing"
    latencies = [1000 * seconds for _began, seconds, _has_failed in during]
    return {
        "seconds": statistics.median(end - start for start, end in spans),
        "times": len(spans),
        "moves": len(during),
        "p50_ms": statistics.median(latencies),
        "p99_ms": statistics.quantiles(latencies, n=100, method="inclusive")[-1],
        "max_ms": max(latencies),
        "failed_taps": sum(has_failed for *_times, has_failed in during),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("actions", nargs="*", help="names from tests/load/staff.py; default: all")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--pupils", type=int, default=PUPILS)
    options = parser.parse_args()
    with services.Postgres(is_realistic=True) if options.postgres else nullcontext() as postgres:
        result = measure(postgres, actions=options.actions, pupils=options.pupils)
    for name, figures in result.pop("actions").items():
        print(f"{name:14}", *(f"{key} {round(value, 1)}" for key, value in figures.items()))
    print(json.dumps(result))


if __name__ == "__main__":
    main()
