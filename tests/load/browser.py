"""A pupil's browser, with an empty cache.

httpx takes more CPU to ask for a page than the server does to make it, so in a storm it would be
what was measured.
"""

import asyncio
import gzip
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

CONNECTIONS = 6  # to one host, as in Chrome and Safari
FIRST_FONT = re.compile(r'@font-face[^}]*url\("([^"]+)"')  # the others are for other scripts


class Answer(NamedTuple):
    path: str  # after any redirects
    text: str


class Browser:
    def __init__(self, site, cookies=None, cached=None):
        self.site, self.cookies = urlsplit(site), dict(cookies or {})
        self.idle, self.slots = [], asyncio.Semaphore(CONNECTIONS)
        self.cached = set() if cached is None else cached
        self.bytes = 0  # of bodies, as they were sent

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def visit(self, path, form=None):
        """A page, and the files that it needs."""
        page = await self.fetch(path, form)
        await self.fetch_files(page.text)
        return page

    async def fetch_files(self, html):
        paths = set(re.findall(r'"(/static/[^"]+)"', html)) - self.cached
        self.cached |= paths
        for file in await asyncio.gather(*map(self.fetch, paths)):
            if font := FIRST_FONT.search(file.text if file.path.endswith(".css") else ""):
                await self.fetch(urljoin(file.path, font[1]))

    async def fetch(self, path, form=None):
        async with self.slots:
            status, headers, body = await self._ask(self._request(path, form))
        self.bytes += len(body)
        self.cookies.update(re.findall(r"(?im)^set-cookie: (\w+)=([^;]*)", headers))
        if status in (302, 307):
            onward = urlsplit(_header(headers, "location"))
            return await self.fetch(onward._replace(scheme="", netloc="").geturl())
        if _header(headers, "content-encoding") == "gzip":
            body = gzip.decompress(body)
        assert status == 200, f"{path} answered {status}: {body[:500]!r}"
        return Answer(path, body.decode(errors="replace"))

    def _request(self, path, form):
        body = urlencode(form or {})
        lines = [
            f"{'POST' if form else 'GET'} {path} HTTP/1.1",
            f"Host: {self.site.netloc}",
            "Accept-Encoding: gzip",
            "Accept-Language: en-GB,en;q=0.9",
            f"Cookie: {self.cookie_header}",
        ]
        if form:
            lines += [
                f"Origin: {self.site.geturl()}",
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {len(body)}",
            ]
        return "\r\n".join([*lines, "", body]).encode()

    async def _ask(self, request):
        if self.idle:
            with suppress(ConnectionError, asyncio.IncompleteReadError):  # closed while it was idle
                return await self._exchange(request, *self.idle.pop())
        opened = await asyncio.open_connection(self.site.hostname, self.site.port)
        return await self._exchange(request, *opened)

    async def _exchange(self, request, reader, writer):
        writer.write(request)
        async with asyncio.timeout(60):
            headers = (await reader.readuntil(b"\r\n\r\n")).decode()
            if length := _header(headers, "content-length"):
                body = await reader.readexactly(int(length))
            else:  # oTree's redirects: chunked, and empty
                body = (await reader.readuntil(b"0\r\n\r\n"))[:-5]
        self.idle.append((reader, writer))
        return int(headers.split()[1]), headers, body

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for _, writer in self.idle:
            writer.close()


def _header(headers, name):
    found = re.search(rf"(?im)^{name}: (.*)\r", headers)
    return found and found[1]
