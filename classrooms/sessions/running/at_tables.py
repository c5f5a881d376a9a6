"""Running a session whose pupils play at tables, on devices."""

from collections import Counter
from collections.abc import Collection

from django.http import HttpRequest
from django.utils.translation import gettext

from classrooms.sessions.options import Preparation
from classrooms.sessions.running import dashboard, projector
from classrooms.sessions.running.actions import lifecycle
from classrooms.sessions.running.runners import Press, Runner
from games.screens.parts import Parts


class AtTables(Runner):
    def dashboard(self, request: HttpRequest) -> Parts:
        return dashboard.parts(request, self.session)

    def projector(self, request: HttpRequest) -> Parts:
        return projector.parts(request, self.session)

    def after_moves(self, table_ids: Collection[int], frame: str) -> Parts:
        return dashboard.moved_parts(table_ids, frame) if frame else {}

    def prepare_start(self) -> Preparation:
        return lifecycle.prepare_start(self.session)

    def start(self, prepared: Preparation | None = None) -> None:
        if self.session.has_started:
            lifecycle.pause_all(self.session, paused=False)
        else:
            lifecycle.start(self.session, prepared=prepared)

    def stop(self) -> None:
        """Unfinished games wait, in case she comes back, and are scored when the session ends."""
        lifecycle.pause_all(self.session, paused=True)

    def onward(self) -> Press | None:
        playing = self.session.room.tables.filter(over=False, paused=False)
        if playing.exists() and not self.session.is_last_round_called:
            return Press("finish", gettext("Last round"))
        return None

    def between_steps(self, request: HttpRequest) -> Parts:
        parts = self.dashboard(request)
        return {name: parts[name] for name in ("head", "roll")}

    def invite(self, request: HttpRequest) -> str:
        return projector.invite_beside(request, self.session)

    def votes(self) -> dict[int, Counter[str]]:
        states = [context.state for context in projector.contexts_of(self.session)]
        return self.session.kit.shown_votes(states, self.session.withdrawn_cards)
