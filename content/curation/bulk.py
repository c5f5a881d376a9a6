"""Doing one thing to many cards."""

from collections.abc import Sequence

from django.db import transaction

from content.curation import actions
from content.curation.revisions import Author
from content.models import Card, Collection, Library, Status

HIDE, SHOW, ADD, REMOVE = "hide", "show", "add", "remove"


@transaction.atomic
def apply(library: Library, author: Author, cards: Sequence[Card], order: str) -> None:
    """`order` is a status, HIDE or SHOW, or ADD or REMOVE and a collection's id.

    If one card is refused, none changes.
    """
    verb, _, collection_id = order.partition(" ")
    if verb in (ADD, REMOVE):
        members = Collection.objects.get(library=library, pk=int(collection_id)).cards
        (members.add if verb == ADD else members.remove)(*cards)
        return
    for card in cards:
        if verb in Status.values:
            actions.set_status(library, author, card, verb)
        else:
            positions = range(1, Card.SITUATIONS + 1) if verb == HIDE else ()
            actions.set_hidden(library, author, card, positions)
