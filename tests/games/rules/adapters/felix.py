from itertools import pairwise

from games.rules.protocol import Move
from tests.games.rules.adapters.base import Adapter


class FelixAdapter(Adapter):
    typed_moves = ("clue",)

    def material(self, kit, library, chance):
        material = super().material(kit, library, chance)
        # Just enough for a full table, so that the discards are shuffled back in.
        pictures = chance.sample(material["pictures"], 40)
        return material | {"pictures": pictures, "tellings": 1, "approve": chance.random() < 0.5}

    def cards(self, state):
        held = [picture for hand in state.hands.values() for picture in hand]
        return [*state.pile, *state.discards, *held, *state.current.played.values()]

    def secrets(self, state):
        current = state.current
        yield "the order of the pile", [], lambda copy: copy.pile.reverse()

        for seat in state.seats:

            def redeal(copy, seat=seat):
                source = copy.pile or copy.discards
                if source and copy.hands[seat]:
                    copy.hands[seat][0], source[0] = source[0], copy.hands[seat][0]

            yield "a hand", [seat], redeal

        if state.phase == "reveal":
            return
        for seat in () if current.shown else current.played:

            def replay(copy, seat=seat):
                played, hand = copy.current.played, copy.hands[seat]
                played[seat], hand[0] = hand[0], played[seat]

            yield "a played picture", [seat], replay

        owners = list(current.played) if current.shown else []
        for one, other in pairwise(owners):

            def change_owners(copy, one=one, other=other):
                played = copy.current.played
                played[one], played[other] = played[other], played[one]

            yield "whose picture it is", [one, other], change_owners

        for seat in current.votes:

            def revote(copy, seat=seat):
                taken = (copy.current.votes[seat], copy.current.played[seat])
                copy.current.votes[seat] = next(p for p in copy.current.shown if p not in taken)

            yield "a vote", [seat], revote

    def completed(self, move, chance):
        if move.kind == "tell" and chance.random() < 0.5:
            return Move("clue", (move.args[0], str(chance.randrange(1, 10**6))), move.seat)
        return move

    def interventions(self, state):
        return [Move("strike", (str(each.clue),)) for each in state.typed[-2:]]

    def approval(self, state):
        return Move("approve")
