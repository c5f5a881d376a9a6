"""Real servers for tests, always on a free loopback port."""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent
FEELROOM = [sys.executable, str(ROOT / "manage.py")]

_reserved = []


def free_port():
    """Linux lets a server listen on a port that we keep bound, but hands it to nobody else."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        _reserved.append(holder)
    else:
        holder.close()
    return port


def eventually(check, what="the condition", seconds=60):
    """Wait for something that another thread or process does. The limit only prevents a hang."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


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
            # Plain http, and loading certificates for each try would slow the start.
            answer = httpx.get(f"{self.url}/healthz", trust_env=False, verify=False, timeout=60)
        except httpx.TransportError:
            return False
        return answer.status_code == 200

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
