"""What one viewer may see of a Feelinks table."""

from msgspec import Struct

from games.rules.feelinks import chain, piles, rounds, scoring
from games.rules.feelinks.state import CHOOSE, DRAW, GUESS, SWAP, VOTE, WHY, FeelinksState


class Reveal(Struct, frozen=True):
    by: int
    about: int
    guess: str
    vote: str


class View(Struct, kw_only=True):
    seat: int | None  # only while it is waited for, so that onlookers' views are equal
    phase: str
    seats: list[int]
    active: int
    waiting: list[int]
    emotions: list[str]  # with "something else", where that is a choice
    new_emotion: str | None
    themes: list[int]  # that this viewer may draw from
    card: int | None
    offer: dict[int, int]  # the drawn card's situations, for whoever is choosing
    revision: int | None
    is_out: bool
    has_voted: bool
    own_vote: str | None
    targets: list[int]
    aim: int | None
    is_chain_complete: bool
    reveals: list[Reveal]
    is_last_round: bool
    score: int
    guesses: int
    stars: int
    track_length: int
    played: list[int]  # the revisions of the rounds that counted


def view(state: FeelinksState, seat: int | None, *, recall: bool) -> View:
    current, drawn = state.current, state.drawn
    leads = seat == current.active
    chooses = leads and state.phase == CHOOSE
    draws = leads and state.phase in (SWAP, DRAW, CHOOSE) and not state.pinned
    targets = chain.targets(current) if state.phase in (GUESS, WHY) else []
    votes = seat is not None and state.phase == VOTE
    waiting = rounds.waiting(state)
    score, guesses = scoring.tally(state)
    return View(
        seat=seat if seat in waiting else None,
        phase=state.phase,
        seats=list(state.seats),
        active=current.active,
        waiting=waiting,
        emotions=state.choices(),
        new_emotion=state.new_emotion,
        themes=piles.drawable_themes(state) if draws else [],
        card=drawn.number if drawn and chooses else current.card,
        offer=dict(drawn.situations) if drawn and chooses else {},
        revision=current.revision,
        is_out=seat in current.out,
        has_voted=seat in current.votes,
        own_vote=current.votes.get(seat) if seat is not None and votes and recall else None,
        targets=targets if seat == current.guesser else [],
        aim=current.aim if seat == current.guesser else None,
        is_chain_complete=state.phase == WHY and not targets,
        reveals=[
            Reveal(guess.by, guess.about, guess.guess, current.votes[guess.about])
            for guess in current.guesses
        ],
        is_last_round=state.round >= state.rounds,
        score=score,
        guesses=guesses,
        stars=scoring.stars(score, guesses),
        track_length=scoring.track_length(state),
        played=[each.revision for each in state.past if each.revision and not each.void],
    )
