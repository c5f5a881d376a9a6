"""Taking an erased pupil out of notes and clues, and asking their authors about doubtful ones."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from classrooms import access
from classrooms.locking import lock_school
from classrooms.models import Membership, School, WithheldText
from classrooms.privacy import write_ahead_log
from classrooms.privacy.mentions import Kind, Text, text_of, texts_in
from classrooms.privacy.names import Finding, struck
from content.lib.errors import NotPossible


def remove_mentions(school: School, found: list[tuple[Text, Finding]]) -> None:
    """A text about these pupils alone goes whole: without the name it would still be about them.

    One that may be about somebody else too is withheld.
    """
    for text, finding in found:
        remainder = "" if finding.is_only_about_them else struck(text.words, finding.certain)
        _take_out(school, text, remainder)


def withhold(school: School, keys: Collection[str]) -> None:
    for text in list(texts_in(school)) if keys else ():
        if text.key in keys:
            _take_out(school, text, text.words)


def _take_out(school: School, text: Text, remainder: str) -> None:
    if text.withheld_id:
        earlier = school.withheld_texts.filter(pk=text.withheld_id)
        earlier.update(text=remainder)
        earlier.filter(text="").delete()
        return
    rows, field = text.place(school)
    if not rows.filter(**{field: text.words}).update(**{field: ""}):
        raise NotPossible(
            gettext("A note was saved at the same moment. Nothing was erased. Try again.")
        )
    if remainder:
        school.withheld_texts.create(
            kind=text.kind,
            text=remainder,
            session_id=text.session_id,
            clue_id=text.clue_id,
            suggestion_id=text.suggestion_id,
        )


def waiting_for(membership: Membership) -> QuerySet[WithheldText]:
    """A session's teachers decide on its note and clues. Curators stand in for authors who left."""
    theirs = Q(session__in=access.moderated_sessions(membership))
    writers = membership.school.memberships.filter(Q(is_teacher=True) | Q(is_curator=True))
    for kind, author in ((Kind.SUGGESTION, "author"), (Kind.REPLY, "decided_by")):
        if membership.is_teacher or membership.is_curator:
            theirs |= Q(kind=kind, **{f"suggestion__{author}": membership.user_id})
        if membership.is_curator:
            is_here = Q(**{f"suggestion__{author}__in": writers.values("user")})
            theirs |= Q(kind=kind) & ~is_here
    return membership.school.withheld_texts.filter(theirs)


@transaction.atomic
def decide(membership: Membership, withheld_id: int, words: str) -> None:
    """Put `words` where the text was, before anything written there since. "" deletes it."""
    school = membership.school
    lock_school(school)
    if not (withheld := waiting_for(membership).filter(pk=withheld_id).first()):
        raise NotPossible(gettext("That has already been decided."))
    rows, field = text_of(withheld).place(school)
    since = rows.select_for_update(no_key=True).values_list(field, flat=True).get()
    rows.update(**{field: f"{words}\n\n{since}".strip()})
    withheld.delete()
    write_ahead_log.empty_after_commit()
