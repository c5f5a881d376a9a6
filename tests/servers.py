"""Real servers for tests, always on a free loopback port."""

import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import uvicorn
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.utils.module_loading import import_string

ROOT = Path(__file__).parent.parent
FEELROOM = [sys.executable, str(ROOT / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, what="the condition", seconds=60):
    """Wait for something that another thread or process does. The limit only prevents a hang."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


@contextmanager
def serve_in_thread():
    from config.server import UVICORN_OPTIONS  # needs Django set up, which the benchmark has not

    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Static files come straight from the apps' folders, with no collectstatic.
    application = ASGIStaticFilesHandler(import_string("config.asgi.application"))
    config = uvicorn.Config(application, loop="asyncio", **UVICORN_OPTIONS)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    eventually(lambda: server.started, "the server")
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.should_exit = True
    thread.join(10)


def own_environment(data_dir, **extra):
    """For a `feelroom` process with data of its own, whatever the suite itself runs on."""
    inherited = ("DJANGO_", "FEELROOM_", "DATABASE_URL", "REDIS_URL")
    environment = {key: value for key, value in os.environ.items() if not key.startswith(inherited)}
    return environment | {"FEELROOM_DATA_DIR": str(data_dir), **extra}


def feelroom(*args, data_dir, **extra):
    """Run a command to its end."""
    return subprocess.run(
        [*FEELROOM, *map(str, args)],
        env=own_environment(data_dir, **extra),
        capture_output=True,
        text=True,
        timeout=300,
    )


class Served:
    """`feelroom serve` as a process of its own. Use it in a `with`, so that it always stops."""

    def __init__(self, data_dir, *flags, command=FEELROOM, verb="serve", **extra):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, verb, "--port", str(self.port), *flags]
        self.environment = own_environment(data_dir, **extra)
        Path(data_dir).mkdir(exist_ok=True)
        self.log = Path(data_dir).parent / f"serve-{self.port}.log"

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, cwd=self.log.parent, stdout=log, stderr=log
            )

    def start(self):
        self.launch()
        eventually(self.is_up, "feelroom serve", seconds=180)
        return self

    def is_up(self):
        assert self.process.poll() is None, self.output
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    @property
    def output(self):
        return self.log.read_text()

    @property
    def first_account_url(self):
        return self.url + re.search(r"/welcome/\S+", self.output)[0]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.kill()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *exception):
        self.stop()
