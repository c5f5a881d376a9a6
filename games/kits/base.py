"""What the rest of Feelroom needs from a game besides its rules."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from markupsafe import Markup

from content import texts
from content.models import Card, Library
from games.jinja import macros
from games.kits.whole_class import WholeClassGame
from games.models import Seat
from games.rules.protocol import Game, Move, Setup, State

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# The parts of a pupil's screen that a game fills, each from its macro of the same name.
GAME_PARTS = ("board", "players", "say", "focus", "stage", "extra")

REFUSALS: dict[str, "StrOrPromise"] = {
    "choose_who": _("First choose who you are guessing."),
    "full": _("That table has no free seat."),
    "illegal": _("That is not one of your choices."),
    "malformed": _("That tap did not arrive properly. Please try again."),
    "not_now": _("That cannot be done at this point of the game."),
    "not_seated": _("You are not playing this round."),
    "not_your_turn": _("It is not your turn."),
    "nothing_to_pass": _("There is nothing to pass on just now."),
    "nothing_to_void": _("That table has not played a round yet."),
    "over": _("The game is over."),
    "paused": _("The game is paused."),
    "stale": _("The game had already moved on, so that tap did not count."),
}


class Person(NamedTuple):
    """How a seat appears to the others."""

    name: str
    colour: int
    is_computer: bool


class Needs(NamedTuple):
    """What a table does for those who sit at it."""

    spared: list[int]  # the seats that are never first to speak
    fewer_feelings: bool


class Author(NamedTuple):
    """Who has typed something, and where."""

    room_id: int
    table_id: int
    player_id: int
    language: str


@dataclass(frozen=True, slots=True)
class Viewer:
    """What a game's screen needs besides the view."""

    language: str
    people: Mapping[int, Person]
    table_id: int
    step: int
    is_shared: bool = False  # other pupils can see this screen
    card_language: str = ""  # may be one that curators added, which the interface lacks

    def wording(self, revision_id: int) -> texts.Wording:
        return texts.wording(revision_id, self.card_language or self.language, self.language)


@dataclass(frozen=True)
class Slide:
    """One page of the debrief on the projector."""

    key: str
    label: str
    html: Markup


@dataclass(frozen=True, slots=True)
class MeasuredRound:
    """A round that people played in earnest, as reports take it."""

    record: Mapping[str, Any]  # as in the game's record
    revision: int
    passes: int
    passed_over: Sequence[int]  # revisions


@dataclass(frozen=True)
class Habits:
    """How made-up pupils play."""

    skill: float  # the chance of truly reading a classmate; otherwise the guess is the stock one
    obviousness: float  # the chance of feeling a situation's likeliest emotion


class PaperGame(ABC):
    """A game as it is printed, and scored from guesses that people have counted."""

    slug: str
    max_guesses_each: int  # that one player makes in a game

    @abstractmethod
    def result(self, score: int, guesses: int) -> dict[str, int]: ...

    @abstractmethod
    def footer(self) -> str: ...

    @abstractmethod
    def pieces(self, cards: Sequence[Card]) -> dict[str, Any]:
        """All but the cards and the emotions, as templates/pdf/pack.typ takes it."""

    @abstractmethod
    def number_cards(self) -> list[dict[str, str]]:
        """The eight that a pupil needs in a whole-class game: each has a `mark` and a `label`."""


class OptionsForm(forms.Form):
    """A game's choices for a session. Its `options` are stored, and fill the same form again."""

    preview_template: ClassVar[str | None] = None  # shows what might come up

    def __init__(self, *args: Any, library: Library, age: int, seats: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.library = library
        self.age = age  # of the youngest class
        self.seats = seats  # at the largest table

    def options(self) -> dict[str, Any]:
        return dict(self.cleaned_data)

    def show_dealt(self, materials: Iterable[Mapping[str, Any]], withdrawn: Container[int]) -> None:
        """Once tables are open, preview the material that they hold."""

    def summary(self) -> str:
        """The valid choices in a few words."""
        return ""


class Kit(ABC):
    rules: Game[Any, Any]
    title: "StrOrPromise"
    blurb: "StrOrPromise"
    template: ClassVar[str]  # has a macro for each of GAME_PARTS, `how_to` and `glance`
    # Those that look the same from every seat: drawn once, from what anyone may see.
    table_parts: ClassVar[Collection[str]] = ()
    scripts: ClassVar[Sequence[str]] = ()  # static files that its pupils' page loads
    options_form: ClassVar[type[OptionsForm]]
    table_size: ClassVar[int]  # the usual one
    round_seconds: ClassVar[int] = 180  # until a school has timed its own games
    phases: ClassVar[Mapping[str, "StrOrPromise"]]  # as the teacher reads them
    refusals: ClassVar[Mapping[str, "StrOrPromise"]] = {}
    # Whether a seat's screen shows secrets before it answers, so that a shared device is covered.
    has_hands: ClassVar[bool] = True
    can_void: ClassVar[bool] = True  # whether a round can be struck out and played again
    # The teacher's moves that its `glance` offers, beyond those that every game has.
    interventions: ClassVar[Collection[str]] = ()
    # How it is played from the projector alone, if it can be.
    whole_class: ClassVar[type[WholeClassGame] | None] = None
    is_measured: ClassVar[bool] = False  # whether it has `measured_rounds`

    @abstractmethod
    def material(self, library: Library, options: Mapping[str, Any]) -> dict[str, Any]:
        """The options of the rules' Setup: ids of content, never its text."""

    def hand(self, library: Library, options: Mapping[str, Any], seed: int) -> list[Any] | None:
        """Of a choice too large to save at every move, the part to play with. Else None.

        Given back as the option "hand", it bounds `material` and the time that it takes.
        """
        return None

    @abstractmethod
    def outcome(self, result: Mapping[str, Any]) -> str:
        """A result in a few words, with no names."""

    @abstractmethod
    def own_answers(self, state: Any, seat: Seat) -> Iterator[dict[str, Any]]:
        """For a pupil's data export, built field by field.

        Nothing may depend on what another seat chose in secret. Whom a guess was about, whether
        it was right, or a score would each give a classmate's answer away.
        """

    def builtin_options(self) -> dict[str, Any]:
        """Options that play all of the built-in material."""
        return {}

    def adapted(self, material: Mapping[str, Any], needs: Needs) -> dict[str, Any]:
        """The material for a table that opens with these needs."""
        return {**material, "spared": needs.spared}

    def moves_to_adapt(self, state: Any, needs: Needs) -> list[Move]:
        """The teacher's moves that bring a running table into line with these needs."""
        return (
            [] if state.spared == needs.spared else [Move("spare", tuple(map(str, needs.spared)))]
        )

    def avoiding(
        self, library: Library, options: Mapping[str, Any], tags: Collection[str]
    ) -> dict[str, Any]:
        """The options, changed so that nothing about these subjects is dealt."""
        return dict(options)

    def cards_met(self, state: Any) -> dict[int, int]:
        """By situation revision, the number of each card that is or has been in play."""
        return {}

    def moves_to_withhold(self, state: Any, material: Mapping[str, Any]) -> list[Move]:
        """The teacher's moves that stop a table dealing what today's `material` leaves out."""
        return []

    def simulate(self, setup: Setup, habits: Habits, chance: Random) -> tuple[Any, list[Move]]:
        """A whole game of made-up pupils, and its moves. By default they play as computers do."""
        turns = list(self.rules.computer_turns(self.rules.start(setup)))
        return turns[-1][1], [move for move, _state in turns]

    def record(self, state: Any) -> dict[str, Any]:
        """The game's record. A game with typed text puts the words back in."""
        return self.rules.record(state)

    def measured_rounds(self, state: Any) -> list[MeasuredRound]:
        """The rounds that feed the empathy figures."""
        return []

    def parts(self, view: Any, viewer: Viewer) -> dict[str, str]:
        """The parts that differ from seat to seat."""
        screen = macros(self.template, viewer.language)
        own = (name for name in GAME_PARTS if name not in self.table_parts)
        return {name: getattr(screen, name)(view, viewer) for name in own}

    def parts_for_table(self, state: Any, viewer: Viewer) -> dict[str, str]:
        screen, view = macros(self.template, viewer.language), self.rules.view(state, None)
        return {name: getattr(screen, name)(view, viewer) for name in self.table_parts}

    def progress(self, state: State) -> str:
        numbers = {"round": min(state.round, state.rounds), "rounds": state.rounds}
        return gettext("Round %(round)s of %(rounds)s") % numbers

    def how_to(self) -> Markup:
        return Markup(macros(self.template).how_to())

    def glance(self, view: Any, viewer: Viewer) -> Markup:
        """The game's own lines on the teacher's tile."""
        return Markup(macros(self.template).glance(view, viewer))

    def approval(self, view: Any, viewer: Viewer) -> Markup:
        """What awaits the teacher in phase "approve", for her own screen in a practice game."""
        return Markup(macros(self.template).approval(view, viewer, "aside"))

    def look_back(self, view: Any, viewer: Viewer) -> Markup:
        """The same, once the game is over."""
        return Markup()

    def debrief(self, states: Sequence[Any], withdrawn: Collection[int]) -> list[Slide]:
        return []

    def expected_rounds(self, options: Mapping[str, Any], seats: int) -> int:
        """How many a table is likely to play. `options` may lack any that is not yet valid."""
        return 2 * seats

    def so_far(self, states: Sequence[Any], withdrawn: Collection[int]) -> Markup:
        """For the projector during play: the class as a whole, with no table and no name."""
        return Markup()

    def shown_votes(
        self, states: Sequence[Any], withdrawn: Collection[int]
    ) -> dict[int, Counter[str]]:
        """By situation revision, the feelings that their own tables have already seen."""
        return {}

    def with_text(self, state: Any, author: Author, move: Move, text: str) -> Move:
        """A game that takes typed text stores it here, and gives the move its id.

        It must store nothing for empty text: those moves share a transaction.
        """
        return move

    def refusal(self, reason: str) -> str:
        return str(self.refusals.get(reason) or REFUSALS.get(reason, REFUSALS["not_now"]))
