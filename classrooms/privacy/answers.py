"""One seat's own answers, built field by field.

Nothing here depends on what another seat chose in secret: a guess comes without whom it was about
and whether it was right, and there is no score. Either would give a classmate's answer away.
"""

from collections.abc import Iterator
from typing import Any

from content import texts
from content.languages import current_language
from content.models import Picture
from games.kits.felix import clues
from games.models import Seat
from games.rules.feelings.state import FeelingsState
from games.rules.feelinks.state import FeelinksState
from games.rules.felix import FelixState
from games.tables.records import state_of

Answer = dict[str, Any]


def own_answers(seat: Seat) -> list[Answer]:
    state = state_of(seat.table)
    answers = READERS[seat.table.game](state, seat)
    return [{key: value for key, value in each.items() if value} for each in answers]


def _feelinks(state: FeelinksState, seat: Seat) -> Iterator[Answer]:
    language = current_language()
    names = {slug: face.name for slug, face in texts.emotions(language).items()}
    for round_ in (*state.past, state.current):
        if round_.revision and (vote := round_.votes.get(seat.number)):
            own = [each.guess for each in round_.guesses if each.by == seat.number]
            yield {
                "situation": texts.wording(round_.revision, language).text,
                "felt": names[vote],
                "guessed": [names[guess] for guess in own],
                "void": round_.void,
            }


def _felix(state: FelixState, seat: Seat) -> Iterator[Answer]:
    """Typed clues are listed with the session, since a struck one belongs to no round."""
    for round_ in (*state.past, state.current):
        if played := round_.played.get(seat.number):
            vote, clue = round_.votes.get(seat.number), round_.clue
            shown = {each.slug: each for each in Picture.objects.filter(slug__in=(played, vote))}
            is_own = round_.storyteller == seat.number
            yield {
                "clue": is_own and clues.words([clue], current_language())[clue],
                "played": shown[played].local("description"),
                "voted_for": vote and shown[vote].local("description"),
                "void": round_.void,
            }


def _feelings(state: FeelingsState, seat: Seat) -> Iterator[Answer]:
    """A seat can change hands here, so only its last occupant has its cards."""
    if not seat.table.seats.filter(number=seat.number, pk__gt=seat.pk).exists():
        laid = [card for each in state.laid[seat.number] for card in each]
        yield {"laid": laid, "held": state.held[seat.number]}


READERS: dict[str, Any] = {"feelinks": _feelinks, "felix": _felix, "feelings": _feelings}
