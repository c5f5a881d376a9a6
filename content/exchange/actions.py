"""Importing and exporting. Every write goes through the curators' own edits, and so into
each card's history.
"""

from collections.abc import Sequence

from django.utils.translation import gettext

from content.curation.actions.cards import EditedMeanwhile
from content.curation.actions.edits import Edits
from content.curation.actions.revisions import Author
from content.exchange.columns import Line
from content.exchange.comparing import make_plan
from content.exchange.plan import CardPlan, Plan
from content.exchange.signals import cards_imported_or_exported
from content.exchange.writing import write_cards
from content.lib.transactions import Versions, retrying
from content.models import Library


def export_cards(library: Library, author: Author, file_format: str, language: str = "") -> bytes:
    file = write_cards(library, file_format, language)
    _announce(library, author, "cards-exported", {"format": file_format})
    return file


@retrying
def import_cards(
    library: Library,
    author: Author,
    lines: Sequence[Line],
    *,
    previewed: str,
    language: str = "",
    go_back: bool = False,
) -> Plan:
    """All or nothing. `previewed` is the fingerprint of the plan that the curator agreed to."""
    versions = Versions(library, Library.builtin()) if not library.is_builtin else Versions(library)
    plan = make_plan(library, lines, language, go_back=go_back)
    if plan.fingerprint != previewed:
        raise EditedMeanwhile(
            gettext("Some of these cards have changed since the preview. Nothing was imported.")
        )
    plan.check()
    changed = [card for card in plan.cards if any(step.differences for step in card.steps)]
    edits = Edits(library, author, [card.entry.card for card in changed if card.entry])
    for card in changed:  # numbered ones come first, so no new card takes their number
        _edit(edits, card)
    edits.prepare()
    counts = plan.counts
    with versions.unchanged():
        edits.write()
        if changed:
            facts = {"added": counts["added"], "changed": counts["changed"]}
            _announce(library, author, "cards-imported", facts)
    return plan


def _edit(edits: Edits, plan: CardPlan) -> None:
    steps = {step.position: step for step in plan.steps if step.position}
    new = [step.words for _, step in sorted(steps.items()) if step.words and not step.existing]
    if plan.entry is None:
        card = edits.create_card(situations=new, number=plan.number, **plan.details)
    else:
        card = plan.entry.card
        for words in new:
            edits.add_situation(card, words)
        if plan.entry.is_own:
            details = dict(plan.details)
            edits.set_status(card, details.pop("status"))
            edits.set_details(card, **details)
    for position, step in sorted(steps.items()):
        if step.existing and step.words:
            edits.reword(card, position, step.words)
        if step.existing and step.translation:
            edits.translate(card, position, step.translation)
    if wishes := {at: step.hidden for at, step in steps.items() if step.hidden is not None}:
        hidden = dict.fromkeys(edits.hidden_positions(card), True) | wishes
        edits.set_hidden(card, [position for position in hidden if hidden[position]])


def _announce(library: Library, author: Author, event: str, facts: object) -> None:
    cards_imported_or_exported.send(None, library=library, author=author, event=event, facts=facts)
