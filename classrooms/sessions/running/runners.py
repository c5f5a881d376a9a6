"""How a session is run from the dashboard and the projector. Each live mode has a `Runner`."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from django.http import Http404, HttpRequest

from classrooms.models import Session, User
from classrooms.sessions.options import Preparation
from classrooms.sessions.running import commands
from classrooms.sessions.running.actions import lifecycle
from classrooms.sessions.running.second_language import with_second_language
from games.kits.base import Kit
from games.screens.parts import Parts

DASHBOARD_PARTS = (
    "pager",
    "bar",
    "voice",
    "lesson",
    "head",
    "unseated",
    "debrief",
    "tables",
    "roll",
)
PROJECTOR_PARTS = ("invite", "room", "lesson", "voice", "pager")


class Press(NamedTuple):
    """A button: the command that it sends, and its words."""

    command: str
    label: str


class Runner(ABC):
    uses_devices = True

    def __init__(self, session: Session) -> None:
        self.session = session

    @classmethod
    def can_play(cls, kit: Kit) -> bool:
        return True

    @abstractmethod
    def dashboard(self, request: HttpRequest) -> Parts:
        """Any of DASHBOARD_PARTS, and parts inside those."""

    @abstractmethod
    def projector(self, request: HttpRequest) -> Parts:
        """Any of PROJECTOR_PARTS."""

    def after_moves(self, table_ids: Collection[int], frame: str) -> Parts:
        """The dashboard's parts that pupils' moves change. `frame` is the "tables" part on show."""
        return {}

    def run(self, command: str, text: str = "", teacher: User | None = None) -> str:
        """Acts on a button, and may answer with a line for the teacher."""
        return commands.run(self.session, command, text, teacher)

    # What a lesson asks of the game in its `play` step.

    def prepare_start(self) -> Preparation:
        """For a caller that will hold a lock when it calls `start`."""
        return Preparation(self.session)

    def open(self, prepared: Preparation | None = None) -> None:
        """The class comes in."""
        lifecycle.open_lobby(self.session, prepared=prepared)

    @abstractmethod
    def start(self, prepared: Preparation | None = None) -> None:
        """Begin play, or go on with it. Raises NotPossible to say what is missing."""

    def stop(self) -> None:  # noqa: B027 (a mode may have nothing to stop)
        """The lesson leaves play, and may come back to it."""

    def end(self) -> None:
        lifecycle.end(self.session)

    def onward(self) -> Press | None:
        """What Next does before it leaves play, if anything."""
        return None

    def backward(self) -> Press | None:
        return None

    def between_steps(self, request: HttpRequest) -> Parts:
        """The dashboard's parts while the lesson is not at play."""
        return {}

    def invite(self, request: HttpRequest) -> str:
        """What the projector shows beside the steps that come before play."""
        return ""

    def votes(self) -> dict[int, Counter[str]]:
        """The feelings that the class has shown, by situation revision."""
        return {}


# Both are filled in classrooms/receivers.py, as this package may not import those above it.
RUNNERS: dict[str, type[Runner]] = {}  # by mode
WRAPPERS: list[Callable[[Runner], Runner]] = []  # each may put steps of its own round a game


def game_runner(session: Session) -> Runner:
    if session.mode not in RUNNERS:
        raise Http404
    return RUNNERS[session.mode](session)


def runner_of(session: Session) -> Runner:
    runner = game_runner(session)
    for wrap in WRAPPERS:
        runner = wrap(runner)
    return runner


def dashboard_parts(request: HttpRequest, session: Session) -> Parts:
    parts = runner_of(session).dashboard(request)
    return dict.fromkeys(DASHBOARD_PARTS, "") | ({} if _ended_under_pass(session) else parts)


def projector_parts(request: HttpRequest, session: Session) -> Parts:
    parts = with_second_language(session, lambda: runner_of(session).projector(request))
    return dict.fromkeys(PROJECTOR_PARTS, "") | ({} if _ended_under_pass(session) else parts)


def _ended_under_pass(session: Session) -> bool:
    """If it ended while its screen was being drawn, that has full names, which no pass shows."""
    if not session.held_pass:
        return False
    return Session.objects.filter(pk=session.pk, status=Session.Status.ENDED).exists()
