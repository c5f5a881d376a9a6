"""Starting each server, with one process, on a new database and a free loopback port."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from pathlib import Path

import httpx
import psutil
import psycopg

from tests.load.clients import FeelroomSeat, Seat, join, join_peer
from tests.servers import ROOT, Served, eventually, free_port, own_environment

PEER = Path(__file__).parent / "otree_peer"
PEER_PAGE = "page_name=Play&page_index=1"


@dataclass
class Running:
    workers: list  # the web processes
    tables: list
    dashboards: list = field(default_factory=list)
    url: str = ""
    sessions: list = field(default_factory=list)  # as tests.load.seed prints them
    spare: list = field(default_factory=list)  # tables, to replace those that finish
    arrivals: list = field(default_factory=list)  # each joins one pupil, and returns her seat
    watching: list = field(default_factory=list)  # the staff screens of the arrivals' classes

    def cpu_of_each(self):
        return [sum(worker.cpu_times()[:2]) for worker in self.workers]

    def cpu(self):
        return sum(self.cpu_of_each())

    def memory(self):
        return sum(worker.memory_info().rss for worker in self.workers)


def new_database(postgres):
    """The environment that selects a new database; SQLite needs none."""
    if postgres is None:
        return {}
    name = f"bench_{uuid.uuid4().hex}"
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return {"DATABASE_URL": f"{postgres.url.rpartition('/')[0]}/{name}"}


def run(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def in_own_group(command, port, **options):
    def listens():
        assert process.poll() is None, f"{command} stopped"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, start_new_session=True, **quiet, **options)
    try:
        eventually(listens, command[0])
        yield psutil.Process(process.pid)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def seed(environment, **pupils_by_stage):
    wanted = [f"{stage}={pupils}" for stage, pupils in pupils_by_stage.items()]
    return run([sys.executable, "-m", "tests.load.seed", *wanted], cwd=ROOT, env=environment)


def twins(pupils, postgres=None):
    """Prints the figures of `tests.load.twins`, which needs no server."""
    with tempfile.TemporaryDirectory() as folder:
        environment = own_environment(Path(folder) / "data", **new_database(postgres))
        sessions = seed(environment, playing=pupils)
        command = [sys.executable, "-m", "tests.load.twins"]
        subprocess.run(
            command, input=sessions, text=True, cwd=ROOT, env=environment, timeout=900, check=True
        )


@contextmanager
def feelroom(pupils, postgres=None, *, stage="playing", others=None, workers=1, **extra):
    """`others` holds more pupils, by the stage of their classes."""
    with tempfile.TemporaryDirectory() as folder:
        data, extra = Path(folder) / "data", extra | new_database(postgres)
        seeded = seed(own_environment(data, **extra), **{stage: pupils}, **others or {})
        with Served(data, "--workers", str(workers), **extra) as server:
            yield _running(server, json.loads(seeded), workers)
            assert "Traceback" not in server.output, server.output


def _running(server, sessions, workers):
    def tables(chosen):
        return [
            [FeelroomSeat(server.url, "/ws/play/", cookie) for cookie in table]
            for session in chosen
            for table in session["tables"]
        ]

    def screens(chosen, page=""):
        return [
            FeelroomSeat(server.url, f"/ws/sessions/{each['id']}/{page}", each["teacher"])
            for each in chosen
        ]

    playing = [each for each in sessions if each["stage"] in ("playing", "reporting")]
    lobbies = [each for each in sessions if each["stage"] == "lobby"]
    in_turn = zip_longest(*([(each["code"], pk) for pk in each["pupils"]] for each in lobbies))
    return Running(
        _web_processes(psutil.Process(server.process.pid), workers),
        tables(playing),
        screens(playing),
        server.url,
        sessions,
        spare=tables(each for each in sessions if each["stage"] == "spare"),
        arrivals=[partial(join, server.url, *each) for turn in in_turn for each in turn if each],
        watching=screens(lobbies) + screens(lobbies, "projector/"),
    )


def _web_processes(parent, count):
    def serving():
        found = [each for each in parent.children() if "spawn_main" in " ".join(each.cmdline())]
        is_idle = all(each.cpu_percent(0.5) < 5 for each in found)  # they have started
        return found if len(found) == count and is_idle else None

    return eventually(serving, "the workers") if count > 1 else [parent]


@contextmanager
def otree(pupils, postgres, venv, arrivals):
    with tempfile.TemporaryDirectory() as folder:
        project, port = shutil.copytree(PEER, Path(folder) / "peer"), free_port()
        (project / "_static").mkdir()
        path = f"{venv / 'bin'}{os.pathsep}{os.environ['PATH']}"
        variables = {"OTREE_PRODUCTION": "1", "PATH": path, **new_database(postgres)}
        options = {"cwd": project, "env": own_environment(folder, **variables)}
        program = str(venv / "bin" / "otree")
        run([program, "resetdb", "--noinput"], **options)
        with (
            in_own_group([program, "prodserver", f"127.0.0.1:{port}"], port, **options) as process,
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=300) as http,
        ):
            wanted = {"session_config_name": "table", "num_participants": pupils + arrivals}
            code = http.post("/api/sessions", json=wanted).json()["code"]
            players = http.post(f"/api/get_session/{code}", json={}).json()["participants"]
            site, seats, links = f"http://127.0.0.1:{port}", [], []
            for player in sorted(players, key=lambda each: each["id_in_session"]):
                query = f"participant_code={player['code']}&session_code={code}&{PEER_PAGE}"
                seats.append(Seat(f"ws://127.0.0.1:{port}/live?{query}"))
                links.append(f"/InitializeParticipant/{player['code']}")
            for link in links[:pupils]:
                http.get(link, follow_redirects=True).raise_for_status()
            later = zip(links[pupils:], seats[pupils:], strict=True)
            yield Running(
                [process],
                [seats[n : n + 5] for n in range(0, pupils, 5)],
                arrivals=[partial(join_peer, site, link, seat) for link, seat in later],
            )


@contextmanager
def relay(pupils, compress=False):
    port = free_port()
    flags = f"--port {port} --lifespan off --no-access-log --ws-per-message-deflate {compress}"
    command = [sys.executable, "-m", "uvicorn", "tests.load.relay:application", *flags.split()]
    with in_own_group(command, port, cwd=ROOT) as process:
        url = f"ws://127.0.0.1:{port}"
        tables = [[Seat(f"{url}/{n}") for _ in range(5)] for n in range(pupils // 5)]
        yield Running([process], tables)
