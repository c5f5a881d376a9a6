"""Static files, served in front of Django, so that a class loading them costs no middleware."""

from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder
from django.core.files.storage import FileSystemStorage
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

STYLESHEET = "css/feelroom.css"
# Files that are served as one, since each request costs a pupil's join as much as a query does.
JOINED = {
    STYLESHEET: "css/*.css",
    "js/every_page.js": "js/page.js js/presses.js",
    "js/live_screen.js": "js/swaps.js js/live.js",
    "js/pupil.js": "js/play.js js/drafts.js js/speech.js js/talk.js",
}


class Finder(AppDirectoriesFinder):
    """Finds the apps' files, and makes those of JOINED from theirs in config/static."""

    def find_in_app(self, app: str, path: str) -> str | None:
        if Path(path).as_posix() in JOINED:
            return self._joined.path(path) if app == "config" else None
        return super().find_in_app(app, path)

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, Any]]:
        yield from ((path, self._joined) for path in JOINED)
        parts = " ".join(JOINED.values()).split()
        for path, storage in super().list(ignore_patterns):
            if storage is not self.storages["config"] or not any(map(Path(path).match, parts)):
                yield path, storage

    @cached_property
    def _joined(self) -> FileSystemStorage:
        self._folder = TemporaryDirectory(prefix="feelroom-static-")  # removed at exit
        source = settings.PACKAGE_DIR / "static"
        for path, patterns in JOINED.items():
            parts = [part for each in patterns.split() for part in sorted(source.glob(each))]
            joined = Path(self._folder.name, path)
            joined.parent.mkdir(exist_ok=True)
            joined.write_bytes(b"\n".join(part.read_bytes() for part in parts))
        return FileSystemStorage(self._folder.name)


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Files are collected before any page is served, so an address never changes.
        self.url: Any = cache(super().url)


class StaticFiles(ServeStaticASGI):  # type: ignore[misc]
    """The stock server starts a thread for each file, and hops to it four times. Ours are all
    small, so reading one holds up the event loop for less time than that does."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if (file := self.files.get(scope["path"])) is None:
            await self.application(scope, receive, send)
            return
        asked = {_wsgi_name(name): value.decode("latin-1") for name, value in scope["headers"]}
        response, body = file.get_response(scope["method"], asked), b""
        if response.file:
            with response.file:
                body = response.file.read()
        headers = [(name.encode(), value.encode()) for name, value in response.headers if value]
        await send({"type": "http.response.start", "status": response.status, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def _wsgi_name(header: bytes) -> str:
    return "HTTP_" + header.decode("latin-1").upper().replace("-", "_")
