"""The staff's sockets. They only listen: every command is a POST."""

import asyncio
import random
from dataclasses import dataclass, field
from importlib import import_module
from io import BytesIO
from time import monotonic
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest
from django.utils import timezone

from classrooms import passes
from classrooms.languages import language_of
from classrooms.models import Session
from classrooms.sessions.running.outlines import Outline, outline
from classrooms.sessions.running.runners import (
    dashboard_parts,
    game_runner,
    projector_parts,
    runner_of,
)
from content.lib.languages import speaking
from games.realtime import announce, threads
from games.realtime.announce import user_group
from games.realtime.consumer import LiveConsumer
from games.screens.parts import Parts

MERGE_SECONDS = 0.5
MAX_AGE_SECONDS = 30


@dataclass
class News:
    """What a screen has heard since it was last drawn."""

    is_stale: bool = False
    has_new_players: bool = False
    had_heartbeat: bool = False
    moves: list[int] = field(default_factory=list)  # the id of each one's table


class StaffConsumer(LiveConsumer):
    """Rights are checked, and the session read, on every refresh. What pupils do in between,
    joining and moving, is drawn on the strength of the last check, except for a pass, which runs
    out unannounced. A heartbeat refreshes a screen that is old, or has missed something."""

    request: HttpRequest
    session: Session
    drawn_from: Outline

    def __init__(self) -> None:
        super().__init__()
        self.news = News()
        self.needs_drawing = asyncio.Event()
        # Screens that reconnect together must not go on refreshing together.
        self.old_at = monotonic() + random.uniform(0, MAX_AGE_SECONDS)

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

    def read(self, news: News) -> Parts | None:
        """None once the visitor has lost the right to this screen."""
        is_stale = news.is_stale or self.has_missed_something(news)
        if (is_stale or self.session.held_pass) and not self.authorise():
            return None
        if not (is_stale or news.has_new_players or news.moves):
            return {}
        with speaking(self.language), timezone.override(self.session.school.zone):
            if not (is_stale or news.has_new_players):
                return self.after_moves(set(news.moves))
            self.drawn_from = self.outline()
            return self.whole_screen()

    def has_missed_something(self, news: News) -> bool:
        """Nobody announces that a device has gone offline, and any announcement may be lost."""
        self.drawn_from = self.drawn_from.after(len(news.moves))
        if not news.had_heartbeat:
            return False
        return not game_runner(self.session).uses_devices or self.outline() != self.drawn_from

    def outline(self) -> Outline:
        return outline(self.session, self.request.session.session_key)

    def whole_screen(self) -> Parts:
        raise NotImplementedError

    def after_moves(self, table_ids: set[int]) -> Parts:
        return {}

    async def refresh(self, message: dict[str, Any] | None = None) -> None:
        self.news.is_stale = True
        self.needs_drawing.set()

    async def on_heartbeat(self) -> None:
        if monotonic() >= self.old_at:
            self.old_at = monotonic() + MAX_AGE_SECONDS
            self.news.is_stale = True
        self.news.had_heartbeat = True
        self.needs_drawing.set()

    async def players_changed(self, message: dict[str, Any]) -> None:
        self.news.has_new_players = True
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
            news, self.news = self.news, News()
            if (parts := await threads.read(self.read, news)) is None:
                await self.close()
                return
            await self.show(parts)
            await asyncio.sleep(MERGE_SECONDS)
            if not (self.news.is_stale or self.news.has_new_players):  # nobody waits to see a move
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
        self.news.moves.append(message["table"])
        self.needs_drawing.set()
