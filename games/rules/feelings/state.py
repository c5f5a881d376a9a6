"""What is on a FEELINGS table. A turn is what the shared protocol calls a round."""

from msgspec import Struct

from games.rules.feelings import cards
from games.rules.feelings.cards import RED_HAND, SPECIAL, Cards
from games.rules.protocol import State

ROLL = "roll"
DRAW = "draw"
PUT_BACK = "put-back"
TRADE = "trade"  # swap, ask or wait?
OFFER = "offer"  # the roller picks cards to swap
GIVE = "give"  # and the neighbour picks as many
ASK = "ask"  # the roller names a card
ANSWER = "answer"  # and the neighbour, who has one, picks it
LAY = "lay"
EMPTY = "empty"  # the last pupil has left

SEATS = 4
DEALT = 9
MAX_TURNS = 60
AMOUNTS = (1, 2)  # of cards drawn or swapped
NEWS_KEPT = 3


class Event(Struct, frozen=True, omit_defaults=True):
    """Something that the whole table saw or heard."""

    kind: str
    seat: int
    other: int | None = None
    count: int = 0
    about: str = ""


class Turn(Struct, omit_defaults=True):
    roller: int
    die: str | None = None
    owed: int = 0  # cards to put back or to give
    partner: int | None = None
    offered: Cards = ()  # these stay in the roller's hand until the partner has picked
    wish: str | None = None  # once set, the roller has had their one ask
    received: dict[int, Cards] = {}
    laid_feeling: list[int] = []
    confirmed: list[int] = []
    out: list[int] = []  # passed or skipped


class FeelingsState(State, kw_only=True):
    held: list[list[str]]
    laid: list[list[Cards]]
    pile: list[str]  # top first
    turn: Turn
    news: list[Event] = []
    interrupted: str = ""  # the phase that an empty table goes back to

    def tell(self, event: Event) -> None:
        self.news = [*self.news, event][-NEWS_KEPT:]

    def neighbours(self) -> list[int]:
        """Of the roller: left, then right."""
        return [(self.turn.roller + side) % SEATS for side in (1, -1)]

    def may_draw(self) -> bool:
        return not cards.sets_in(
            self.held[self.turn.roller], cards.feelings_named_by(self.turn.die)
        )

    def layable(self, seat: int) -> list[Cards]:
        """The sets that this turn's die lets a seat lay."""
        has_had_one = self.turn.die == RED_HAND and seat in self.turn.laid_feeling
        feelings = () if has_had_one else cards.feelings_named_by(self.turn.die)
        return cards.sets_in(self.held[seat], (*feelings, SPECIAL))

    def waiting(self) -> list[int]:
        turn = self.turn
        if self.over or self.phase == EMPTY:
            return []
        if self.phase == LAY:
            return [seat for seat in self.seats if seat not in turn.confirmed]
        if self.phase in (GIVE, ANSWER) and turn.partner is not None:
            return [turn.partner]
        return [turn.roller]
