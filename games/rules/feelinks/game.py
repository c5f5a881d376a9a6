"""Feelinks: swap an emotion, choose a situation, vote in secret, guess in a chain, and talk."""

from random import Random
from typing import Any

import msgspec

from games.rules.feelinks import chain, piles, rounds, scoring
from games.rules.feelinks.state import (
    ALONE,
    APPROVE,
    BEFORE_SITUATION,
    CHOOSE,
    GUESS,
    MAX_ROUNDS,
    SWAP,
    TALK,
    VOTE,
    WHY,
    Card,
    EmotionDeck,
    FeelinksState,
    Guess,
    Options,
    Round,
)
from games.rules.feelinks.view import View, view
from games.rules.protocol import Game, Move, Refused, Setup


class Feelinks(Game[FeelinksState, View]):
    slug = "feelinks"
    min_seats = 2
    max_seats = 8
    state_type = FeelinksState

    def start(self, setup: Setup) -> FeelinksState:
        options = msgspec.convert(setup.options, Options, str_keys=True)
        if not 1 <= options.rounds <= MAX_ROUNDS:
            raise Refused("round_count")
        state = FeelinksState(
            **self.seating(setup),
            rounds=options.rounds,
            approve=options.approve,
            decks=[],
            fresh=options.cards,
            current=Round(active=0),
            pinned=options.pinned,
            fitted=options.fitted,
            says_why=options.says_why,
            fewer=options.fewer,
        )
        state.decks = [
            piles.deal_emotions(state, deck) if state.fitted is None else EmotionDeck([], deck)
            for deck in (options.circle, options.cross)
        ]
        piles.set_pinned_aside(state)
        rounds.begin(state, 0)
        return state

    def moves(self, state: FeelinksState, seat: int) -> list[Move]:
        def each(kind: str, choices: Any) -> list[Move]:
            return [Move(kind, (str(choice),), seat) for choice in choices]

        if state.phase == VOTE:
            return each("vote", state.choices()) if seat in state.present() else []
        if seat not in self.waiting(state):
            return []
        if state.phase == SWAP:
            # With one theme there is nothing to decide about the draw, so it can be the same move.
            themes = [] if state.pinned else piles.drawable_themes(state)
            draws = [(), *([(str(themes[0]),)] if len(themes) == 1 else [])]
            return [Move("swap", (out, *draw), seat) for draw in draws for out in state.emotions()]
        if state.phase == GUESS:
            return [
                Move("guess", (emotion, str(about)), seat)
                for about in chain.targets(state.current)
                for emotion in state.choices()
            ]
        if state.phase == WHY:
            # Likewise, going on can name whom to guess or, after the last guess, end the round.
            targets = chain.targets(state.current)
            shortcuts = each("aim", targets if seat == state.current.guesser else ())
            return [Move("go-on", (), seat), *(shortcuts if targets else [Move("next", (), seat)])]
        if state.phase == TALK:
            return [Move("next", (), seat)]
        situations = state.drawn.situations if state.drawn else {}
        return each("choose", situations) + each("draw", piles.drawable_themes(state))

    def play(self, state: FeelinksState, seat: int, move: Move) -> None:
        offered = self.moves(state, seat)
        if move not in offered:
            if move.kind == "guess" and len(move.args) == 1 and state.phase == GUESS and offered:
                raise Refused("choose_who")
            raise Refused("illegal" if offered else "not_your_turn")
        current = state.current
        match move.kind:
            case "swap":
                piles.swap_emotion(state, move.args[0])
                rounds.ask_for_situation(state)
                if move.args[1:]:
                    rounds.draw(state, move.number(1))
            case "draw":
                rounds.draw(state, move.number())
            case "choose" if state.drawn:
                piles.play_situation(state, state.drawn, move.number())
                state.ask(VOTE)
            case "vote":
                current.votes[seat] = move.args[0]
                rounds.close_vote_if_complete(state)
            case "guess":
                rounds.guess(state, Guess(by=seat, about=move.number(1), guess=move.args[0]))
            case "go-on" | "aim":
                current.aim = move.number() if move.args else None
                rounds.ask_next_guess(state)
            case "next":
                rounds.advance(state)

    def intervene(self, state: FeelinksState, move: Move) -> None:
        offered = state.drawn if state.phase == APPROVE else None
        match move.kind:
            case "withdraw":
                rounds.withdraw(state, move.number())
            case "withhold":
                rounds.withhold(state, move.number(), move.number(1))
            case "pin":
                card = Card(move.number(0), move.number(1), {move.number(2): move.number(3)})
                piles.pin(state, card, [move.number(at) for at in range(4, len(move.args))])
            case "fewer":
                rounds.set_fewer(state, bool(move.number()))
            case "approve" if offered:
                state.ask(CHOOSE)
            case "strike" if offered and move.number() in offered.situations:
                del offered.situations[move.number()]
                if not offered.situations:
                    rounds.withdraw(state, offered.number)
            case "decline" if offered:
                rounds.withdraw(state, offered.number)
            case _:
                super().intervene(state, move)

    def skip_step(self, state: FeelinksState, seat: int) -> None:
        if state.phase == TALK:
            rounds.advance(state)
        elif state.phase == WHY:
            rounds.ask_next_guess(state)
        elif state.phase in BEFORE_SITUATION and len(state.present()) > 1:
            rounds.hand_lead_on(state)
        else:
            rounds.drop_out(state, seat)

    def can_pass(self, state: FeelinksState, seat: int) -> bool:
        return not state.over and state.phase != ALONE and seat in state.present()

    def excuse(self, state: FeelinksState, seat: int) -> None:
        rounds.drop_out(state, seat)

    def pass_round(self, state: FeelinksState, seat: int) -> None:
        state.current.passes += state.phase in (VOTE, GUESS, WHY)
        rounds.drop_out(state, seat)

    def leave(self, state: FeelinksState, seat: int) -> None:
        rounds.leave(state, seat)

    def arrive(self, state: FeelinksState, seat: int) -> None:
        state.arriving.append(seat)
        if state.phase == ALONE:
            rounds.begin(state, state.current.active)

    def spare(self, state: FeelinksState, seats: list[int]) -> None:
        rounds.spare(state, seats)

    def void(self, state: FeelinksState) -> None:
        rounds.void(state)

    def finish(self, state: FeelinksState) -> None:
        if state.phase == ALONE:
            rounds.end_now(state)
        else:
            state.rounds = state.round

    def end(self, state: FeelinksState) -> None:
        rounds.end_now(state)

    def waiting(self, state: FeelinksState) -> list[int]:
        return rounds.waiting(state)

    def awaits_teacher(self, state: FeelinksState) -> bool:
        return state.phase in (APPROVE, ALONE)

    def is_secret(self, state: FeelinksState) -> bool:
        return state.phase == VOTE

    def view(self, state: FeelinksState, seat: int | None, *, recall: bool = True) -> View:
        return view(state, seat, recall=recall)

    def teacher_view(self, state: FeelinksState) -> View:
        seen = view(state, None, recall=False)
        if state.drawn:
            seen.card, seen.offer = state.drawn.number, dict(state.drawn.situations)
        return seen

    def computer_move(self, view: View, moves: list[Move], chance: Random) -> Move:
        return chance.choice([move for move in moves if move.kind == "choose"] or moves)

    def result(self, state: FeelinksState) -> dict[str, Any]:
        score, guesses = scoring.tally(state)
        return {"score": score, "guesses": guesses, "stars": scoring.stars(score, guesses)}

    def history(self, state: FeelinksState) -> dict[str, Any]:
        variant = {} if state.fitted is None else {"variant": "fitted"}
        return {**variant, "rounds": [round_record(each, state.computers) for each in state.past]}


def round_record(round_: Round, computers: list[int]) -> dict[str, Any]:
    """Whoever dropped out has no vote here, unless the table had already seen it."""
    seats = sorted({*round_.voters(), *(guess.about for guess in round_.guesses)})
    record: dict[str, Any] = {
        "active": round_.active,
        "card": round_.card,
        "situation": round_.situation,
        "emotions": round_.emotions,
        "votes": {str(seat): round_.votes[seat] for seat in seats},
        "guesses": [msgspec.structs.asdict(guess) for guess in round_.guesses],
    }
    if round_.void:
        record |= {"void": True, "votes": {}, "guesses": []}
    elif voted := sorted(seat for seat in round_.votes if seat in computers):
        record["computers"] = voted
    return record
