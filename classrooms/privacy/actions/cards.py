"""A pupil's name in the situations and lessons that a school's staff have written or proposed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import F, QuerySet
from django.utils.translation import gettext

from classrooms.privacy.actions.labels import Struck
from classrooms.privacy.names import Finding, Search, struck
from content.models import LessonRevision, Revision, Suggestion, Translation

Wording = Revision | Translation | Suggestion | LessonRevision
CARD_FIELDS = ("text", "question")
LESSON_FIELDS = ("title", "objective", "steps", "home", "translations")


@dataclass(frozen=True)
class Mention:
    """One card, proposal or lesson. Its `wordings`, past ones too, hold some part of a name."""

    key: str
    wordings: list[Wording]
    excerpt: str  # the latest text that holds it
    is_certain: bool  # a part of the name may be a character's, or an everyday word

    @property
    def label(self) -> str:
        kind, _dash, number = self.key.partition("-")
        place = gettext("Card %(number)s") % {"number": number}
        latest = self.wordings[-1]
        if isinstance(latest, LessonRevision):
            return f"{gettext('Lesson')} · {latest.title} · {self.excerpt}"
        place = place if kind == "card" else gettext("Proposed")
        return f"{place} · {latest.text} {latest.question}"


def _fields(wording: Wording) -> tuple[str, ...]:
    return LESSON_FIELDS if isinstance(wording, LessonRevision) else CARD_FIELDS


def _texts(value: Any) -> Iterator[str]:
    """A lesson's steps and translations are texts inside dictionaries."""
    if isinstance(value, dict):
        for each in value.values():
            yield from _texts(each)
    else:
        yield value


def _rewritten(value: Any, rewrite: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _rewritten(each, rewrite) for key, each in value.items()}
    return rewrite(value)


def _findings(search: Search, wording: Wording) -> dict[str, Finding]:
    """By text, for those that hold some part of a name."""
    written = _texts({field: getattr(wording, field) for field in _fields(wording)})
    return {text: found for text in written if (found := search.find(text, possible=search.names))}


def _worth_reading(search: Search, wordings: QuerySet[Any]) -> QuerySet[Any]:
    """Those with a word that is part of a name. Each word is looked at once, however common."""
    is_part, rows = cache(search.is_in), wordings.values_list("pk", *CARD_FIELDS)
    ids = [pk for pk, *written in rows if any(map(is_part, " ".join(written).split()))]
    return wordings.filter(pk__in=ids)


def mentions_of(search: Search) -> list[Mention]:
    own = {"library": search.school.library_id}
    revisions = _worth_reading(search, Revision.objects.filter(**own)).annotate(
        number=F("situation__card__number")
    )
    translations = _worth_reading(search, Translation.objects.filter(**own)).annotate(
        number=F("revision__situation__card__number")
    )
    lessons = LessonRevision.objects.filter(**own).order_by("pk")
    rows: list[tuple[str, Wording]] = [
        *((f"card-{each.number}", each) for each in translations.order_by("pk")),
        *((f"card-{each.number}", each) for each in revisions.order_by("pk")),
        *((f"proposal-{each.pk}", each) for each in Suggestion.objects.filter(**own)),
        *((f"lesson-{each.lesson_id}", each) for each in lessons),
    ]
    found, excerpts, certain = defaultdict(list), {}, set()
    for key, wording in rows:
        if findings := _findings(search, wording):
            found[key].append(wording)
            excerpts[key] = next(iter(findings))
        if any(finding.certain for finding in findings.values()):
            certain.add(key)
    return [Mention(key, each, excerpts[key], key in certain) for key, each in found.items()]


def struck_wordings(search: Search, chosen: Collection[str]) -> Iterator[Struck]:
    """The one case in which a revision changes: a new one would leave the name in its history."""
    for mention in mentions_of(search):
        if mention.is_certain or mention.key in chosen:
            yield from _strike(search, mention, is_chosen=mention.key in chosen)


def _strike(search: Search, mention: Mention, *, is_chosen: bool) -> Iterator[Struck]:
    """Unasked, a part of the name goes only if the card has that name in full, and "will" stays."""
    found = {
        text: finding
        for wording in mention.wordings
        for text, finding in _findings(search, wording).items()
    }
    meant = {run.name for finding in found.values() for run in finding.certain}

    def without_name(text: str) -> str:
        if (finding := found.get(text)) is None:
            return text
        parts = [
            run
            for run in finding.doubtful
            if is_chosen or (run.name in meant and not finding.text[run.start].islower())
        ]
        return struck(finding.text, finding.certain + parts)

    for wording in mention.wordings:
        left = {name: _rewritten(getattr(wording, name), without_name) for name in _fields(wording)}
        yield type(wording).objects.filter(pk=wording.pk), left
