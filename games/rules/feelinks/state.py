"""What is on a Feelinks table."""

from msgspec import Struct

from games.rules.protocol import State

SWAP = "swap"
DRAW = "draw"
APPROVE = "approve"
CHOOSE = "choose"
VOTE = "vote"
GUESS = "guess"
WHY = "why"  # the owner of a vote that has just been shown may say why
TALK = "talk"
ALONE = "alone"
BEFORE_SITUATION = (SWAP, DRAW, APPROVE, CHOOSE)

DEFAULT_ROUNDS = 8
MAX_ROUNDS = 12
SHOWN_PER_DECK = 3
FEWER_PER_DECK = 2
OTHER = "other"  # with fitted feelings, the seventh choice: something else


class Card(Struct, array_like=True, gc=False):
    number: int
    theme: int
    situations: dict[int, int]  # those not yet played: position on the card -> revision id


class Options(Struct):
    cards: list[Card]
    circle: list[str]
    cross: list[str]
    rounds: int = DEFAULT_ROUNDS
    approve: bool = False
    pinned: list[Card] = []  # one situation each, played first and in this order
    # The fitted feelings variant. By revision id, places in `circle + cross`.
    fitted: dict[int, list[int]] | None = None
    says_why: bool = False  # each reveal has a step of its own
    fewer: bool = False  # four emotions are on show, for everyone at the table


class EmotionDeck(Struct):
    shown: list[str]
    pile: list[str]
    discards: list[str] = []


class Guess(Struct, array_like=True):
    by: int
    about: int
    guess: str


class Round(Struct, omit_defaults=True):
    active: int
    emotions: list[str] = []
    card: int | None = None
    situation: int | None = None
    revision: int | None = None
    votes: dict[int, str] = {}
    guesses: list[Guess] = []
    out: list[int] = []  # passed, skipped or gone
    opener: int | None = None  # opens the chain and is guessed last
    guesser: int | None = None
    first: int | None = None  # is to be guessed first; with None, the opener chooses
    aim: int | None = None  # whom the guesser has said they will guess
    void: bool = False
    passes: int = 0  # pupils who passed once they had seen the situation
    passed_over: list[int] = []  # revisions that were on offer and not chosen

    def voters(self) -> list[int]:
        """Those who voted and are still in the round."""
        return sorted(seat for seat in self.votes if seat not in self.out)


class FeelinksState(State, kw_only=True):
    decks: list[EmotionDeck]
    fresh: list[Card]
    current: Round
    rejected: list[Card] = []
    played: list[Card] = []
    drawn: Card | None = None
    new_emotion: str | None = None
    past: list[Round] = []
    approve: bool = False
    pinned: list[Card] = []
    fitted: dict[int, list[int]] | None = None
    says_why: bool = False
    fewer: bool = False

    @property
    def per_deck(self) -> int:
        return FEWER_PER_DECK if self.fewer else SHOWN_PER_DECK

    def newcomers(self) -> list[int]:
        """The seats that have not yet seen a round."""
        has_played = any(not each.void for each in self.past)
        return self.arriving if has_played else self.seats + self.arriving

    def emotions(self) -> list[str]:
        """Those on show. With fitted feelings there are none until there is a situation."""
        if self.fitted is not None:
            return list(self.current.emotions)
        return [emotion for deck in self.decks for emotion in deck.shown]

    def choices(self) -> list[str]:
        """What can be voted for, and guessed."""
        emotions = self.emotions()
        return [*emotions, OTHER] if emotions and self.fitted is not None else emotions

    def piles(self) -> list[list[Card]]:
        return [self.pinned, self.fresh, self.rejected, self.played]

    def cards(self) -> list[Card]:
        """Those with situations still to deal. The drawn one comes last."""
        return [card for pile in (*self.piles(), filter(None, [self.drawn])) for card in pile]

    def present(self) -> list[int]:
        """The seats that are still in this round."""
        return [seat for seat in self.seats if seat not in self.current.out]
