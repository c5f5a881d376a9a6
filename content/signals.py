"""How running games hear of a curator's change, without this app knowing of games."""

import threading

from django.db import transaction
from django.dispatch import Signal

from content.models import Library

# Something may have stopped being playable. Sent after commit with `library`, and a change to
# the built-in one concerns every school. Ask `content.selection` what is playable now.
playable_changed = Signal()
# Sent with `user` and `library`. A receiver answers with the tags that a print-out leaves out.
printing_cards = Signal()


class _Unsent(threading.local):
    def __init__(self) -> None:
        self.library_ids: set[int] = set()


_unsent = _Unsent()


def announce_playable_changed(library: Library) -> None:
    """Sends the signal once, however many changes the transaction holds."""

    def send() -> None:
        if library.pk in _unsent.library_ids:
            _unsent.library_ids.remove(library.pk)
            playable_changed.send(None, library=library)

    _unsent.library_ids.add(library.pk)
    transaction.on_commit(send)
