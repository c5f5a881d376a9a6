from games.rules.protocol import Move
from tests.games.rules.adapters.base import Adapter


class FeelinksAdapter(Adapter):
    discards = True

    def material(self, kit, library, chance):
        material = super().material(kit, library, chance)
        # So few cards that some games go through the piles again, or run out.
        cards = chance.sample(material["cards"], chance.choice((1, 2, 12)))
        return material | {"cards": cards, "rounds": 4, "approve": chance.random() < 0.3}

    def cards(self, state):
        piles = [*state.fresh, *state.rejected, *state.played, *filter(None, [state.drawn])]
        rounds = [*state.past, state.current]
        return [
            *(name for deck in state.decks for name in (*deck.shown, *deck.pile, *deck.discards)),
            *(revision for card in piles for revision in card.situations.values()),
            *(each.revision for each in rounds if each.revision),
        ]

    def secrets(self, state):
        def reorder(copy):
            for pile in (copy.fresh, *(deck.pile for deck in copy.decks)):
                pile.reverse()

        yield "the order of the piles", [], reorder

        revealed = {guess.about for guess in state.current.guesses}
        for seat in set(state.current.votes) - revealed:

            def revote(copy, seat=seat):
                votes = copy.current.votes
                votes[seat] = next(each for each in copy.emotions() if each != votes[seat])

            yield "a vote", [seat], revote

    def interventions(self, state):
        card = state.drawn.number if state.drawn else state.current.card or 1
        strikes = [Move("strike", (str(position),)) for position in (1, 2, 3)]
        return [Move("withdraw", (str(card),)), Move("decline"), *strikes]

    def approval(self, state):
        return Move("approve") if state.phase == "approve" else None
