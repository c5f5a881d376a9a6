"""A pupil's name in the situations that a school's staff have written or proposed."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext

from classrooms.models import School
from classrooms.privacy.mentions import Name
from content import texts
from content.models import Revision, Suggestion, Translation

Wording = Revision | Translation | Suggestion


@dataclass(frozen=True)
class Mention:
    """One card or proposal. Its `wordings`, past ones too, hold some part of the name."""

    key: str
    wordings: list[Wording]
    is_certain: bool  # a part of the name may be a character's, or an everyday word

    @property
    def label(self) -> str:
        kind, _dash, number = self.key.partition("-")
        place = gettext("Card %(number)s") % {"number": number}
        text = _text(self.wordings[-1])
        return f"{place if kind == 'card' else gettext('Proposed')} · {text}"


def mentions_of(name: Name, school: School) -> list[Mention]:
    own = {"library": school.library_id}
    revisions = Revision.objects.filter(**own).annotate(number=F("situation__card__number"))
    translations = Translation.objects.filter(**own).annotate(
        number=F("revision__situation__card__number")
    )
    rows: list[tuple[str, Wording]] = [
        *((f"card-{each.number}", each) for each in translations.order_by("pk")),
        *((f"card-{each.number}", each) for each in revisions.order_by("pk")),
        *((f"proposal-{each.pk}", each) for each in Suggestion.objects.filter(**own)),
    ]
    found = defaultdict(list)
    for key, wording in rows:
        if name.is_hinted_in(_text(wording)):
            found[key].append(wording)
    return [
        Mention(key, wordings, any(name.is_spelt_out_in(_text(each)) for each in wordings))
        for key, wordings in found.items()
    ]


def strike_out(name: Name, school: School, chosen: Collection[str]) -> None:
    """The one case in which a revision changes: a new one would leave the name in its history."""
    for mention in mentions_of(name, school):
        for each in mention.wordings if mention.is_certain or mention.key in chosen else ():
            each.text, each.question = name.struck_from(each.text), name.struck_from(each.question)
            each.save(update_fields=["text", "question"])
            transaction.on_commit(texts.forget)


def _text(wording: Wording) -> str:
    return f"{wording.text} {wording.question}"
