"""What a game needs so that a class can play it from the projector, with no devices."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

Material = Mapping[str, Any]  # from `Kit.material`
Numbers = Mapping[int, int | None]  # by their place on the screen; None takes one back


class CountedRound(NamedTuple):
    card: int  # its number
    revision: int
    spread: Counter[str]  # empty if the count was skipped


class WholeClassGame(ABC):
    """One game in progress. A move that the rules do not allow raises Refused."""

    @abstractmethod
    def __init__(self, stored: Any) -> None:
        """Read what `stored` gave."""

    @classmethod
    @abstractmethod
    def start(
        cls, material: Material, *, seed: str, pupils: int, tables: Sequence[Any]
    ) -> "WholeClassGame":
        """`tables` are the states of games that the class began on devices."""

    @abstractmethod
    def stored(self) -> Any:
        """Its state, as JSON can hold it."""

    @property
    @abstractmethod
    def step(self) -> int:
        """Changes whenever the class gets a new screen."""

    @abstractmethod
    def go_on(self, material: Material) -> None: ...

    @abstractmethod
    def go_back(self) -> None: ...

    @abstractmethod
    def count(self, numbers: Numbers) -> None: ...

    @abstractmethod
    def finish(self) -> None:
        """Make this round the last."""

    @abstractmethod
    def withdraw(self, card: int, material: Material) -> None: ...

    @abstractmethod
    def cards_met(self) -> dict[int, int]:
        """As `Kit.cards_met` gives them."""

    @abstractmethod
    def next_label(self) -> str | None:
        """What going on will do, or None once the game is over."""

    @abstractmethod
    def can_go_back(self) -> bool: ...

    @abstractmethod
    def projector(self) -> Markup: ...

    @abstractmethod
    def phone(self) -> Markup: ...

    @abstractmethod
    def rounds(self) -> list[CountedRound]:
        """Those that the class has played."""

    @abstractmethod
    def result(self) -> dict[str, Any]:
        """As `Kit.outcome` takes it. It leaves out what was scored at tables."""

    @abstractmethod
    def head_count(self) -> int:
        """The most pupils who were counted at once."""
