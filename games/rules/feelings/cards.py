"""The deck, the die, and what makes a set. A card is its own name, such as "happy-2"."""

from collections.abc import Iterable, Sequence
from itertools import combinations

COOL = "cool"
SPECIAL = "special"
RED_HAND = "red-hand"
FEELINGS = ("happy", "sad", "angry", "scared", COOL)
KINDS = (*FEELINGS, SPECIAL)
DIE = (*FEELINGS, RED_HAND)
HANDS = (1, 2, 3)
COPIES = 3
SET_SIZE = 3

FACES = {f"{kind}-{hands}": (kind, hands) for kind in KINDS for hands in HANDS}
DECK = tuple(card for card in FACES for _ in range(COPIES))
# What can be asked for: a feeling, or a feeling with a number of hands.
WISHES = (*FEELINGS, *(card for card, (kind, _) in FACES.items() if kind != SPECIAL))

Cards = tuple[str, ...]


def kind_of(card: str) -> str:
    return FACES[card][0]


def hands_on(card: str) -> int:
    return FACES[card][1]


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=DECK.index)


def without(cards: Iterable[str], taken: Iterable[str]) -> list[str]:
    rest = list(cards)
    for card in taken:
        rest.remove(card)
    return rest


def matching(cards: Iterable[str], wish: str) -> list[str]:
    return [card for card in cards if wish in (card, kind_of(card))]


def picks(cards: Sequence[str], count: int) -> list[Cards]:
    """Each different way to pick `count` cards."""
    return list(dict.fromkeys(combinations(in_order(cards), count)))


def sets_in(cards: Sequence[str], kinds: Iterable[str]) -> list[Cards]:
    return [each for kind in kinds for each in picks(matching(cards, kind), SET_SIZE)]


def is_run(cards: Iterable[str]) -> bool:
    """Whether a set is a 1+2+3."""
    return tuple(sorted(map(hands_on, cards))) == HANDS


def feelings_named_by(die: str | None) -> Cards:
    return FEELINGS if die == RED_HAND else (die,) if die else ()
