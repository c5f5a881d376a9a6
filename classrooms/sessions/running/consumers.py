"""The staff's sockets. They only listen: every command is a POST."""

import asyncio
from importlib import import_module
from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest
from django.utils import timezone, translation

from classrooms import passes
from classrooms.languages import language_of
from classrooms.models import Session
from classrooms.sessions.running.runners import dashboard_parts, projector_parts, runner_of
from games.realtime import announce, threads
from games.realtime.announce import user_group
from games.realtime.consumer import LiveConsumer
from games.screens.parts import Parts

MERGE_SECONDS = 0.5


class StaffConsumer(LiveConsumer):
    """Rights are checked, and the session read, on every refresh and so at every heartbeat. What
    pupils do in between, joining and moving, is drawn on the strength of the last check, except
    for a pass, which runs out unannounced."""

    request: HttpRequest
    session: Session

    def __init__(self) -> None:
        super().__init__()
        self.is_stale = self.has_new_players = False
        self.moved: set[int] = set()
        self.needs_drawing = asyncio.Event()

    def authorise(self) -> bool:
        """The same check as the page's."""
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        request = ASGIRequest({**self.scope, "method": "GET", "scheme": scheme}, BytesIO())
        sessions = import_module(settings.SESSION_ENGINE).SessionStore
        request.session = sessions(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        request.user = get_user(request)
        self.request, self.language = request, language_of(request)
        try:
            session_id = self.scope["url_route"]["kwargs"]["session_id"]
            self.session = passes.session_to_run(request, session_id)
        except Http404:
            return False
        return True

    async def admit(self) -> list[str]:
        if not await threads.read(self.authorise):
            return []
        groups = [announce.room_group(self.session.room_id)]
        return [*groups, user_group(user_id)] if (user_id := self.request.user.pk) else groups

    def read(self, is_stale: bool, has_new_players: bool, moved: set[int]) -> Parts | None:
        """None once the visitor has lost the right to this screen."""
        if (is_stale or self.session.held_pass) and not self.authorise():
            return None
        with translation.override(self.language), timezone.override(self.session.school.zone):
            return self.whole_screen() if is_stale or has_new_players else self.after_moves(moved)

    def whole_screen(self) -> Parts:
        raise NotImplementedError

    def after_moves(self, table_ids: set[int]) -> Parts:
        return {}

    async def refresh(self, message: dict[str, Any] | None = None) -> None:
        self.is_stale = True
        self.needs_drawing.set()

    async def on_heartbeat(self) -> None:
        await self.refresh()  # going offline is announced by nobody

    async def players_changed(self, message: dict[str, Any]) -> None:
        self.has_new_players = True
        self.needs_drawing.set()

    async def table_moved(self, message: dict[str, Any]) -> None:
        """Only the dashboard follows single moves."""

    async def connect(self) -> None:
        await super().connect()
        if self.groups:
            self.start(self.redraw_loop())

    async def redraw_loop(self) -> None:
        """Draw at once, then merge whatever else arrives in a burst."""
        while await self.needs_drawing.wait():
            self.needs_drawing.clear()
            news = self.is_stale, self.has_new_players, self.moved
            self.is_stale, self.has_new_players, self.moved = False, False, set()
            if (parts := await threads.read(self.read, *news)) is None:
                await self.close()
                return
            await self.show(parts)
            await asyncio.sleep(MERGE_SECONDS)


class ProjectorConsumer(StaffConsumer):
    kind = "projector"

    def whole_screen(self) -> Parts:
        return projector_parts(self.request, self.session)


class DashboardConsumer(StaffConsumer):
    kind = "dashboard"
    frame = ""

    def whole_screen(self) -> Parts:
        parts = dashboard_parts(self.request, self.session)
        self.frame = parts["tables"]
        return parts

    def after_moves(self, table_ids: set[int]) -> Parts:
        return runner_of(self.session).after_moves(table_ids, self.frame)

    async def table_moved(self, message: dict[str, Any]) -> None:
        self.moved.add(message["table"])
        self.needs_drawing.set()
