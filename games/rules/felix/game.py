"""Felix: give a clue for a picture, play pictures that fit it, then find the storyteller's."""

from random import Random
from typing import Any

import msgspec

from games.rules.felix import rounds, scoring
from games.rules.felix.state import (
    ANY_IDEA,
    APPROVE,
    FOR_TEACHER,
    MAX_TELLINGS,
    MIN_SEATS,
    PICTURES_PER_SEAT,
    PLAY,
    REVEAL,
    TELL,
    VOTE,
    FelixState,
    Options,
    Round,
    Typed,
)
from games.rules.felix.view import View, view
from games.rules.protocol import Game, Move, Refused, Setup

LONG_SHOT = 0.05  # a computer's liking for a picture that does not fit; the best fit has 1


class Felix(Game[FelixState, View]):
    slug = "felix"
    min_seats = MIN_SEATS
    max_seats = 6
    state_type = FelixState

    def start(self, setup: Setup) -> FelixState:
        options = msgspec.convert(setup.options, Options)
        if not 1 <= options.tellings <= MAX_TELLINGS:
            raise Refused("round_count")
        state = FelixState(
            **self.seating(setup),
            rounds=setup.seats * options.tellings,
            approve=options.approve,
            ideas=options.ideas if setup.computers else {},
            picture_count=len(options.pictures),
            pile=[],
            discards=list(options.pictures),
            current=Round(storyteller=0),
        )
        check_pictures(state, setup.seats)
        rounds.begin(state, 0)
        return state

    def moves(self, state: FelixState, seat: int) -> list[Move]:
        if seat not in self.waiting(state):
            return []
        hand, current = state.hands[seat], state.current
        if state.phase == TELL:
            return [
                Move("tell", (picture, idea), seat)
                for picture in hand
                for idea in [each for each in state.ideas if picture in state.ideas[each]]
                or [ANY_IDEA]
            ]
        if state.phase == PLAY:
            return [Move("play", (picture,), seat) for picture in hand]
        if state.phase == VOTE:
            others = [picture for picture in current.shown if picture != current.played[seat]]
            return [Move("vote", (picture,), seat) for picture in others]
        return [Move("next", (), seat)]

    def play(self, state: FelixState, seat: int, move: Move) -> None:
        offered, current = self.moves(state, seat), state.current
        if not offered:
            raise Refused("not_your_turn")
        if move.kind != offered[0].kind:
            raise Refused("illegal")
        if move.kind != "next" and not move.args:
            raise Refused("choose_picture")
        if move.kind == "tell" and move not in offered:
            self.tell_typed(state, seat, move)
        elif move not in offered:
            raise Refused("illegal")
        elif move.kind == "tell":
            picture, current.clue = move.args
            fits = state.ideas.get(move.args[1], [])
            current.fits = state.chance().sample(fits, len(fits))
            rounds.put_down(state, seat, picture)
            state.ask(PLAY)
        elif move.kind == "play":
            rounds.put_down(state, seat, move.args[0])
        elif move.kind == "vote":
            current.votes[seat] = move.args[0]
        else:
            rounds.advance(state)
        rounds.move_on_if_ready(state)

    def tell_typed(self, state: FelixState, seat: int, move: Move) -> None:
        """`moves` can list only ready-made clues. A typed one has the picture, the clue's id,
        maybe FOR_TEACHER, and then the pictures that the clue fits."""
        picture, clue = move.args[0], move.number(1)
        if picture not in state.hands[seat]:
            raise Refused("illegal")
        state.typed.append(Typed(clue, seat))
        state.current.clue = clue
        state.current.fits = [each for each in move.args[2:] if each != FOR_TEACHER]
        rounds.put_down(state, seat, picture)
        state.ask(APPROVE if state.approve or FOR_TEACHER in move.args else PLAY)

    def intervene(self, state: FelixState, move: Move) -> None:
        if move.kind == "approve" and state.phase == APPROVE:
            state.ask(PLAY)
            rounds.move_on_if_ready(state)
        elif move.kind == "strike":
            self.strike(state, move.number())
        elif move.kind == "withhold" and move.args and move.args[0] in state.pictures():
            state.withheld.append(move.args[0])
            state.picture_count -= 1
        else:
            super().intervene(state, move)
        # A newcomer who was keeping the game alive may have left again.
        if not state.over and rounds.is_too_small(state):
            rounds.end_too_small(state)

    def strike(self, state: FelixState, clue: int) -> None:
        """Before the reveal the storyteller tries again. After it, only the words go."""
        typed = next((each for each in state.typed if each.clue == clue and not each.struck), None)
        if typed is None:
            raise Refused("not_now")
        typed.struck = True
        if clue != state.current.clue:
            return
        state.cause = "struck"
        if state.phase != REVEAL:
            rounds.ask_for_another_clue(state)

    def skip_step(self, state: FelixState, seat: int) -> None:
        if state.phase == REVEAL:
            rounds.advance(state)
        else:
            rounds.drop_out(state, seat)

    def can_pass(self, state: FelixState, seat: int) -> bool:
        return not state.over and seat in state.present()

    def excuse(self, state: FelixState, seat: int) -> None:
        rounds.drop_out(state, seat)

    def leave(self, state: FelixState, seat: int) -> None:
        rounds.leave(state, seat)

    def arrive(self, state: FelixState, seat: int) -> None:
        check_pictures(state, len(state.seats) + len(state.arriving) + 1)
        state.arriving.append(seat)

    def spare(self, state: FelixState, seats: list[int]) -> None:
        rounds.spare(state, seats)

    def void(self, state: FelixState) -> None:
        rounds.void(state)

    def end(self, state: FelixState) -> None:
        rounds.end_now(state)

    def waiting(self, state: FelixState) -> list[int]:
        return rounds.waiting(state)

    def awaits_teacher(self, state: FelixState) -> bool:
        return state.phase == APPROVE

    def is_secret(self, state: FelixState) -> bool:
        return state.phase in (TELL, PLAY, VOTE)

    def view(self, state: FelixState, seat: int | None, *, recall: bool = True) -> View:
        return view(state, seat, recall=recall)

    def teacher_view(self, state: FelixState) -> View:
        seen = view(state, None, recall=False)
        seen.clue, seen.typed = state.standing(state.current.clue), list(state.typed)
        return seen

    def computer_move(self, view: View, moves: list[Move], chance: Random) -> Move:
        if view.phase in (PLAY, VOTE):
            offered = [move.args[0] for move in moves]
            fits = [picture for picture in view.fits if picture in offered]
            liking = {picture: 1 / rank for rank, picture in enumerate(fits, 1)}
            return chance.choices(moves, [liking.get(each, LONG_SHOT) for each in offered])[0]
        return chance.choice([move for move in moves if ANY_IDEA not in move.args] or moves)

    def result(self, state: FelixState) -> dict[str, Any]:
        return {"scores": scoring.scores(state), "winners": scoring.winners(state)}

    def history(self, state: FelixState) -> dict[str, Any]:
        return {"rounds": [round_record(state, round_) for round_ in state.past]}


def check_pictures(state: FelixState, seats: int) -> None:
    if state.picture_count < seats * PICTURES_PER_SEAT:
        raise Refused("few_pictures")


def round_record(state: FelixState, round_: Round) -> dict[str, Any]:
    record: dict[str, Any] = {
        "storyteller": round_.storyteller,
        "clue": state.standing(round_.clue),
        "played": {str(seat): picture for seat, picture in sorted(round_.played.items())},
        "votes": {str(seat): picture for seat, picture in sorted(round_.votes.items())},
    }
    if round_.void:
        record |= {"void": True, "votes": {}}
    elif voted := sorted(seat for seat in round_.votes if seat in state.computers):
        record["computers"] = voted
    return record
