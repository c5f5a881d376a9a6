"""A pupil's screen while the projector leads."""

from collections.abc import Iterable
from typing import NamedTuple

from content.models import Voice
from games.jinja import macros
from games.models import Player
from games.screens.languages import in_each
from games.screens.parts import Parts

TEMPLATE = "play/resting.jinja"


class Asked(NamedTuple):
    player_id: int
    language: str
    name: str  # empty for a player who has the device alone


def next_to_answer(device_id: int | None) -> Asked | None:
    """A device's players are asked the room's question in turn, each of them once."""
    players = list(Player.objects.filter(device=device_id, is_removed=False).order_by("pk"))
    due = next((each for each in players if not each.has_answered), None)
    return Asked(due.pk, due.language, due.name if len(players) > 1 else "") if due else None


def resting_parts(question: str, asked: Asked | None, languages: Iterable[str]) -> Parts:
    """A question is put in the active language, and anything else in all of `languages`."""
    if asked:
        page = macros(TEMPLATE)
        say = page.ask_say(Voice(question).label, asked.name)
        return {"say": say, "stage": page.ask_stage(asked.player_id)}

    def draw() -> Parts:
        page = macros(TEMPLATE)
        return {
            "say": (page.thanks_say if question else page.rest_say)(),
            "stage": page.rest_stage(),
        }

    return in_each(languages, draw)
