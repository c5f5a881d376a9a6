"""Parses and acts on a tap from a pupil's device, whether it came by socket or by POST."""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.db import DatabaseError
from django.utils.translation import gettext

from content.lib.languages import current_language, speaking
from content.models import Language
from games import metrics
from games.kits import KITS
from games.models import Device, Player, Table
from games.rules.protocol import PASS, Move, Refused
from games.screens.devices import device_screen
from games.signals import question_answered
from games.tables import store
from games.tables.actions import devices, tables

logger = logging.getLogger(__name__)

MAX_BYTES = 2048
WORDS = re.compile(r"[a-z][a-z-]{0,19}( [a-z0-9-]{1,40}){0,12}")
NUMBER = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True)
class Tap:
    """A pressed button: a move in the game, or an aside such as a change of language."""

    move: Move
    is_aside: bool
    seat_id: int | None
    step: int
    move_number: int
    text: str

    def as_plain_move(self, table_id: int, device_id: int) -> tables.Play | None:
        """The tap as a move that can be saved in a batch. None for an aside or typed text."""
        if self.is_aside or self.text:
            return None
        return tables.Play(
            table_id, device_id, self.seat_id, self.move, self.step, self.move_number
        )

    @classmethod
    def parse(cls, data: Any) -> "Tap | None":
        """None for anything that a page would not have sent."""
        if not isinstance(data, Mapping):
            return None
        picks = data.get("pick", [])
        words: list[Any] = [data.get("aside") or data.get("tap")]
        if not data.get("aside"):
            words += picks if isinstance(picks, list) else [picks]
        text, seat = data.get("text", ""), data.get("seat")
        numbers = [str(each) for each in (seat or 0, data.get("step"), data.get("n"))]
        line = " ".join(words) if all(isinstance(each, str) for each in (*words, text)) else ""
        if not (WORDS.fullmatch(line) and len(line) <= 200 and all(map(NUMBER.fullmatch, numbers))):
            return None
        kind, *args = line.split()
        seat_id, step, move_number = map(int, numbers)
        move, is_aside = Move(kind, tuple(args)), bool(data.get("aside"))
        return cls(move, is_aside, seat_id or None, step, move_number, text)


def take(device_id: int, tap: Tap | None, table_id: int | None = None) -> str:
    """Act on a tap, and answer with a line for that device alone, often an empty one.

    `table_id` saves a query where the caller knows it. It grants nothing.
    """
    if tap is None:
        return _explain(device_id, "malformed")
    try:
        table_id = table_id or store.table_of_device(device_id)
        if tap.is_aside:
            return _aside(device_id, table_id, tap)
        _play(device_id, table_id, tap)
    except Refused as refusal:
        return _explain(device_id, refusal.reason)
    except (Device.DoesNotExist, Table.DoesNotExist):
        return _explain(device_id, "not_seated")
    return ""


def not_saved(error: Exception, device_id: int | None = None) -> str:
    """Logs and counts a server error during a tap, and returns what to tell the pupil."""
    logger.error("A tap was not saved", exc_info=error)
    metrics.FAILED_TAPS.inc()
    language = current_language()
    with suppress(DatabaseError):  # a full disk can still be read
        language = device_screen(device_id, language).language if device_id else language
    with speaking(language):
        return gettext("That could not be saved. It is not your fault. Try again in a moment.")


def _play(device_id: int, table_id: int | None, tap: Tap) -> None:
    if table_id is None:
        raise Refused("not_seated")
    with suppress(tables.AlreadyApplied):
        tables.play(
            table_id,
            device_id,
            tap.seat_id,
            tap.move,
            step=tap.step,
            move_number=tap.move_number,
            text=tap.text,
        )
        metrics.MOVES.inc()


def _aside(device_id: int, table_id: int | None, tap: Tap) -> str:
    move = tap.move
    match move.kind:
        case "pass":
            _play(device_id, table_id, replace(tap, seat_id=_first_number(move), move=Move(PASS)))
        case "hold" if table_id:
            tables.hand_device_to(table_id, device_id, _first_number(move))
        case "approve" | "strike" | "decline" if table_id and store.load(table_id).is_practice:
            tables.intervene(table_id, move.kind, *move.args[2:], step=tap.step)
        case "ready":
            devices.mark_briefed(device_id)
        case "answer" if move.args[1:]:
            player = _own_player(device_id, move)
            question_answered.send(Player, player=player, answer=move.args[1])
        case "not-me" if table_id is None:
            if (player := _own_player(device_id, move)).is_removed:
                raise Refused("not_now")
            devices.hand_over(player, None, was_mistaken=True)
        case "language" if move.args[1:]:
            player = _own_player(device_id, move)
            if move.args[1] not in Language.offered(player.room.library_id):
                raise Refused("not_now")
            devices.set_language(player, move.args[1])
        case _:
            raise Refused("not_now")
    return ""


def _first_number(move: Move) -> int:
    if not (move.args and NUMBER.fullmatch(move.args[0])):
        raise Refused("malformed")
    return int(move.args[0])


def _own_player(device_id: int, move: Move) -> Player:
    player = Player.objects.filter(device_id=device_id, pk=_first_number(move)).first()
    if player is None:
        raise Refused("not_seated")
    return player


def _explain(device_id: int, reason: str) -> str:
    """In the language of the screen, which on a shared device is that of whoever has it."""
    player = Player.objects.filter(device_id=device_id).select_related("room").first()
    if player is None:
        return gettext("This device is no longer in a game.")
    with speaking(device_screen(device_id, player.room.language).language):
        return KITS[player.room.game].refusal(reason)
