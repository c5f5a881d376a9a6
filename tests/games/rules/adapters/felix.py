from itertools import combinations

from games.rules.felix.state import PICTURES_PER_SEAT
from games.rules.protocol import Move
from tests.games.rules.adapters.base import Adapter


class FelixAdapter(Adapter):
    def material(self, kit, library, chance):
        material = super().material(kit, library, chance)
        # The fewest that a full table needs, so that the pile is rebuilt.
        pictures = chance.sample(material["pictures"], kit.rules.max_seats * PICTURES_PER_SEAT)
        return material | {"pictures": pictures, "tellings": 1, "approve": chance.random() < 0.4}

    def cards(self, state):
        held = [picture for hand in state.hands.values() for picture in hand]
        return [*state.pile, *state.discards, *held, *state.current.played.values()]

    def completed(self, move, chance):
        if move.kind == "tell" and chance.random() < 0.8:
            return Move("tell", (move.args[0], str(chance.randrange(10**9))), move.seat)
        return move

    def secrets(self, state):
        current = state.current
        yield "the order of the pile", [], lambda copy: copy.pile.reverse()

        for seat in state.seats if state.pile else []:

            def redeal(copy, seat=seat):
                copy.hands[seat][0], copy.pile[0] = copy.pile[0], copy.hands[seat][0]

            def play_another(copy, seat=seat):
                played = copy.current.played
                played[seat], copy.pile[0] = copy.pile[0], played[seat]

            yield "a hand", [seat], redeal
            if seat in current.played and not current.shown:
                yield "a played picture", [seat], play_another

        if state.phase == "approve":
            knowers = [current.storyteller, "teacher"]
            yield "an unapproved clue", knowers, lambda copy: setattr(copy.current, "clue", 0)

        if state.phase == "vote":
            yield from self.secrets_of_the_vote(current)

    def secrets_of_the_vote(self, current):
        for first, second in combinations(current.played, 2):

            def swap(copy, first=first, second=second):
                played = copy.current.played
                played[first], played[second] = played[second], played[first]

            yield "a picture's owner", [first, second], swap

        for seat, vote in current.votes.items():
            other = next(each for each in current.shown if each != vote)

            def revote(copy, seat=seat, other=other):
                copy.current.votes[seat] = other

            yield "a vote", [seat], revote

    def interventions(self, state):
        return [Move("approve"), *(Move("strike", (str(each.clue),)) for each in state.typed[-2:])]

    def approval(self, state):
        return Move("approve")
