"""Finding the card and the situation that each line of a file is about."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from content.curation import catalogue
from content.exchange.cells import Vocabulary, comparable, is_blank, whole_number
from content.exchange.known_texts import KnownTexts
from content.exchange.plan import CardPlan, Step
from content.models import Card, Revision


def match(steps: Sequence[Step], known: KnownTexts, vocabulary: Vocabulary) -> list[CardPlan]:
    """Sets each step's number, position and existing situation. Numbered cards come first."""
    for step in steps:
        _read_place(step)
    cards = _gather([step for step in steps if not step.problems], known, vocabulary)
    named = Q(number__in=[card.number for card in cards if card.number])
    entries = {entry.card.number: entry for entry in catalogue.entries(known.library, named)}
    for card in cards:
        card.entry = entries.get(card.number or 0)
        _settle_positions(card)
    return cards


def languages_by_text(revision: Revision) -> dict[str, str]:
    translated = {comparable(each.text): each.language for each in revision.translations.all()}
    return translated | {comparable(revision.text): revision.language}


def _read_place(step: Step) -> None:
    for column in ("number", "position"):
        if not is_blank(step.cell(column)):
            with step.checking():
                setattr(step, column, whole_number(column, step.cell(column)))


def _gather(steps: Sequence[Step], known: KnownTexts, vocabulary: Vocabulary) -> list[CardPlan]:
    numbered: dict[int, CardPlan] = {}
    unnumbered: list[CardPlan] = []
    card = None
    for step in steps:
        if step.number:
            card = numbered.setdefault(step.number, CardPlan(step.number, None))
        elif card and card.number and _continues(card, step, vocabulary):
            step.number = card.number
        elif place := known.places.get(comparable(step.cell("text"))):
            # So that importing the same new cards twice does not double them.
            step.number, step.position = place
            numbered.setdefault(step.number, CardPlan(step.number, None)).steps.append(step)
            continue
        elif card is None or not _continues(card, step, vocabulary):
            unnumbered.append(card := CardPlan(None, None))
        card.steps.append(step)
    return [*numbered.values(), *unnumbered]


def _continues(card: CardPlan, step: Step, vocabulary: Vocabulary) -> bool:
    """Whether a line with no number belongs with the lines above it."""
    first, last = card.steps[0], card.steps[-1]
    if step.position and last.position:
        return step.position == last.position + 1
    is_alike = all(
        is_blank(step.cell(each)) or vocabulary.name_one_group(step.cell(each), first.cell(each))
        for each in ("theme", "category")
    )
    return is_alike and not card.number and len(card.steps) < Card.SITUATIONS


def _settle_positions(card: CardPlan) -> None:
    lines = {line.situation.position: line for line in card.entry.lines} if card.entry else {}
    is_whole = len(lines) <= len(card.steps) <= Card.SITUATIONS
    if is_whole and not (card.number and any(step.position for step in card.steps)):
        for position, step in enumerate(card.steps, 1):
            step.position = position
    rows: dict[int, int] = {}
    for step in sorted(card.steps, key=lambda step: step.position or 0):
        if step.position is None:
            step.problems.append(_("Give the situation’s position on its card: 1, 2 or 3."))
            continue
        if step.position in rows:
            message = _("Row %(row)d is about the same situation. Keep one of the two.")
            step.problems.append(message % {"row": rows[step.position]})
        elif step.position - 1 not in (0, *lines, *rows):
            message = _("This card has no situation %(position)d yet. Fill its places in order.")
            step.problems.append(message % {"position": step.position - 1})
        rows.setdefault(step.position, step.line.row)
        step.existing = lines.get(step.position)
