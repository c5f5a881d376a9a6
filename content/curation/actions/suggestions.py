"""Teachers propose and flag situations, and curators answer."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from content.curation.actions import cards, revisions
from content.curation.actions.revisions import Author, Words
from content.lib.errors import NotPossible
from content.models import Card, Library, Revision, Situation, Status, Suggestion, Theme

Kind, Outcome = Suggestion.Kind, Suggestion.Outcome


def waiting(library: Library) -> QuerySet[Suggestion]:
    return library.suggestions.filter(outcome=Outcome.WAITING)


def unseen_answers(library: Library, author: Author) -> QuerySet[Suggestion]:
    own = library.suggestions.filter(author=author, is_answer_seen=False)
    return own.exclude(outcome=Outcome.WAITING)


def mark_answers_seen(library: Library, author: Author) -> None:
    unseen_answers(library, author).update(is_answer_seen=True)


def propose(
    library: Library, author: Author, words: Words, theme: Theme, note: str = ""
) -> Suggestion:
    return library.suggestions.create(
        kind=Kind.PROPOSAL, author=author, theme=theme, note=note, **words.as_fields()
    )


@transaction.atomic
def flag(library: Library, author: Author, revision_id: int, note: str = "") -> str:
    """Flagging again before the answer only adds the note. Returns a line for the teacher."""
    cards.lock(library)
    seen = Revision.objects.filter(library.sees(), situation__card__was_published=True)
    if (revision := seen.filter(pk=revision_id).first()) is None:
        raise NotPossible(gettext("That situation is not in this school’s cards."))
    suggestion = _flags(library, revision.situation).filter(author=author).first() or Suggestion(
        library=library, kind=Kind.FLAG, author=author, revision=revision
    )
    if note not in suggestion.note:
        suggestion.note = f"{suggestion.note} {note}".strip()
    suggestion.save()
    return gettext("Flagged. The curators’ answer will be under Cards, in Suggestions.")


@transaction.atomic
def accept(
    suggestion: Suggestion,
    curator: Author,
    words: Words,
    *,
    theme: Theme,
    place: Card | Status = Status.PUBLISHED,
    reply: str = "",
) -> Card:
    """Add a proposal, as the curator has worded it, to a card or to a new one with a status."""
    library = _lock_unanswered(suggestion)
    if isinstance(place, Card):
        card = place
        cards.add_situation(library, curator, card, words)
    else:
        card = cards.create_card(library, curator, theme=theme, situations=[words], status=place)
    revision = card.situations.latest("position").current
    Suggestion.objects.filter(pk=suggestion.pk).update(
        outcome=Outcome.ACCEPTED, decided_by=curator, reply=reply, revision=revision
    )
    return card


@transaction.atomic
def decline(suggestion: Suggestion, curator: Author, reply: str = "") -> None:
    _lock_unanswered(suggestion)
    row = Suggestion.objects.filter(pk=suggestion.pk)
    row.update(outcome=Outcome.DECLINED, decided_by=curator, reply=reply)


@transaction.atomic
def answer_flag(
    suggestion: Suggestion,
    curator: Author,
    outcome: str,
    *,
    words: Words | None = None,
    reply: str = "",
) -> None:
    """Reword, hide or keep the situation. Everyone who flagged it gets the same answer."""
    library, flagged = _lock_unanswered(suggestion), suggestion.revision
    assert flagged, "only a published card can be flagged, and none is ever deleted"
    situation = flagged.situation
    if outcome == Outcome.REWORDED:
        # The revision, not its words: a translation corrected since the flag is a rewording too.
        if words is None or cards.reword(library, curator, situation, words) == flagged:
            raise NotPossible(gettext("Change the wording first, or keep the situation as it is."))
    elif outcome == Outcome.HIDDEN:
        hidden = {*cards.hidden_positions(library, situation.card), situation.position}
        cards.set_hidden(library, curator, situation.card, hidden)
    _flags(library, situation).update(outcome=outcome, decided_by=curator, reply=reply)


def answered_with(suggestion: Suggestion) -> list[Suggestion]:
    """The other flags that an answer to this one would close."""
    if (flagged := suggestion.revision) is None:
        return []
    others = _flags(suggestion.library, flagged.situation).exclude(pk=suggestion.pk)
    return list(others.select_related("author"))


def flagged_positions(library: Library) -> dict[int, set[int]]:
    """By card id, the situations whose latest flag is waiting, or was answered by hiding them."""
    flags = library.suggestions.filter(kind=Kind.FLAG).exclude(revision=None).order_by("pk")
    place = "revision__situation__card", "revision__situation__position"
    latest = {(card, at): outcome for card, at, outcome in flags.values_list(*place, "outcome")}
    flagged: dict[int, set[int]] = {}
    for (card, position), outcome in latest.items():
        if outcome in (Outcome.WAITING, Outcome.HIDDEN):
            flagged.setdefault(card, set()).add(position)
    return flagged


def words_to_review(suggestion: Suggestion) -> Words:
    """A proposal's words, or a flagged situation's as they are now."""
    if suggestion.kind == Kind.FLAG and (flagged := suggestion.revision):
        return Words.of(revisions.in_force(suggestion.library, flagged.situation) or flagged)
    return Words.of(suggestion)


def _flags(library: Library, situation: Situation) -> QuerySet[Suggestion]:
    return waiting(library).filter(kind=Kind.FLAG, revision__situation=situation)


def _lock_unanswered(suggestion: Suggestion) -> Library:
    cards.lock(suggestion.library)
    if not waiting(suggestion.library).filter(pk=suggestion.pk).exists():
        raise NotPossible(gettext("Another curator has already answered this."))
    return suggestion.library
