"""Feelinks from the projector: its screens, and what reports keep of it."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from markupsafe import Markup

from content import texts
from content.lib.languages import current_language
from games.jinja import macros
from games.kits.spreads import MIN_VOTES
from games.kits.whole_class import CountedRound, Material, Numbers, WholeClassGame
from games.rules.feelinks import Options, stars
from games.rules.feelinks import whole_class as rules
from games.rules.protocol import OVER

REFUSALS = {
    "too_many_hands": _("That is too many hands for one feeling. Please check the count."),
    "more_right_than_made": _("That is more than the guesses made."),
    "out_of_how_many": _("Please also give how many pupils made a guess."),
}
NEXT_LABELS = {
    rules.APPROVE: _("Show it to the class"),
    rules.CHOOSE: _("Guess your partner"),
    rules.GUESS: _("Everyone shows"),
    rules.COUNT: _("Who guessed right?"),
    rules.SCORE: _("See how we felt"),
}


def _options(material: Material) -> Options:
    return msgspec.convert(material, Options, str_keys=True)


class FeelinksAsClass(WholeClassGame):
    def __init__(self, stored: Any) -> None:
        self.state = msgspec.convert(stored, rules.ClassState)

    @classmethod
    def start(
        cls, material: Material, *, seed: str, pupils: int, tables: Sequence[Any]
    ) -> "FeelinksAsClass":
        return cls(msgspec.to_builtins(rules.start(_options(material), seed, pupils, tables)))

    def stored(self) -> Any:
        return msgspec.to_builtins(self.state)

    @property
    def step(self) -> int:
        return self.state.step

    def go_on(self, material: Material) -> None:
        rules.go_on(self.state, _options(material))

    def go_back(self) -> None:
        rules.go_back(self.state)

    def count(self, numbers: Numbers) -> None:
        rules.count(self.state, numbers)

    def finish(self) -> None:
        rules.finish(self.state)

    def withdraw(self, card: int, material: Material) -> None:
        rules.withdraw(self.state, card, _options(material))

    def cards_met(self) -> dict[int, int]:
        return {each.situation.revision: each.situation.card for each in self.state.dealt}

    def next_label(self) -> str | None:
        if self.state.phase == OVER:
            return None
        if self.state.phase == rules.SPREAD and self.state.round >= self.state.rounds:
            return gettext("See our stars")
        if self.state.phase == rules.SPREAD:
            return gettext("Round %(number)s") % {"number": self.state.round + 1}
        return str(NEXT_LABELS[self.state.phase])

    def can_go_back(self) -> bool:
        return rules.can_go_back(self.state)

    def projector(self) -> Markup:
        return self._draw("feelinks_class/projector.jinja")

    def phone(self) -> Markup:
        return self._draw("feelinks_class/phone.jinja")

    def _draw(self, template: str) -> Markup:
        state, language = self.state, current_language()
        if state.phase == OVER:
            score, guesses = rules.tally(state.played(), state.tables_tally)
            return Markup(macros(template).over(score, guesses, stars(score, guesses)))
        current = state.current
        view = {
            "phase": state.phase,
            "step": state.step,
            "round": state.round,
            "rounds": state.rounds,
            "card": current.situation.card,
            "wording": texts.wording(current.situation.revision, language),
            "feelings": list(
                zip(texts.faces(current.choices, language), current.hands, strict=True)
            ),
            "votes": current.spread().total(),
            "has_spread": current.spread().total() >= MIN_VOTES,
            "right": None if current.right is None else current.tally()[0],
            "guesses": current.guesses() or rules.usual_guesses(state),
            "pawn": rules.pawn(state),
        }
        return Markup(macros(template).playing(view))

    def rounds(self) -> list[CountedRound]:
        return [
            CountedRound(each.situation.card, each.situation.revision, each.spread())
            for each in self.state.played()
        ]

    def result(self) -> dict[str, Any]:
        score, guesses = rules.tally(self.state.played())
        result = {"score": score, "guesses": guesses, "stars": stars(score, guesses)}
        return {**result, "rounds": [list(each.tally()) for each in self.state.played()]}

    def head_count(self) -> int:
        """Guesses made may be the size of the class list, so only hands are taken as proof."""
        counts = (max(each.spread().total(), each.right or 0) for each in self.state.played())
        return max(counts, default=0)
