"""A Feelinks table to play by hand in tests."""

from games.rules.feelinks import Feelinks
from games.rules.protocol import Move, Setup

RULES = Feelinks()
CIRCLE = [f"circle{n}" for n in range(9)]
CROSS = [f"cross{n}" for n in range(9)]


def cards(count, theme=1, first=1):
    numbers = range(first, first + count)
    return [[n, theme, {str(place): n * 10 + place for place in (1, 2, 3)}] for n in numbers]


class Table:
    def __init__(self, seats=4, *, deck=None, seed=1, **options):
        material = {"cards": deck or cards(40), "circle": CIRCLE, "cross": CROSS, **options}
        self.state = RULES.start(Setup(seed, seats, material))

    def do(self, seat, kind, *args):
        self.state = RULES.apply(self.state, Move(kind, tuple(map(str, args)), seat))
        return self

    def teacher(self, kind, *args):
        return self.do(None, kind, *args)

    @property
    def waiting(self):
        return RULES.waiting(self.state)

    def view(self, seat=None):
        return RULES.view(self.state, seat)

    def first_move(self):
        self.state = RULES.apply(self.state, RULES.moves(self.state, self.waiting[0])[0])

    def until(self, phase):
        while self.state.phase != phase:
            self.first_move()
        return self

    def vote_all(self):
        """Each seat votes for the emotion whose place matches its number."""
        self.until("vote")
        for seat in self.waiting:
            self.do(seat, "vote", self.emotion(seat))
        return self

    def emotion(self, seat):
        return self.state.emotions()[seat % 6]

    def guess(self, by, about, right=True):
        return self.do(by, "guess", self.emotion(about + (not right)), about)

    def play_round(self):
        self.until("talk").first_move()
        return self

    @property
    def record(self):
        return RULES.record(self.state)
