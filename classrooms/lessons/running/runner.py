"""Puts a lesson's steps round the game that its session plays, in whichever mode."""

from collections.abc import Collection

from django.http import HttpRequest

from classrooms.lessons.running import screens
from classrooms.lessons.running.actions import steps, voice
from classrooms.lessons.running.steps import Place
from classrooms.models import User
from classrooms.sessions.options import Preparation
from classrooms.sessions.running.runners import Runner
from content.models import LessonRevision, StepKind
from games.screens.parts import Parts

# "step 3" is the talk step, and "step 3 1" its spread.
STEP_COMMANDS = {
    f"step {number}{page}": (kind, bool(page))
    for number, kind in enumerate(StepKind)
    for page in ("", " 1")
}


def with_lesson(game: Runner) -> Runner:
    revision = game.session.lesson_revision
    return LessonRunner(game, revision) if revision else game


class LessonRunner(Runner):
    def __init__(self, game: Runner, revision: LessonRevision) -> None:
        super().__init__(game.session)
        self.game, self.revision = game, revision

    def dashboard(self, request: HttpRequest) -> Parts:
        return screens.dashboard(request, Place(self.game, self.revision))

    def projector(self, request: HttpRequest) -> Parts:
        return screens.projector(request, Place(self.game, self.revision))

    def after_moves(self, table_ids: Collection[int], frame: str) -> Parts:
        return self.game.after_moves(table_ids, frame)

    def start(self, prepared: Preparation | None = None) -> None:
        steps.go_to(self.session, StepKind.PLAY)

    def run(self, command: str, text: str = "", teacher: User | None = None) -> str:
        match command:
            case "open":
                steps.open_lesson(self.session)
            case "start":
                self.start()
            case "end":
                if text and self.session.step == StepKind.CLOSE and self.session.is_open:
                    voice.count_hands(self.session, text)  # typed, and not yet saved
                steps.end_lesson(self.session)
            case "hands":
                return voice.count_hands(self.session, text)
            case _ if command in STEP_COMMANDS:
                kind, shows_spread = STEP_COMMANDS[command]
                steps.go_to(self.session, kind, shows_spread=shows_spread)
            case _:
                return self.game.run(command, text, teacher)
        return ""
