from collections.abc import Mapping

from django.db import transaction

from content import texts
from content.curation.actions.cards import lock
from content.models import Library


@transaction.atomic
def save(library: Library, language: str, changes: Mapping[str, str]) -> None:
    """`changes` are by their English. An empty one takes the library's translation away."""
    lock(library)
    book, _is_new = library.phrasebooks.get_or_create(language=language)
    book.phrases = {english: text for english, text in (book.phrases | changes).items() if text}
    book.save()
    transaction.on_commit(texts.forget)
