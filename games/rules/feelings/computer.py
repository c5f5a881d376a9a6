"""A computer player: it keeps sets and pairs, sheds its loose cards, and lays whatever it can."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from games.rules.feelings import cards, scoring
from games.rules.feelings.cards import FEELINGS, SET_SIZE, SPECIAL
from games.rules.feelings.state import ASK, DRAW, LAY, OFFER, ROLL, TRADE
from games.rules.feelings.view import View
from games.rules.protocol import Move

# What a hand is worth for each whole set, and for what is left over of a kind: 0, 1 or 2 cards.
SET_WORTH = 100
LEFT_OVER_WORTH = (0, 0, 30)
ROLLED_WORTH = 10  # for each card of a feeling that can be laid this turn


def choose(view: View, moves: list[Move], chance: Random) -> Move:
    moves = chance.sample(moves, len(moves))  # so that ties fall by chance

    def first(*kinds: str) -> Move:
        return next(move for kind in kinds for move in moves if move.kind == kind)

    if view.phase == ROLL:
        return first("roll")
    if view.phase == DRAW:
        # Drawing costs nothing: the same cards can go back.
        return max(moves, key=lambda move: move.args)
    if view.phase == TRADE:
        loose = loose_kinds(view.hand)
        if SPECIAL in loose and wanted(view):
            return first("ask", "swap")
        return first("swap" if loose else "wait")
    if view.phase == ASK:
        wish = wanted(view) or chance.choice(FEELINGS)
        wishes = [move for move in moves if move.args[:1] == (wish,)]
        return max(wishes, key=lambda move: cards.hands_on(move.args[1]))
    if view.phase == LAY:
        return Move("lay", view.sets[0].cards, view.seat) if view.sets else first("done")
    if view.phase == OFFER:
        singles = sum(count % SET_SIZE == 1 for count in tally(view.hand).values())
        moves = [move for move in moves if len(move.args) == (2 if singles > 1 else 1)]
    return max(moves, key=lambda move: worth(cards.without(view.hand, move.args), view.die))


def tally(hand: Sequence[str]) -> Counter[str]:
    return Counter(map(cards.kind_of, hand))


def loose_kinds(hand: Sequence[str]) -> list[str]:
    return [kind for kind, count in tally(hand).items() if count % SET_SIZE]


def wanted(view: View) -> str | None:
    """The feeling that is nearest to a set, the rolled one first."""
    counts = tally(view.hand)
    feelings = [kind for kind in loose_kinds(view.hand) if kind != SPECIAL]
    return max(feelings, key=lambda kind: (counts[kind] % SET_SIZE, kind == view.die), default=None)


def worth(hand: Sequence[str], die: str | None) -> int:
    counts = tally(hand)
    shape = sum(
        count // SET_SIZE * SET_WORTH + LEFT_OVER_WORTH[count % SET_SIZE]
        for count in counts.values()
    )
    points = 0
    for card in hand:
        kind = cards.kind_of(card)
        table = scoring.LAID if counts[kind] >= SET_SIZE else scoring.HELD
        points += table[kind] * cards.hands_on(card)
    return shape + points + ROLLED_WORTH * counts[die or ""]
