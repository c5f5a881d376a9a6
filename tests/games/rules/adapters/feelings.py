from games.rules.feelings import cards
from tests.games.rules.adapters.base import Adapter


class FeelingsAdapter(Adapter):
    def cards(self, state):
        laid = [card for sets in state.laid for each in sets for card in each]
        return [*state.pile, *laid, *(card for hand in state.held for card in hand)]

    def secrets(self, state):
        yield "the order of the pile", [], lambda copy: copy.pile.reverse()
        if state.over:
            return
        for seat in state.seats:

            def redeal(copy, seat=seat):
                size, turn = len(copy.held[seat]), copy.turn
                hand = cards.in_order(copy.pile[:size])
                copy.pile[:size], copy.held[seat] = copy.held[seat], hand
                turn.received[seat] = tuple(hand[:1])
                if seat == turn.roller:
                    turn.offered = tuple(hand[: len(turn.offered)])

            yield "a hand", [seat], redeal
