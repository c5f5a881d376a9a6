"""Changing one card, each in a transaction of its own. `library` is the one whose curator is
acting. The rules are those of `Edits`.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext

from content.curation.actions import revisions
from content.curation.actions.edits import Edits
from content.curation.actions.revisions import Author, Words
from content.lib import transactions
from content.lib.errors import NotPossible
from content.models import Card, Library, Revision, Situation


class EditedMeanwhile(NotPossible):
    """Someone else changed the card after this curator opened it."""


def lock(library: Library) -> None:
    """Lock the library's row until the transaction ends, so that its curators take turns."""
    transactions.lock(library)


def version(library: Library, card: Card) -> int:
    """Rises with every change to the card that this library can see."""
    return card.changes.filter(library.sees()).aggregate(last=Max("pk"))["last"] or 0


def check_version(library: Library, card: Card, seen: int) -> None:
    """Call first in the transaction that saves a form, with the version that it showed."""
    lock(library)
    if version(library, card) != seen:
        raise EditedMeanwhile(
            gettext("Someone else changed this card while you had it open. Nothing was saved.")
        )


@contextmanager
def _edit(library: Library, author: Author, *cards: Card) -> Iterator[Edits]:
    with transaction.atomic():
        lock(library)
        for card in cards:
            card.refresh_from_db()
        yield (edits := Edits(library, author, cards))
        edits.write()


def create_card(library: Library, author: Author, **details: Any) -> Card:
    with _edit(library, author) as edits:
        return edits.create_card(**details)


def add_situation(library: Library, author: Author, card: Card, words: Words) -> Revision:
    with _edit(library, author, card) as edits:
        return edits.add_situation(card, words)


def reword(library: Library, author: Author, situation: Situation, words: Words) -> Revision:
    with _edit(library, author, situation.card) as edits:
        return edits.reword(situation.card, situation.position, words)


def translate(library: Library, author: Author, situation: Situation, words: Words) -> Revision:
    with _edit(library, author, situation.card) as edits:
        return edits.translate(situation.card, situation.position, words)


def restore(library: Library, author: Author, revision: Revision) -> None:
    situation = revision.situation
    with _edit(library, author, situation.card) as edits:
        edits.restore(situation.card, situation.position, revision)


@transaction.atomic
def use_builtin(library: Library, author: Author, situation: Situation) -> None:
    """Follow the deck's wording again. The school's own translations are kept."""
    lock(library)
    situation.refresh_from_db()
    mine, builtin = revisions.in_force(library, situation), situation.current
    if mine and builtin and Words.of(mine) != Words.of(builtin):
        restore(library, author, revisions.with_own_translations(builtin, library, author, mine))


def set_details(library: Library, author: Author, card: Card, **details: Any) -> None:
    with _edit(library, author, card) as edits:
        edits.set_details(card, **details)


def set_status(library: Library, author: Author, card: Card, status: str) -> None:
    with _edit(library, author, card) as edits:
        edits.set_status(card, status)


def set_hidden(library: Library, author: Author, card: Card, positions: Collection[int]) -> None:
    with _edit(library, author, card) as edits:
        edits.set_hidden(card, positions)


def hidden_positions(library: Library, card: Card) -> list[int]:
    hidden = library.overrides.filter(situation__card=card, hidden=True)
    return sorted(hidden.values_list("situation__position", flat=True))


def delete_card(library: Library, card: Card, seen: int) -> None:
    """`seen` is the card's version on the curator's page."""
    with _edit(library, None, card) as edits:
        edits.check_own(card)
        if card.was_published:
            raise NotPossible(
                gettext("Card %(number)s has been published, so reports may need it. Retire it.")
                % {"number": card.number}
            )
        check_version(library, card, seen)
        card.delete()
