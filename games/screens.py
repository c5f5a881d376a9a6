"""A pupil's screen, as named parts. Templates are given views here, never state."""

from dataclasses import dataclass

from django.utils import translation

from content import texts
from content.languages import interface_language
from games.jinja import macros
from games.kits import KITS
from games.kits.base import GAME_PARTS, Viewer
from games.live.parts import Parts
from games.models import Player
from games.tables import store
from games.tables.scene import Occupant, Person, Scene

Place = tuple[int, int]  # a table's id and version
NOWHERE: Place = (0, 0)
BLANK: Parts = dict.fromkeys(("top", *GAME_PARTS, "aside", "turn"), "")
SHELL = "play/shell.jinja"


@dataclass(frozen=True)
class Screen:
    parts: Parts
    place: Place = NOWHERE


def device_screen(device_id: int | None, language: str) -> Screen:
    """The whole current screen. `language` is for a device that is in no game."""
    if device_id and (table_id := store.table_of_device(device_id)):
        scene = store.load(table_id)
        if mine := scene.on_device(device_id):
            return Screen(_at_table(scene, mine, scene.people()), (table_id, scene.version))
    players = Player.objects.filter(device_id=device_id or 0).select_related("room", "device")
    if waiting := list(players.order_by("pk")):
        return Screen(_in_lobby(waiting))
    with translation.override(language):
        shell = macros(SHELL)
        return Screen(BLANK | shell_parts("signed_out") | {"turn": shell.done(language)})


def table_screens(scene: Scene) -> dict[int, Parts]:
    people = scene.people()
    device_ids = dict.fromkeys(each.device_id for each in scene.seated())
    return {pk: _at_table(scene, scene.on_device(pk), people) for pk in device_ids if pk}


def shell_parts(name: str, *args: object) -> Parts:
    """A screen that every game shares: a line, and what goes under it."""
    shell = macros(SHELL)
    return {part: getattr(shell, f"{name}_{part}")(*args) for part in ("say", "stage")}


def _in_lobby(players: list[Player]) -> Parts:
    first, shell = players[0], macros(SHELL)
    language = interface_language(first.language, first.room.language)
    offered = texts.languages(first.room.library_id)
    with translation.override(language):
        if first.device and first.device.briefed:
            middle = shell_parts("lobby", players, first.room.tables.exists())
        else:
            middle = shell_parts("briefing", KITS[first.room.game].how_to())
        names = [(player.pk, player.name) for player in players]
        return {
            **BLANK,
            **middle,
            "top": shell.lobby_top(players),
            "aside": shell.aside(names, [], first.pk, first.language, offered, False),
            "turn": shell.turn(None, 0, 1, language),
        }


def _at_table(scene: Scene, mine: list[Occupant], people: dict[int, Person]) -> Parts:
    rules, state, shell = scene.kit.rules, scene.state, macros(SHELL)
    is_shared = len(mine) > 1
    waiting = rules.waiting(state)
    due = [each for each in mine if each.number in waiting]
    actor: Occupant | None = mine[0]
    if is_shared and rules.is_secret(state):
        actor = next((each for each in due if each.holding), None)
    elif is_shared:
        actor = next(iter(due), None)
    reader = actor or next(iter(due), mine[0])
    language = interface_language(reader.language, scene.language)
    with translation.override(language):
        if not reader.briefed:
            middle = shell_parts("briefing", scene.kit.how_to())
        elif scene.paused and not state.over:
            middle = shell_parts("paused")
        elif actor is None and due:
            middle = shell_parts("cover", due)
        elif all(each.number in state.arriving for each in mine) and not state.over:
            middle = shell_parts("arriving", scene.number)
        else:
            recall = not is_shared and reader.blind_step != state.round_step
            view = rules.view(state, actor.number if actor else None, recall=recall)
            viewer = Viewer(
                language,
                people,
                scene.table_id,
                state.step,
                is_shared,
                card_language=reader.language,
            )
            middle = scene.kit.parts(view, viewer)
        names = [(each.player_id, each.name) for each in mine]
        # Every seat keeps its Pass button, so a shared screen does not show who has used it.
        passes = [] if state.over else [(each.seat_id, each.name) for each in mine]
        move_number = max(each.move_number for each in mine) + 1
        return {
            **BLANK,
            **middle,
            "top": shell.top(
                scene.number,
                None if state.over else scene.kit.progress(state),
                [people[each.number] for each in mine],
            ),
            "aside": shell.aside(
                names,
                passes,
                reader.player_id,
                reader.language,
                texts.languages(scene.library_id),
                scene.is_practice,
            ),
            "turn": shell.turn(actor and actor.seat_id, state.step, move_number, language),
        }
