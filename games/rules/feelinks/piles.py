"""Drawing from the emotion decks and from the situation cards."""

from games.rules.feelinks.state import SHOWN_PER_DECK, Card, EmotionDeck, FeelinksState


def deal_emotions(state: FeelinksState, emotions: list[str]) -> EmotionDeck:
    shuffled = state.chance().sample(emotions, len(emotions))
    return EmotionDeck(shown=shuffled[:SHOWN_PER_DECK], pile=shuffled[SHOWN_PER_DECK:])


def fit_emotions(state: FeelinksState, revision: int) -> list[str]:
    """The situation's own, or else some from each deck, in an order that hints at nothing."""
    chance, everything = state.chance(), [each for deck in state.decks for each in deck.pile]
    listed = [everything[place] for place in (state.fitted or {}).get(revision, ())]
    shown = (_likeliest(state, listed) if state.fewer else listed) or [
        each for deck in state.decks for each in chance.sample(deck.pile, state.per_deck)
    ]
    return chance.sample(shown, len(shown))


def _likeliest(state: FeelinksState, listed: list[str]) -> list[str]:
    """The first that a situation lists, with at least one from each deck."""
    one_each = [
        each for deck in state.decks for each in [slug for slug in listed if slug in deck.pile][:1]
    ]
    return list(dict.fromkeys(one_each + listed))[: len(state.decks) * state.per_deck]


def lay_out_emotions(state: FeelinksState) -> None:
    """Put away or turn up emotions, until as many are on show as the table plays with."""
    for deck in state.decks if state.fitted is None else ():
        while len(deck.shown) > state.per_deck:
            deck.pile.insert(0, deck.shown.pop())
        while len(deck.shown) < state.per_deck:
            deck.shown.append(_top_emotion(state, deck))


def _top_emotion(state: FeelinksState, deck: EmotionDeck) -> str:
    if not deck.pile:
        deck.pile, deck.discards = state.chance().sample(deck.discards, len(deck.discards)), []
    return deck.pile.pop()


def set_pinned_aside(state: FeelinksState) -> None:
    """A pinned situation's card counts as played, so it comes again only when the rest run out."""
    for pin in state.pinned:
        for card in (each for each in state.fresh if each.number == pin.number):
            card.situations.pop(min(pin.situations), None)
    numbers = {pin.number for pin in state.pinned}
    state.played = [card for card in state.fresh if card.number in numbers and card.situations]
    state.fresh = [card for card in state.fresh if card.number not in numbers]


def swap_emotion(state: FeelinksState, emotion: str) -> None:
    deck = next(deck for deck in state.decks if emotion in deck.shown)
    # Drawn before the discard goes down, so that it cannot come straight back.
    state.new_emotion = deck.shown[deck.shown.index(emotion)] = _top_emotion(state, deck)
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
    current.emotions = (
        state.emotions() if state.fitted is None else fit_emotions(state, current.revision)
    )
    state.drawn = None
    if card.situations:
        state.played.append(card)


def pin(state: FeelinksState, card: Card, feelings: list[int]) -> None:
    """Play its one situation after those that are pinned already."""
    remove_card(state, card.number)
    state.pinned.append(card)
    if state.fitted is not None:
        state.fitted |= dict.fromkeys(card.situations.values(), feelings)


def remove_card(state: FeelinksState, number: int | None) -> None:
    for pile in state.piles():
        pile[:] = [card for card in pile if card.number != number]
    if state.drawn and state.drawn.number == number:
        state.drawn = None
