"""The dashboard's buttons. Each sends a verb and some numbers, such as "move 12 3".

A command names its object and the state that is wanted, so sending it again changes nothing more.
"""

import inspect
import re
from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext

from classrooms.models import Session, User
from classrooms.sessions.actions import show_second_language
from classrooms.sessions.running.actions import (
    dealing,
    lifecycle,
    moderation,
    time_limits,
)
from content.lib.errors import NotPossible
from games.rules.protocol import Refused

COMMAND = re.compile(r"[a-z-]{1,20}( [0-9]{1,9}){0,4}")

# Each takes the session, then its numbers, and may answer with a line for the teacher.
VERBS: dict[str, Callable[..., str | None]] = {
    "open": lifecycle.open_lobby,
    "start": lifecycle.start,
    "close": lifecycle.close_lobby,
    "suspend": lifecycle.suspend,
    "end": lifecycle.end,
    "pause-all": partial(lifecycle.pause_all, paused=True),
    "resume-all": partial(lifecycle.pause_all, paused=False),
    "lock": partial(moderation.set_locked, locked=True),
    "unlock": partial(moderation.set_locked, locked=False),
    "finish": moderation.finish_after_round,
    "time": time_limits.set_time_left,
    "end-games": moderation.end_games,
    "new-table": moderation.open_extra_tables,
    "withdraw": moderation.withdraw,
    "pause": partial(moderation.pause, paused=True),
    "resume": partial(moderation.pause, paused=False),
    "void": moderation.void,
    "excuse": moderation.excuse,
    "release": moderation.release,
    "absent": moderation.mark_absent,
    "remove": moderation.remove,
    "restore": moderation.restore,
    "move": moderation.move,
}


def run(session: Session, command: str, text: str = "", teacher: User | None = None) -> str:
    """Raises NotPossible with the reason, and then nothing has changed."""
    if command.startswith("excuse ") and text:
        command += f" {text}"  # the round, from a field that is redrawn more often than the button
    verb, *words = command.split() if COMMAND.fullmatch(command) else [""]
    numbers = [int(word) for word in words]
    try:
        if verb == "slide":
            moderation.show_slide(session, text)
        elif verb == "second-language":
            show_second_language(session, text)
        elif verb == "rename" and len(numbers) == 1:
            moderation.rename(session, numbers[0], text)
        elif verb == "flag" and len(numbers) == 1:
            return dealing.flag(session, teacher, numbers[0])
        elif verb in ("skip", *session.kit.interventions) and len(numbers) >= 2:
            moderation.answer_step(session, numbers[0], numbers[1], verb, *numbers[2:])
        elif verb in VERBS and _takes(VERBS[verb], numbers):
            return VERBS[verb](session, *numbers) or ""
        else:
            raise NotPossible(gettext("That request was not understood. Reload the page."))
    except Refused as refusal:
        raise NotPossible(session.kit.refusal(refusal.reason)) from refusal
    return ""


def _takes(action: Callable[..., object], numbers: list[int]) -> bool:
    try:
        inspect.signature(action).bind(None, *numbers)
    except TypeError:
        return False
    return True
