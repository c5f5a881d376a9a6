"""The staff's sockets. They only listen: every command is a POST."""

import asyncio
from importlib import import_module
from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest
from django.utils import translation

from classrooms import access
from classrooms.languages import language_of
from classrooms.models import Session
from classrooms.sessions.dashboard import dashboard_parts, moved_parts
from classrooms.sessions.projector import projector_parts
from games.live import announce, threads
from games.live.consumer import LiveConsumer
from games.live.parts import Parts

MERGE_SECONDS = 0.5


def user_group(user_id: int) -> str:
    """Refreshing it makes all of a user's sockets check their rights again."""
    return f"user.{user_id}"


class StaffConsumer(LiveConsumer):
    def __init__(self) -> None:
        super().__init__()
        self.is_stale = False
        self.moved: set[int] = set()
        self.needs_drawing = asyncio.Event()

    def authorise(self) -> tuple[HttpRequest, Session] | None:
        """The same check as the page's, made again for every whole screen."""
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        request = ASGIRequest({**self.scope, "method": "GET", "scheme": scheme}, BytesIO())
        sessions = import_module(settings.SESSION_ENGINE).SessionStore
        request.session = sessions(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        request.user = get_user(request)
        self.language = language_of(request)
        try:
            session_id = self.scope["url_route"]["kwargs"]["session_id"]
            return request, access.moderated_session(request, session_id)
        except Http404:
            return None

    async def admit(self) -> list[str]:
        if allowed := await threads.read(self.authorise):
            request, session = allowed
            return [announce.room_group(session.room_id), user_group(access.staff(request).pk)]
        return []

    def read_whole(self) -> Parts | None:
        allowed = self.authorise()
        with translation.override(self.language):
            return self.whole_screen(*allowed) if allowed else None

    def whole_screen(self, request: HttpRequest, session: Session) -> Parts:
        raise NotImplementedError

    def read_moved(self, table_ids: set[int]) -> Parts:
        return {}

    async def refresh(self, message: dict[str, Any] | None = None) -> None:
        self.is_stale = True
        self.needs_drawing.set()

    async def on_heartbeat(self) -> None:
        await self.refresh()  # going offline is announced by nobody

    async def table_moved(self, message: dict[str, Any]) -> None:
        """Only the dashboard follows single moves."""

    async def connect(self) -> None:
        await super().connect()
        if self.groups:
            self.start(self.keep_drawing())

    async def keep_drawing(self) -> None:
        """Draw at once, then merge whatever else arrives in a burst."""
        while await self.needs_drawing.wait():
            self.needs_drawing.clear()
            whole, moved, self.is_stale, self.moved = self.is_stale, self.moved, False, set()
            read = threads.read(self.read_whole) if whole else threads.read(self.read_moved, moved)
            if (parts := await read) is None:
                await self.close()
                return
            await self.show(parts)
            await asyncio.sleep(MERGE_SECONDS)


class ProjectorConsumer(StaffConsumer):
    kind = "projector"

    def whole_screen(self, request: HttpRequest, session: Session) -> Parts:
        return projector_parts(request, session)


class DashboardConsumer(StaffConsumer):
    kind = "dashboard"
    frame = ""

    def whole_screen(self, request: HttpRequest, session: Session) -> Parts:
        parts = dashboard_parts(request, session)
        self.frame = parts["tables"]
        return parts

    def read_moved(self, table_ids: set[int]) -> Parts:
        with translation.override(self.language):
            return moved_parts(table_ids, self.frame)

    async def table_moved(self, message: dict[str, Any]) -> None:
        self.moved.add(message["table"])
        self.needs_drawing.set()
