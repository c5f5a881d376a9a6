"""Every staff page in a school of ten times the usual size: `python -m tests.load.staff_pages`.

With `--postgres` it starts a PostgreSQL of its own. The benchmark calls `measure`.
"""

import json
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

from tests.load.contenders import new_database, run
from tests.servers import ROOT, own_environment
from tests.services import Postgres


def measure(postgres=None):
    """On a new database, in a process of its own. Times are by the clock.

    Returns `pages` and `files`, each {name: {first_ms, median_ms, cpu_ms, kb}}; `slowest_page` and
    `slowest_ms`, of any first or median opening; and `snapshot_kb`, {small, large}.
    """
    with tempfile.TemporaryDirectory() as folder:
        environment = own_environment(
            Path(folder) / "data",
            DJANGO_SETTINGS_MODULE="config.settings",
            **new_database(postgres),
        )
        script = "import django; django.setup(); from tests.load.crawl import main; main()"
        printed = run([sys.executable, "-c", script], cwd=ROOT, env=environment)
    figures = json.loads(printed.splitlines()[-1])
    slowest_ms, slowest_page = max(
        (max(page["first_ms"], page["median_ms"]), name) for name, page in figures["pages"].items()
    )
    return figures | {"slowest_page": slowest_page, "slowest_ms": slowest_ms}


def show(figures):
    for kind in "pages", "files":
        print(f"{kind.title():42}{'first ms':>10}{'median ms':>10}{'CPU ms':>10}{'KB':>10}")
        for name, page in sorted(figures[kind].items(), key=lambda item: -item[1]["first_ms"]):
            print(f"{name:42}" + "".join(f"{value:10.0f}" for value in page.values()))
    print("Slowest page: {slowest_page}, {slowest_ms:.0f} ms".format_map(figures))
    sizes = "Snapshot: {small:.1f} KB with the built-in cards, {large:.1f} KB with 5,000 more"
    print(sizes.format_map(figures["snapshot_kb"]), flush=True)


if __name__ == "__main__":
    with Postgres(is_realistic=True) if "--postgres" in sys.argv else nullcontext() as server:
        show(measure(server))
