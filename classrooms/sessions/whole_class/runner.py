"""Running a session whose class has the projector, and no devices."""

import re
from collections import Counter

from django.http import HttpRequest
from django.utils import formats
from django.utils.translation import gettext

from classrooms.models import Session, User
from classrooms.sessions.options import Preparation
from classrooms.sessions.running.commands import COMMAND
from classrooms.sessions.running.projector import contexts_of
from classrooms.sessions.running.runners import Press, Runner
from classrooms.sessions.whole_class import actions
from classrooms.sessions.whole_class.games import game_of
from classrooms.sessions.whole_class.register import on_register
from content.lib.errors import NotPossible
from games.jinja import macros
from games.kits.base import Kit
from games.kits.whole_class import Numbers
from games.screens.parts import Parts

TEMPLATE = "classrooms/whole_class/phone.jinja"
MAX_REGISTER = 500
COUNT = re.compile(r"([0-9])=([0-9]{0,3})")  # a place on the screen, and its number if it has one


class WholeClass(Runner):
    uses_devices = False

    @classmethod
    def can_play(cls, kit: Kit) -> bool:
        return kit.whole_class is not None

    def dashboard(self, request: HttpRequest) -> Parts:
        session = self.session
        game = game_of(session) if session.is_open else None
        day = formats.date_format(session.day)
        head = macros(TEMPLATE).head(session, game.phone() if game else "", day)
        is_under_way = game or (session.step and session.is_open)
        bar = "" if is_under_way else macros(TEMPLATE).bar(session)
        return self.between_steps(request) | self._pager() | {"bar": bar, "head": head}

    def between_steps(self, request: HttpRequest) -> Parts:
        session = self.session
        listed = on_register(session).select_related("player", "pupil")
        pupils = sorted(listed, key=lambda each: each.name)
        return {"roll": macros(TEMPLATE).extras(session, pupils)}

    def projector(self, request: HttpRequest) -> Parts:
        if game := self.session.is_open and game_of(self.session):
            return self._pager() | {"room": game.projector()}
        return {"room": macros("play/projector.jinja").closed(self.session.status)}

    def _pager(self) -> Parts:
        """For a game by itself. A lesson draws its own."""
        if self.session.step or self.session.status != Session.Status.PLAYING:
            return {}
        onward = self.onward() or Press("end", gettext("End the session"))
        return {"pager": macros(TEMPLATE).pager(self.backward(), onward)}

    def run(self, command: str, text: str = "", teacher: User | None = None) -> str:
        session = self.session
        verb, *words = command.split() if COMMAND.fullmatch(command) else [""]
        match verb, [int(word) for word in words]:
            case "open" | "start", []:
                self.open()
            case "on", [step]:
                actions.go_on(session, step, _numbers(text))
            case "back", [step]:
                actions.go_back(session, step)
            case "count", [step]:
                actions.count(session, step, _numbers(text))
            case "finish", []:
                actions.finish(session)
            case "withdraw", [card]:
                actions.withdraw(session, card)
            case "register", []:
                ids = re.findall(r"\b[0-9]{1,9}\b", text)[:MAX_REGISTER]
                return actions.take_register(session, list(map(int, ids)))
            case _:
                return super().run(command, text, teacher)
        return ""

    def prepare_start(self) -> Preparation:
        return actions.prepare_start(self.session)

    def open(self, prepared: Preparation | None = None) -> None:
        actions.open_room(self.session, prepared)

    def start(self, prepared: Preparation | None = None) -> None:
        actions.start(self.session, prepared)

    def onward(self) -> Press | None:
        game = game_of(self.session)
        label = game and game.next_label()
        return Press(f"on {game.step}", label) if game and label else None

    def backward(self) -> Press | None:
        game = game_of(self.session)
        return Press(f"back {game.step}", gettext("Back")) if game and game.can_go_back() else None

    def votes(self) -> dict[int, Counter[str]]:
        """With those of any tables that played before the class changed to this."""
        session = self.session
        states = [context.state for context in contexts_of(session)]
        votes = dict(session.kit.shown_votes(states, session.withdrawn_cards))
        if game := game_of(session):
            kept = (each for each in game.rounds() if each.card not in session.withdrawn_cards)
            votes |= {each.revision: each.spread for each in kept}
        return votes


def _numbers(text: str) -> Numbers:
    """Reads "0=12 3=", which sets the first count and empties the fourth."""
    found = [COUNT.fullmatch(word) for word in text.split()]
    if not all(found):
        raise NotPossible(gettext("A count must be a whole number, such as 12."))
    return {int(each[1]): int(each[2]) if each[2] else None for each in found if each}
