"""What is on a Felix table. A picture is its slug, and a typed clue is the id of its row."""

from msgspec import Struct

from games.rules.protocol import State

TELL = "tell"
APPROVE = "approve"
PLAY = "play"
VOTE = "vote"
REVEAL = "reveal"

HAND_SIZE = 5
PICTURES_PER_SEAT = HAND_SIZE + 1  # a hand, and one to draw
MIN_SEATS = 3
DEFAULT_TELLINGS = 2
MAX_TELLINGS = 3
ANY_IDEA = "dream"  # the ready-made clue for a picture that no other one fits
FOR_TEACHER = "?"  # marks a typed clue that waits for her, whatever the options say

Clue = int | str  # typed, or ready-made


class Options(Struct):
    pictures: list[str]
    ideas: dict[str, list[str]] = {}  # a ready-made clue -> the pictures that it fits
    tellings: int = DEFAULT_TELLINGS  # how many times each seat is the storyteller
    approve: bool = False


class Round(Struct, omit_defaults=True):
    storyteller: int
    clue: Clue | None = None
    fits: list[str] = []  # how computer players read the clue: pictures, best first
    played: dict[int, str] = {}
    shown: list[str] = []  # the played pictures, shuffled
    votes: dict[int, str] = {}
    out: list[int] = []  # passed, skipped or gone
    is_retold: bool = False  # the teacher struck its first clue
    void: bool = False


class Typed(Struct):
    """A clue that a pupil typed, whatever became of it."""

    clue: int
    seat: int
    struck: bool = False


class FelixState(State, kw_only=True):
    pile: list[str]
    current: Round
    picture_count: int
    hands: dict[int, list[str]] = {}  # a leaver keeps an empty one
    discards: list[str] = []
    past: list[Round] = []
    typed: list[Typed] = []
    ideas: dict[str, list[str]] = {}
    approve: bool = False
    withheld: list[str] = []  # pictures that leave the game when the next round begins

    def pictures(self) -> set[str]:
        """Those that could still be dealt or played."""
        held = (picture for hand in self.hands.values() for picture in hand)
        found = {*self.pile, *self.discards, *held, *self.current.played.values()}
        return found - set(self.withheld)

    def newcomers(self) -> list[int]:
        """The seats that have not yet heard a clue."""
        has_heard = any(each.clue is not None for each in self.past)
        return self.arriving if has_heard else self.seats + self.arriving

    def present(self) -> list[int]:
        """The seats that are still in this round."""
        return [seat for seat in self.seats if seat not in self.current.out]

    def explorers(self) -> list[int]:
        return [seat for seat in self.present() if seat != self.current.storyteller]

    def standing(self, clue: Clue | None) -> Clue | None:
        """The clue, unless the teacher struck it."""
        return None if any(each.struck and each.clue == clue for each in self.typed) else clue
