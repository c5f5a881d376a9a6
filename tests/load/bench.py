"""`make bench`: Feelroom beside oTree and a bare relay, on loopback."""

import argparse
import json
import random
import resource
import statistics
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import uvloop

from tests.load import contenders, lessons, scenarios, staff_pages, stalls
from tests.load.contenders import feelroom
from tests.services import Postgres, Redis

PUPILS, DISTRICT, STORM = 300, 3000, 1000
SPARE = 2400  # pupils whose tables replace finished ones: enough for 1,500 moves a second
ARRIVALS = scenarios.WARM_JOINS + scenarios.JOINS
PARTS = ("peer", "workers", "growth", "memory", "stalls", "pages", "joins", "storms", "parts")
STALL_KEYS = ("stall_ratio", "failed_taps")
DATABASES = ("SQLite", "PostgreSQL")


class Results:
    def __init__(self):
        self.runs = defaultdict(list)

    def measure(self, name, contender, scenario):
        with contender as server:
            self.add(name, uvloop.run(scenario(server)))

    def add(self, name, figures):
        self.runs[name].append(figures)
        show(name, figures)

    def median(self, name, key):
        return statistics.median(run[key] for run in self.runs[name])

    def ratios(self, top, bottom, key):
        """For each database, if both were measured."""
        return [
            round(
                self.median(f"{top}, {database}", key) / self.median(f"{bottom}, {database}", key),
                2,
            )
            for database in DATABASES
            if f"{top}, {database}" in self.runs
        ]

    def values(self, name, key):
        names = (f"{name}, {database}" for database in DATABASES)
        return [round(self.median(each, key), 2) for each in names if each in self.runs]


def show(name, figures):
    print(
        f"{name:42}", "  ".join(f"{key}={value:.4g}" for key, value in figures.items()), flush=True
    )


@dataclass
class Bench:
    """Each of its methods is a part, which `--only` can name."""

    results: Results
    runs: int
    peer_environment: Path
    postgres: Postgres
    redis: Redis

    def databases(self, runs=1):
        return list(zip(DATABASES, (None, self.postgres), strict=True)) * runs

    def peer(self):
        for name, database in self.databases(self.runs):
            ours = feelroom(PUPILS, database, others={"lobby": PUPILS, "spare": SPARE})
            theirs = contenders.otree(PUPILS, database, self.peer_environment, ARRIVALS)
            self.results.measure(f"Feelroom, {name}", ours, scenarios.head_to_head)
            self.results.measure(f"oTree, {name}", theirs, scenarios.head_to_head)

    def workers(self):
        for count in (1, 2):
            options = {"others": {"spare": SPARE}, "workers": count, "REDIS_URL": self.redis.url}
            site = feelroom(PUPILS, self.postgres, **options)
            self.results.measure(f"{count} on PostgreSQL and Redis", site, scenarios.head_to_head)

    def growth(self):
        for (name, database), pupils in product(self.databases(self.runs), (PUPILS, DISTRICT)):
            site = feelroom(pupils, database)
            self.results.measure(f"{pupils} pupils, {name}", site, scenarios.at_lesson_pace)

    def memory(self):
        for name, database in self.databases():
            site = feelroom(150, database, stage="idle")
            self.results.measure(f"Lessons, {name}", site, lessons.memory_over_lessons)

    def stalls(self):
        for name, database in self.databases():
            found = stalls.measure(database)
            for action, figures in found["actions"].items():
                self.results.add(f"During {action}, {name}", figures)
            self.results.add(f"Stalls, {name}", {key: found[key] for key in STALL_KEYS})

    def pages(self):
        for name, database in self.databases():
            staff_pages.show(found := staff_pages.measure(database))
            self.results.add(f"Staff pages, {name}", {"slowest_ms": found["slowest_ms"]})

    def joins(self):
        for _ in range(self.runs):
            site = feelroom(STORM, stage="lobby")
            self.results.measure("1000 joining, SQLite", site, scenarios.join_storm)

    def storms(self):
        measure = self.results.measure
        measure("1000 reconnecting, SQLite", feelroom(STORM), scenarios.reconnect_storm)
        reporting = feelroom(PUPILS, stage="reporting")
        measure("Playing during reports, SQLite", reporting, scenarios.during_reports)
        measure("A class on polling, SQLite", feelroom(30), scenarios.polling_class)
        measure("One pupil's traffic", feelroom(5), scenarios.traffic)

    def parts(self):
        contenders.twins(60)
        contenders.twins(30, self.postgres)
        for _, compress in product(range(self.runs), (False, True)):
            name = f"Bare relay, compression {'on' if compress else 'off'}"
            self.results.measure(name, contenders.relay(PUPILS, compress), scenarios.socket_memory)


def headline(results):
    """For each key: which is the worse of two figures, and the figure on each database."""
    versus = partial(results.ratios, "Feelroom", "oTree")
    return {
        "sustained_vs_otree": (min, versus("sustained_per_s")),
        "cpu_vs_otree": (max, versus("cpu_ms")),
        "join_cpu_vs_otree": (max, versus("join_cpu_ms")),
        "p95_vs_otree": (max, versus("p95_ms")),
        "throughput_vs_otree": (min, versus("burst_per_s")),
        "memory_vs_otree": (max, versus("socket_kb")),
        "cpu_growth": (max, results.ratios(f"{DISTRICT} pupils", f"{PUPILS} pupils", "cpu_ms")),
        "stall_ratio": (max, results.values("Stalls", "stall_ratio")),
        "failed_taps": (max, results.values("Stalls", "failed_taps")),
        "memory_growth": (max, results.values("Lessons", "growth")),
        "slowest_page_ms": (max, results.values("Staff pages", "slowest_ms")),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--otree", type=Path, default=".venv/otree", help="oTree's environment")
    parser.add_argument("--runs", type=int, default=1, help="of each repeated measurement")
    parser.add_argument("--only", choices=PARTS, action="append")
    options, results = parser.parse_args(), Results()
    random.seed(0)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10240), most_files))
    with Postgres(is_realistic=True) as postgres, Redis() as redis:
        bench = Bench(results, options.runs, options.otree.absolute(), postgres, redis)
        for part in options.only or PARTS:
            getattr(bench, part)()

    print("\nMedians")
    for name, runs in results.runs.items():
        show(name, {key: results.median(name, key) for key in runs[0]})
    ratios = headline(results)
    print("\nOn SQLite and on PostgreSQL")
    for name, (_, values) in ratios.items():
        print(f"{name:42}", *values)
    print(
        json.dumps({name: worse(values, default=None) for name, (worse, values) in ratios.items()})
    )


if __name__ == "__main__":
    main()
