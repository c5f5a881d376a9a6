"""A pupil or a teacher without a browser: a real socket, and the screen that it has been sent."""

import json
import re
from html import unescape

from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

PART = re.compile(r'<div id="([\w-]+)" hx-swap-oob="innerHTML"[^>]*>')


def open_socket(site, path, cookies, origin=None, max_queue=None, sock=None):
    header = "; ".join(
        f"{name}={getattr(value, 'value', value)}" for name, value in cookies.items()
    )
    return connect(
        site.replace("http", "ws", 1) + path,
        origin=origin or site,
        additional_headers={"Cookie": header},
        proxy=None,
        open_timeout=60,
        max_queue=max_queue,
        sock=sock,
    )


class Screen:
    """The parts on show, as a browser would have them."""

    def __init__(self, html=""):
        self.parts = {}
        self.draw(html)

    def draw(self, html):
        pieces = PART.split(html)[1:]
        for name, inner in zip(pieces[::2], pieces[1::2], strict=True):
            self.parts[name] = inner.removesuffix("</div>")

    @property
    def html(self):
        return "".join(self.parts.values())

    def text(self, part=None):
        html = self.parts.get(part, "") if part else self.html
        return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())

    def buttons(self, verb="", name="tap"):
        values = re.findall(rf'name="{name}" value="([^"]+)"', self.html)
        return [value for value in values if value.startswith(verb)]

    def picks(self):
        return re.findall(r'name="pick" value="([^"]+)"', self.html)

    def form(self, **more):
        """What the page would send, with `tap=` or `aside=` and anything else to add."""
        return dict(re.findall(r'name="(\w+)" value="(\d*)"', self.parts["turn"])) | more


class Listener(Screen):
    def __init__(self, site, path, cookies):
        super().__init__()
        self.socket = open_socket(site, path, cookies).__enter__()
        self.received = []
        self.until(lambda: self.parts)

    def hear(self):
        message = self.socket.recv(timeout=60)
        self.received.append(message)
        self.draw(message)
        return message

    def until(self, check):
        while not check():
            self.hear()

    def until_text(self, text):
        self.until(lambda: text in self.text())

    def send(self, data):
        """Returns the answer, which is empty when the tap was taken."""
        self.socket.send(data if isinstance(data, str | bytes) else json.dumps(data))
        while 'id="notice"' not in self.hear():
            pass
        return self.text("notice")

    def close(self):
        self.socket.close()


def pupil_socket(site, token):
    return Listener(site, "/ws/play/", {settings.DEVICE_COOKIE_NAME: token})


def staff_socket(site, user, session, page=""):
    client = Client()
    client.force_login(user)
    return Listener(site, f"/ws/sessions/{session.pk}/{page}", client.cookies)
