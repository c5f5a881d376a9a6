"""A pupil's screen, as named parts. Templates are given views here, never state."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from markupsafe import escape

from content import texts
from content.lib.direction import direction
from content.lib.languages import speaking
from games.jinja import macros
from games.kits import KITS
from games.kits.base import GAME_PARTS, Kit, Viewer
from games.models import Device
from games.screens.languages import in_each, last_languages
from games.screens.parts import Parts
from games.screens.resting import Asked, next_to_answer, resting_parts
from games.tables import store
from games.tables.context import Occupant, TableContext

Place = tuple[int, int]  # a table's id and version
NOWHERE: Place = (0, 0)
BLANK: Parts = dict.fromkeys(("top", *GAME_PARTS, "aside", "turn"), "")
SHELL = "play/every_game.jinja"


class Screen(NamedTuple):
    parts: Parts
    language: str
    place: Place = NOWHERE


def device_screen(
    device_id: int | None, language: str, cookies: Mapping[str, str] | None = None
) -> Screen:
    """The whole current screen. With no player, it is in the language of the last ones that the
    browser with these `cookies` had, or else in `language`."""
    if device_id and (table_id := store.table_of_device(device_id)):
        context = store.load(table_id)
        if mine := context.on_device(device_id):
            return Screen(*TableScreens(context).of(mine), (table_id, context.version))
    if device_id and (waiting := store.waiting_players(device_id)):
        return _in_lobby(waiting)
    name = "nameless" if Device.objects.filter(pk=device_id or 0).exists() else "signed_out"
    languages = last_languages(cookies or {}) or [language]
    middle = in_each(languages, partial(shell_parts, name))
    return Screen(BLANK | middle | {"turn": macros(SHELL).done(languages[0])}, languages[0])


def table_screens(context: TableContext) -> dict[int, Parts]:
    screens = TableScreens(context)
    on_devices = defaultdict(list)
    for each in context.seated():
        on_devices[each.device_id].append(each)
    return {pk: screens.of(mine)[0] for pk, mine in on_devices.items() if pk}


def shell_parts(name: str, *args: object) -> Parts:
    """A screen that every game shares: a line, and what goes under it."""
    shell = macros(SHELL)
    return {part: getattr(shell, f"{name}_{part}")(*args) for part in ("say", "stage")}


def _briefing(kit: Kit, languages: list[str]) -> Parts:
    return in_each(languages, lambda: shell_parts("briefing", kit.how_to()), "stage")


def _in_lobby(players: list[store.WaitingPlayer]) -> Screen:
    first = players[0]
    playing = [player for player in players if not player.is_removed]
    asked = next_to_answer(first.device_id) if first.is_resting and first.question else None
    reader_id, chosen = asked[:2] if asked else (first.pk, first.language)
    codes = (chosen, *(each.language for each in playing))
    languages = [texts.screen_language(c, first.room_language, first.library_id) for c in codes]
    language = languages[0]
    shell, offered = macros(SHELL, language), texts.languages(first.library_id)
    with speaking(language):
        if not playing:
            middle = shell_parts("removed")
        elif first.is_resting:
            middle = resting_parts(first.question, asked, languages)
            if not (first.has_started or first.question):  # names can still be put right
                middle["stage"] = shell.lobby_stage(playing, False)
        elif first.briefed:
            middle = in_each(languages, partial(shell_parts, "lobby", playing, first.has_started))
        else:
            middle = _briefing(KITS[first.game], languages)
    parts = {
        **BLANK,
        **middle,
        "top": shell.lobby_top(playing, tuple(p.name for p in players if p.is_removed)),
        "aside": shell.aside((), reader_id, chosen, offered, False),
        "turn": _turn(None, 0, 1, language, first.display if len(players) == 1 else ""),
    }
    return Screen(parts, language)


def _turn(seat_id: int | None, step: int, move_number: int, language: str, display: str) -> str:
    """What the next tap must carry. It changes with every move, and a macro would be slower.

    `display` is for display.js and speech.js.
    """
    return (
        f'<input type="hidden" name="seat" value="{seat_id or ""}" {_language_of_page(language)}>'
        f'<input type="hidden" name="step" value="{step}">'
        f'<input type="hidden" name="n" value="{move_number}">'
        + (f'<span data-given="{escape(display)}"></span>' if display else "")
    )


@lru_cache(256)
def _language_of_page(language: str) -> str:
    return f'lang="{escape(language)}" dir="{direction(language)}"'


def _passed_on(question: Parts, actor: Occupant, due: list[Occupant]) -> Parts:
    """A secret question on a shared device goes straight to the next pupil, with no cover."""
    shell, others = macros(SHELL), [each for each in due if each is not actor]
    return {
        "say": question["say"] + shell.look_away(actor),
        "stage": question["stage"] + shell.someone_else(actor, others),
    }


class TableScreens:
    """Draws a table's screens after one change, sharing the work that they have in common."""

    def __init__(self, context: TableContext) -> None:
        self.context, self.state, self.rules = context, context.state, context.kit.rules
        self.people, self.is_practice = context.people(), context.is_practice
        self.waiting = self.rules.waiting(self.state)
        self.is_secret = self.rules.is_secret(self.state)
        self.offered = texts.languages(context.library_id)
        self.can_pass = not (self.state.over or context.is_resting)
        self.not_playing = context.not_playing()
        self.table_parts: dict[str, Parts] = {}  # by the reader's language
        self.progress: dict[str, str] = {}
        self.drawn: list[tuple[object, Viewer, Parts]] = []  # onlookers all see the same

    def of(self, mine: list[Occupant]) -> tuple[Parts, str]:
        """The screen of the device that holds these seats, and its language."""
        due = [each for each in mine if each.number in self.waiting]
        actor = self.actor(mine, due)
        reader = actor or next(iter(due), mine[0])
        is_asking = self.context.is_resting and self.context.question
        asked = next_to_answer(reader.device_id) if is_asking else None
        if asked:
            reader = next((each for each in mine if each.player_id == asked.player_id), reader)
        language = self.language_of(reader)
        with speaking(language):
            middle = self.waiting_screen(mine, reader, due if actor is None else [], asked)
            if not middle:
                middle = self.game(actor, reader, language, is_shared=len(mine) > 1)
                if actor and len(mine) > 1 and self.is_secret and not self.context.kit.has_hands:
                    middle |= _passed_on(middle, actor, due)
            if language not in self.progress and not self.state.over:
                self.progress[language] = self.context.kit.progress(self.state)
        shell = macros(SHELL, language)
        # Every seat keeps its Pass button, so a shared screen does not show who has used it.
        passes = tuple([(each.seat_id, each.name) for each in mine]) if self.can_pass else ()
        shown = [actor] if actor and actor.holding else mine  # whose secrets are on the screen
        people = tuple([self.people[each.number] for each in shown])
        out = tuple(self.not_playing.get(reader.device_id, ()))
        move_number = max([each.move_number for each in mine]) + 1
        # A player's own display holds on a shared device only while it is their turn.
        display = reader.display if due or len(mine) == 1 else ""
        seat_id = actor.seat_id if actor else None
        parts = {
            **BLANK,
            **middle,
            "top": shell.top(self.context.number, self.progress.get(language), people, out),
            "aside": shell.aside(
                passes, reader.player_id, reader.language, self.offered, self.is_practice
            ),
            "turn": _turn(seat_id, self.state.step, move_number, language, display),
        }
        return parts, language

    def language_of(self, reader: Occupant) -> str:
        return texts.screen_language(
            reader.language, self.context.language, self.context.library_id
        )

    def languages_of(self, *readers: Occupant) -> list[str]:
        return [self.language_of(each) for each in readers]

    def actor(self, mine: list[Occupant], due: list[Occupant]) -> Occupant | None:
        """Whose view the device shows. A shared one shows a secret only to whoever holds it."""
        if len(mine) == 1:
            return mine[0]
        needs_cover = self.is_secret and self.context.kit.has_hands
        holders = [each for each in due if each.holding]
        return next(iter(holders if holders or needs_cover else due), None)

    def waiting_screen(
        self, mine: list[Occupant], reader: Occupant, covered: list[Occupant], asked: Asked | None
    ) -> Parts:
        """The briefing, pause, cover or arrival screen that is shown in place of the game."""
        if self.context.is_resting:
            return resting_parts(self.context.question, asked, self.languages_of(reader, *mine))
        if not reader.briefed:
            return _briefing(self.context.kit, self.languages_of(reader, *mine))
        if self.state.over:
            return {}
        if self.context.paused:
            return in_each(self.languages_of(reader, *mine), partial(shell_parts, "paused"))
        if covered:
            return shell_parts("cover", covered)
        if self.state.arriving and all(each.number in self.state.arriving for each in mine):
            is_last_round = self.state.round >= self.state.rounds
            draw = partial(shell_parts, "arriving", self.context.number, is_last_round)
            return in_each(self.languages_of(reader, *mine), draw)
        return {}

    def game(
        self, actor: Occupant | None, reader: Occupant, language: str, *, is_shared: bool
    ) -> Parts:
        context, state = self.context, self.state
        viewer = Viewer(
            language, self.people, context.table_id, state.step, is_shared, reader.language
        )
        if reader.language not in self.table_parts:
            self.table_parts[reader.language] = context.kit.parts_for_table(state, viewer)
        recall = not is_shared and reader.blind_step != state.round_step
        view = self.rules.view(state, actor.number if actor else None, recall=recall)
        parts = self.table_parts[reader.language] | self.own_parts(view, viewer)
        if cause := state.explanation():
            parts["say"] = macros(SHELL, language).cause(cause) + parts["say"]
        if self.is_practice and state.phase == "approve":
            choices = context.kit.approval(self.rules.teacher_view(state), viewer)
            parts |= shell_parts("approving", choices) | {"focus": ""}
        return parts

    def own_parts(self, view: object, viewer: Viewer) -> Parts:
        for other_view, other_viewer, parts in self.drawn:
            if other_view == view and other_viewer == viewer:
                return parts
        parts = self.context.kit.parts(view, viewer)
        self.drawn.append((view, viewer, parts))
        return parts
