"""The points table, and the final count line by line."""

from collections.abc import Sequence

from msgspec import Struct

from games.rules.feelings.cards import (
    COOL,
    FEELINGS,
    KINDS,
    SPECIAL,
    Cards,
    hands_on,
    is_run,
    kind_of,
    matching,
)

# Points for each hand printed on a card.
LAID = {**dict.fromkeys(FEELINGS, 2), COOL: 0, SPECIAL: 1}
HELD = {**dict.fromkeys(FEELINGS, -1), COOL: -2, SPECIAL: -1}
RUN_BONUS = 5
OUT_BONUS = 5


class Line(Struct, frozen=True):
    reason: str  # "laid", "run", "held" or "out"
    points: int
    cards: Cards = ()
    hands: int = 0
    each: int = 0


def per_hand(reason: str, cards: Sequence[str], table: dict[str, int]) -> Line:
    hands, each = sum(map(hands_on, cards)), table[kind_of(cards[0])]
    return Line(reason, hands * each, tuple(cards), hands, each)


def set_lines(cards: Cards) -> list[Line]:
    return [per_hand("laid", cards, LAID), *[Line("run", RUN_BONUS)] * is_run(cards)]


def count(laid: Sequence[Cards], held: Sequence[str]) -> list[Line]:
    lines = [line for cards in laid for line in set_lines(cards)]
    lines += [per_hand("held", cards, HELD) for kind in KINDS if (cards := matching(held, kind))]
    return lines if held else [*lines, Line("out", OUT_BONUS)]


def total(lines: Sequence[Line]) -> int:
    return sum(line.points for line in lines)


def scores(laid: Sequence[Sequence[Cards]], held: Sequence[Sequence[str]]) -> list[int]:
    return [total(count(*cards)) for cards in zip(laid, held, strict=True)]


def winners(points: Sequence[int]) -> list[int]:
    return [seat for seat, score in enumerate(points) if score == max(points)]
