"""Drawing from the emotion decks and from the situation cards."""

from games.rules.feelinks.state import SHOWN_PER_DECK, Card, EmotionDeck, FeelinksState


def deal_emotions(state: FeelinksState, emotions: list[str]) -> EmotionDeck:
    shuffled = state.chance().sample(emotions, len(emotions))
    return EmotionDeck(shown=shuffled[:SHOWN_PER_DECK], pile=shuffled[SHOWN_PER_DECK:])


def swap_emotion(state: FeelinksState, emotion: str) -> None:
    deck = next(deck for deck in state.decks if emotion in deck.shown)
    if not deck.pile:
        # Rebuilt before the discard goes down, so that it cannot come straight back.
        deck.pile, deck.discards = state.chance().sample(deck.discards, len(deck.discards)), []
    state.new_emotion = deck.shown[deck.shown.index(emotion)] = deck.pile.pop()
    deck.discards.append(emotion)


def drawable(state: FeelinksState) -> list[Card]:
    """Unseen cards come first, then rejected ones, then played ones with situations left."""
    return state.fresh or state.rejected or state.played


def drawable_themes(state: FeelinksState) -> list[int]:
    return sorted({card.theme for card in drawable(state)})


def draw_card(state: FeelinksState, theme: int) -> None:
    if not state.fresh:
        pile = drawable(state)
        state.fresh = pile.copy()
        pile.clear()
    card = state.chance().choice([card for card in state.fresh if card.theme == theme])
    state.fresh.remove(card)
    reject_drawn(state)
    state.drawn = card


def reject_drawn(state: FeelinksState) -> None:
    if state.drawn:
        state.rejected.append(state.drawn)
        state.drawn = None


def play_situation(state: FeelinksState, card: Card, position: int) -> None:
    current = state.current
    current.card, current.situation = card.number, position
    current.revision = card.situations.pop(position)
    current.passed_over += card.situations.values()
    state.drawn = None
    if card.situations:
        state.played.append(card)


def remove_card(state: FeelinksState, number: int | None) -> None:
    for pile in (state.fresh, state.rejected, state.played):
        pile[:] = [card for card in pile if card.number != number]
    if state.drawn and state.drawn.number == number:
        state.drawn = None
