from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from markupsafe import Markup

from content import texts
from content.lib.languages import current_language
from content.models import Library, Theme
from games.kits.base import Habits, Kit, MeasuredRound, Needs, Slide
from games.kits.feelinks import material, simulation
from games.kits.feelinks.avoiding import avoiding
from games.kits.feelinks.debrief import shown_votes, slides, so_far
from games.kits.feelinks.options import FeelinksOptions
from games.kits.feelinks.paper import FeelinksOnPaper
from games.kits.feelinks.whole_class import REFUSALS, FeelinksAsClass
from games.models import Seat
from games.rules.feelinks import Feelinks, FeelinksState
from games.rules.feelinks.state import DEFAULT_ROUNDS
from games.rules.protocol import Move, Setup


class FeelinksKit(Kit):
    rules = Feelinks()
    title = "Feelinks"
    blurb = _("How would you feel? Vote in secret, then guess each other, as one team.")
    template = "play/feelinks.jinja"
    table_parts = ("board", "players", "focus", "extra")
    options_form = FeelinksOptions
    table_size = 5
    round_seconds = 240
    paper = FeelinksOnPaper()
    whole_class = FeelinksAsClass
    refusals = REFUSALS
    is_measured = True
    has_hands = False
    interventions = ("approve", "strike", "decline")
    phases = {
        "swap": _("Swapping an emotion"),
        "draw": _("Drawing a card"),
        "approve": _("Waiting for your approval"),
        "choose": _("Choosing a situation"),
        "vote": _("Voting"),
        "guess": _("Guessing"),
        "why": _("Saying why"),
        "talk": _("Talking it over"),
        "alone": _("Too few players: move someone here, or away"),
    }

    def material(self, library: Library, options: Mapping[str, Any]) -> dict[str, Any]:
        return material.for_table(library, options)

    def hand(self, library: Library, options: Mapping[str, Any], seed: int) -> list[int] | None:
        return material.hand(library, options, Random(seed))

    def adapted(self, material: Mapping[str, Any], needs: Needs) -> dict[str, Any]:
        """Everyone gets the same four: a guess, and the figures, need one set of choices."""
        return super().adapted(material, needs) | {"fewer": needs.fewer_feelings}

    def moves_to_adapt(self, state: FeelinksState, needs: Needs) -> list[Move]:
        moves = super().moves_to_adapt(state, needs)
        if state.fewer != needs.fewer_feelings:
            moves.append(Move("fewer", (str(int(needs.fewer_feelings)),)))
        return moves

    def avoiding(
        self, library: Library, options: Mapping[str, Any], tags: Collection[str]
    ) -> dict[str, Any]:
        return avoiding(library, options, tags)

    def cards_met(self, state: FeelinksState) -> dict[int, int]:
        rounds = (*state.past, state.current)
        return {each.revision: each.card for each in rounds if each.revision and each.card}

    def moves_to_withhold(self, state: FeelinksState, material: Mapping[str, Any]) -> list[Move]:
        """Any stand-ins for pins come first, so that the table never runs out of cards."""
        cards = (*material["cards"], *material["pinned"])
        allowed = {(number, int(at)) for number, _theme, situations in cards for at in situations}
        pins = [(card.number, min(card.situations)) for card in state.pinned]
        in_play = [(state.current.card, state.current.situation)] if state.current.card else []
        lost = sum(place not in allowed for place in (*pins, *in_play))
        return _moves_to_pin(state, material)[:lost] + [
            Move("withhold", (str(card.number), str(position)))
            for card in state.cards()
            for position in card.situations
            if (card.number, position) not in allowed
        ]

    def builtin_options(self) -> dict[str, Any]:
        themes = Theme.objects.filter(library__is_builtin=True)
        return {"themes": list(themes.values_list("pk", flat=True))}

    def simulate(self, setup: Setup, habits: Habits, chance: Random) -> tuple[Any, list[Move]]:
        return simulation.play(setup, habits, chance)

    def outcome(self, result: Mapping[str, Any]) -> str:
        if not result["guesses"]:
            return gettext("No guesses were made")
        return ngettext(
            "%(score)s of %(guesses)s right: %(stars)s star",
            "%(score)s of %(guesses)s right: %(stars)s stars",
            result["stars"],
        ) % dict(result)

    def own_answers(self, state: FeelinksState, seat: Seat) -> Iterator[dict[str, Any]]:
        language = current_language()
        names = {slug: face.name for slug, face in texts.emotions(language).items()}
        for round_ in (*state.past, state.current):
            if round_.revision and (vote := round_.votes.get(seat.number)):
                own = [each.guess for each in round_.guesses if each.by == seat.number]
                yield {
                    "situation": texts.wording(round_.revision, language).text,
                    "felt": names[vote],
                    "guessed": [names[guess] for guess in own],
                    "void": round_.void,
                }

    def measured_rounds(self, state: FeelinksState) -> list[MeasuredRound]:
        records = self.rules.history(state)["rounds"]
        return [
            MeasuredRound(record, round_.revision, round_.passes, round_.passed_over)
            for round_, record in zip(state.past, records, strict=True)
            if round_.revision and not record.get("void") and not record.get("computers")
        ]

    def expected_rounds(self, options: Mapping[str, Any], seats: int) -> int:
        return int(options.get("rounds", DEFAULT_ROUNDS))

    def so_far(self, states: Sequence[Any], withdrawn: Collection[int]) -> Markup:
        return so_far(states, withdrawn)

    def shown_votes(
        self, states: Sequence[Any], withdrawn: Collection[int]
    ) -> dict[int, Counter[str]]:
        return shown_votes(states, withdrawn)

    def debrief(self, states: Sequence[Any], withdrawn: Collection[int]) -> list[Slide]:
        return slides(states, withdrawn)


def _moves_to_pin(state: FeelinksState, material: Mapping[str, Any]) -> list[Move]:
    known = {card.number for card in state.pinned}
    known |= {each.card for each in (*state.past, state.current) if each.card}
    fitted = material["fitted"] or {}
    return [
        Move("pin", tuple(map(str, (number, theme, at, pk, *fitted.get(str(pk), ())))))
        for number, theme, situations in material["pinned"]
        for at, pk in situations.items()
        if number not in known
    ]
