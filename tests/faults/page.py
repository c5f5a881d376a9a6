"""A live page without a browser. It does what live.js does, on a quicker clock."""

import json
import re
import threading
import time
from contextlib import suppress
from html import unescape
from queue import Empty, SimpleQueue

import httpx
from websockets.exceptions import WebSocketException

from tests.sockets import Screen, open_socket

PING_SECONDS = 1
ANSWER_SECONDS = 3
POLL_SECONDS = 0.5
REQUEST_SECONDS = 6
NOT_SENT = "That tap did not get through."
NOTICE = re.compile(r'<div id="notice"[^>]* data-ack="(\d*)">(.*)</div>')
CSRF = "x" * 32


def client(site, cookies=()):
    return httpx.Client(
        base_url=site,
        cookies={**dict(cookies), "csrftoken": CSRF},
        headers={"X-CSRFToken": CSRF},
        timeout=60,
        limits=httpx.Limits(max_keepalive_connections=0),  # the server may close an idle one
        trust_env=False,
        verify=False,  # plain http, and loading certificates is slow
    )


class Page(threading.Thread):
    def __init__(self, site, cookies, path="/play/"):
        super().__init__(daemon=True)
        self.site, self.cookies, self.path = site, cookies, path
        self.http = client(site, cookies)
        self.screen = Screen()
        self.socket = None
        self.is_live = self.is_closed = False
        self.sockets_opened = self.last_number = 0
        self.last_tap = None
        self.taps, self.answers, self.unanswered = SimpleQueue(), SimpleQueue(), None
        self.start()

    def tap(self, form):
        """Returns what the pupil is told, which is nothing when the tap was taken."""
        self.last_number = max(int(form["n"]), self.last_number + 1)
        self.last_tap = form | {"n": self.last_number}
        return self.send_again()

    def send_again(self):
        self.taps.put(self.last_tap)
        return self.answers.get(timeout=120)

    def is_current(self):
        fresh = self.http.get(f"{self.path}screen/")
        return fresh.status_code == 200 and Screen(fresh.text).parts == self.screen.parts

    def run(self):
        while not self.is_closed:
            with (
                suppress(OSError, WebSocketException),
                open_socket(self.site, f"/ws{self.path}", self.cookies) as self.socket,
            ):
                self.sockets_opened += 1
                try:
                    self.follow_socket()
                finally:
                    self.is_live = False
                    self.socket.close_socket()
            if not self.is_closed:
                self.use_plain_http()
        self.http.close()

    def follow_socket(self):
        pinged_at = time.monotonic()
        answer_due = pinged_at + 4 * ANSWER_SECONDS
        while not self.is_closed and (now := time.monotonic()) < (answer_due or now + 1):
            if self.is_live and self.next_tap():
                self.socket.send(json.dumps(self.unanswered))
                answer_due = answer_due or now + ANSWER_SECONDS
            if now - pinged_at > PING_SECONDS:
                self.socket.send("ping")
                pinged_at, answer_due = now, answer_due or now + ANSWER_SECONDS
            with suppress(TimeoutError):
                self.draw(self.socket.recv(timeout=0.03))
                self.is_live, answer_due = True, self.unanswered and answer_due

    def next_tap(self):
        with suppress(Empty):
            self.unanswered = self.taps.get_nowait()
            return True

    def use_plain_http(self):
        quickly = {"headers": {"HX-Request": "true"}, "timeout": REQUEST_SECONDS}
        if self.unanswered or self.next_tap():
            try:
                answer = self.http.post("/play/tap/", data=self.unanswered, **quickly)
                self.draw(answer.raise_for_status().text)
            except httpx.HTTPError:
                self.answer(NOT_SENT)
        with suppress(httpx.HTTPError):
            self.draw(self.http.get(f"{self.path}screen/", **quickly).raise_for_status().text)
        time.sleep(POLL_SECONDS)

    def draw(self, html):
        if notice := NOTICE.fullmatch(html):
            if self.unanswered and notice[1] == str(self.unanswered["n"]):
                self.answer(unescape(notice[2]))
        elif html != "pong":
            screen = Screen()  # a new one, since other threads are reading the old
            screen.parts = self.screen.parts | Screen(html).parts
            self.screen = screen

    def answer(self, text):
        self.unanswered = None
        self.answers.put(text)
