"""How a round begins, moves from phase to phase, and ends."""

from games.rules.feelinks import chain, piles
from games.rules.feelinks.state import (
    ALONE,
    APPROVE,
    BEFORE_SITUATION,
    CHOOSE,
    DRAW,
    GUESS,
    SWAP,
    TALK,
    VOTE,
    WHY,
    FeelinksState,
    Guess,
    Round,
)
from games.rules.protocol import OVER, Refused, seats_after


def begin(state: FeelinksState, first_choice: int) -> None:
    """Begin round `state.round`, led by `first_choice` or else the next seat."""
    piles.reject_drawn(state)
    state.current, state.new_emotion = Round(active=first_choice), None
    if state.round > state.rounds or not state.cards():
        state.cause = "" if state.round > state.rounds else "no_cards"
        state.ask(OVER)
        return
    newcomers = state.newcomers()
    state.seats, state.arriving = sorted(state.seats + state.arriving), []
    piles.lay_out_emotions(state)
    if len(state.seats) < 2:
        state.ask(ALONE)
    else:
        state.current.active = state.leader(seats_after(first_choice - 1, state.seats), newcomers)
        if state.fitted is None:
            state.ask(SWAP)
        else:
            ask_for_situation(state)
    state.round_step = state.step


def ask_for_situation(state: FeelinksState) -> None:
    """A pinned one needs no drawing or choosing."""
    if state.pinned:
        pin = state.pinned.pop(0)
        piles.play_situation(state, pin, min(pin.situations))
        state.ask(VOTE)
    elif piles.drawable(state):
        state.ask(DRAW)
    else:
        state.cause = "no_cards"
        state.ask(OVER)


def draw(state: FeelinksState, theme: int) -> None:
    state.current.passed_over += state.drawn.situations.values() if state.drawn else []
    piles.draw_card(state, theme)
    state.ask(APPROVE if state.approve else CHOOSE)


def put_away(state: FeelinksState) -> None:
    if state.current.card is not None:
        state.past.append(state.current)


def advance(state: FeelinksState) -> None:
    put_away(state)
    state.round += 1
    begin(state, state.current.active + 1)


def end_now(state: FeelinksState) -> None:
    """Guesses already made stand. A vote that was still open is not kept."""
    if state.phase != VOTE:
        put_away(state)
    state.current = Round(active=state.current.active)
    state.ask(OVER)


def void(state: FeelinksState) -> None:
    """Void this round or, if it has no situation yet, the one before. Its card leaves the game."""
    if state.current.card is not None:
        voided = state.current
        put_away(state)
    elif counted := [round_ for round_ in state.past if not round_.void]:
        voided = counted[-1]
        state.round -= 1
    else:
        raise Refused("nothing_to_void")
    voided.void = True
    piles.remove_card(state, voided.card)
    begin(state, voided.active)


def withdraw(state: FeelinksState, number: int) -> None:
    was_drawn = state.drawn is not None and state.drawn.number == number
    piles.remove_card(state, number)
    if was_drawn or state.current.card == number:
        state.cause = "withdrawn"
    if state.current.card == number and state.phase == TALK:
        advance(state)
    elif state.current.card == number:
        void(state)
    elif was_drawn or not (state.cards() or state.current.card):
        ask_for_situation(state)


def withhold(state: FeelinksState, number: int, position: int) -> None:
    """Deal this situation no more. A round that is already being played goes on."""
    holders = (each for each in state.cards() if each.number == number)
    if (card := next((each for each in holders if position in each.situations), None)) is None:
        raise Refused("not_now")
    del card.situations[position]
    for pile in state.piles():
        pile[:] = [each for each in pile if each.situations]
    if (card is state.drawn and not card.situations) or not (state.cards() or state.current.card):
        withdraw(state, number)


def hand_lead_on(state: FeelinksState) -> None:
    current = state.current
    others = [seat for seat in state.present() if seat != current.active]
    current.active = state.leader(seats_after(current.active, others), state.newcomers())
    state.ask(state.phase)


def spare(state: FeelinksState, seats: list[int]) -> None:
    state.spared, current = seats, state.current
    in_turn = seats_after(current.active - 1, state.present())
    if state.phase == GUESS and not current.guesses:
        chain.choose_first(state)
        state.ask(GUESS)
    elif state.phase in BEFORE_SITUATION and state.leader(in_turn, state.newcomers()) != in_turn[0]:
        hand_lead_on(state)


def set_fewer(state: FeelinksState, fewer: bool) -> None:
    """A round that has its situation keeps its emotions, since some may have been voted for."""
    state.fewer = fewer
    if state.phase in BEFORE_SITUATION:
        piles.lay_out_emotions(state)


def close_vote_if_complete(state: FeelinksState) -> None:
    if all(seat in state.current.votes for seat in state.present()):
        chain.open_chain(state)
        ask_next_guess(state)


def ask_next_guess(state: FeelinksState) -> None:
    state.ask(GUESS if chain.targets(state.current) else TALK)


def guess(state: FeelinksState, made: Guess) -> None:
    state.current.guesses.append(made)
    state.current.guesser, state.current.aim = made.about, None
    if state.says_why:
        state.ask(WHY)
    else:
        ask_next_guess(state)


def drop_out(state: FeelinksState, seat: int) -> None:
    """Take a seat out of the rest of this round, whatever the phase."""
    current = state.current
    current.out.append(seat)
    # Guesses stand: a target's vote scores one, and a guesser's is part of their own answers.
    if not chain.has_taken_part(current, seat):
        current.votes.pop(seat, None)
    if not state.present():
        state.cause = "too_few_in_round"
        advance(state)
    elif state.phase in BEFORE_SITUATION and seat == current.active:
        hand_lead_on(state)
    elif state.phase == VOTE:
        close_vote_if_complete(state)
    elif state.phase == WHY and seat == current.guesser:
        chain.hand_back(current, seat)
    elif state.phase == GUESS and current.first is not None and not current.guesses:
        if seat == current.guesser:
            chain.hand_back(current, seat)
        chain.choose_first(state)
        ask_next_guess(state)
    elif state.phase == GUESS and seat == current.guesser:
        chain.hand_back(current, seat)
        ask_next_guess(state)
    elif state.phase == GUESS and not chain.targets(current):
        state.ask(TALK)


def leave(state: FeelinksState, seat: int) -> None:
    state.seats.remove(seat)
    if state.phase == ALONE:
        return
    if len(state.seats) < 2:
        state.cause = "too_few_in_round"
    if len(state.seats) < 2 and not state.current.guesses:
        begin(state, state.current.active)  # an unplayable round is not used up
    elif len(state.seats) < 2:
        advance(state)
    elif seat not in state.current.out:
        drop_out(state, seat)


def waiting(state: FeelinksState) -> list[int]:
    current = state.current
    if state.phase == VOTE:
        return [seat for seat in state.present() if seat not in current.votes]
    if state.phase == GUESS and current.guesser is not None:
        return [current.guesser]
    if state.phase in (WHY, TALK):
        # Whoever was guessed last speaks last, so they move the table on. People set the pace.
        speaker = current.guesses[-1].about if current.guesses else current.active
        people = [seat for seat in state.seats if seat not in state.computers]
        present = [seat for seat in people if seat not in current.out]
        return seats_after(speaker - 1, present or people or state.seats)[:1]
    return [current.active] if state.phase in (SWAP, DRAW, CHOOSE) else []
