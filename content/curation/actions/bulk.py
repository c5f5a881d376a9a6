"""Doing one thing to many cards."""

from collections.abc import Sequence

from django.utils.translation import gettext

from content.curation.actions import suggestions
from content.curation.actions.edits import Edits
from content.curation.actions.revisions import Author
from content.lib.batches import Batch
from content.lib.errors import NotPossible
from content.lib.transactions import Versions, retrying
from content.models import Card, Collection, Library, Status
from content.signals import announce_playable_changed

HIDE, SHOW, ADD, REMOVE = "hide", "show", "add", "remove"


@retrying
def apply(library: Library, author: Author, cards: Sequence[Card], order: str) -> list[Card]:
    """`order` is a status, HIDE or SHOW, or ADD or REMOVE and a collection's id.

    If one card is refused, none changes. Returns those on which a flagged situation stays hidden.
    """
    versions = Versions(library)
    cards = list(Card.objects.filter(pk__in=[card.pk for card in cards]))
    verb, _, collection_id = order.partition(" ")
    if verb in (ADD, REMOVE):
        collection = Collection.objects.filter(library=library, pk=int(collection_id)).first()
        if collection is None:
            raise NotPossible(gettext("That collection has been deleted. Choose another."))
        _collect(versions, collection, {card.pk for card in cards}, is_added=verb == ADD)
        return []
    edits = Edits(library, author, cards)
    flagged = suggestions.flagged_positions(library) if verb == SHOW else {}
    for card in cards:
        if verb in Status.values:
            edits.set_status(card, verb)
        elif verb == SHOW:
            edits.set_hidden(card, {*edits.hidden_positions(card)} & flagged.get(card.pk, set()))
        else:
            edits.set_hidden(card, range(1, Card.SITUATIONS + 1))
    edits.prepare()
    with versions.unchanged():
        edits.write()
    return [card for card in cards if card.pk in flagged and edits.hidden_positions(card)]


def _collect(versions: Versions, collection: Collection, ids: set[int], *, is_added: bool) -> None:
    link, batch = Collection.cards.through, Batch()
    links = link.objects.filter(collection=collection)
    if is_added:
        missing = ids - set(links.values_list("card", flat=True))
        batch.save_all(link(collection=collection, card_id=pk) for pk in sorted(missing))
    batch.prepare()
    removed = links.filter(card__in=() if is_added else ids)
    with versions.unchanged():
        batch.write()
        removed.delete()
        announce_playable_changed(collection.library)
