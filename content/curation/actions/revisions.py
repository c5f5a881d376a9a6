"""Making revisions. Any change of words, in any language, makes a new one.

That is why a game, a report or a cache can hold a revision's id and never see an edit,
whether it is made by this school or by another.
"""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any

from content.models import Library, Override, Revision, Situation, Suggestion, Translation

Author = Any  # a user, or None for a command; content does not know the user model
# A situation's id, text and question, then a translation's library, language, text and question.
Pairing = tuple[int, str, str, int, str, str, str]


@dataclass(frozen=True)
class Words:
    text: str
    question: str
    tags: tuple[str, ...] = ()
    language: str = "en"
    feelings: tuple[str, ...] = ()  # fitted

    def __post_init__(self) -> None:
        object.__setattr__(self, "tags", tuple(sorted(set(self.tags))))
        object.__setattr__(self, "feelings", tuple(sorted(set(self.feelings))))

    @classmethod
    def of(cls, row: Revision | Suggestion) -> "Words":
        return cls(row.text, row.question, tuple(row.tags), row.language, tuple(row.feelings))

    def as_fields(self, prefix: str = "") -> dict[str, Any]:
        """As values for a model's or a form's fields."""
        values = {**vars(self), "tags": list(self.tags), "feelings": list(self.feelings)}
        return {prefix + name: value for name, value in values.items()}


def in_force(library: Library, situation: Situation) -> Revision | None:
    """The wording that this library's pupils would get now."""
    override = Override.objects.filter(library=library, situation=situation).first()
    if override and override.revision:
        return override.revision
    return Situation.objects.get(pk=situation.pk).current


def unsaved(
    library: Library,
    author: Author,
    situation: Situation,
    words: Words,
    translations: Iterable[Translation],
) -> tuple[Revision, list[Translation]]:
    """`translations` are unsaved. Of several in one language, the last counts."""
    revision = Revision(situation=situation, library=library, author=author, **words.as_fields())
    by_language = {each.language: each for each in translations if each.language != words.language}
    for translation in by_language.values():
        translation.revision = revision
    return revision, list(by_language.values())


def create(
    library: Library,
    author: Author,
    situation: Situation,
    words: Words,
    translations: Iterable[Translation] = (),
) -> Revision:
    revision, translations = unsaved(library, author, situation, words, translations)
    revision.save()
    Translation.objects.bulk_create(translations)
    return revision


def copied_translations(source: Revision, words: Words) -> list[Translation]:
    """Unsaved copies for a revision with these words, outdated unless written for them."""
    right = right_translations(revision__situation=source.situation_id)
    return copies(Translation.objects.filter(revision=source), source, words, right)


def right_translations(**filters: Any) -> set[Pairing]:
    rows = Translation.objects.filter(**filters, is_outdated=False)
    original = "revision__situation", "revision__text", "revision__question"
    return set(rows.values_list(*original, "library", "language", "text", "question"))


def copies(
    translations: Iterable[Translation], source: Revision, words: Words, right: set[Pairing]
) -> list[Translation]:
    """As `copied_translations`, from what has been read already."""
    made = [copy(each) for each in translations]
    original = source.situation_id, words.text, words.question
    for each in made:
        each.pk = None
        if (source.text, source.question) != (words.text, words.question):
            pairing = *original, each.library_id, each.language, each.text, each.question
            each.is_outdated = pairing not in right
    return made


def carried_over(mine: Revision, library: Library, old: Revision, new: Revision) -> Revision:
    """What a library's wording becomes when the one beneath it goes from `old` to `new`.

    Its own words stay. If it has only translated, it follows, and keeps its translations.
    """
    if Words.of(mine) != Words.of(old):
        return mine
    return with_own_translations(new, library, None, mine)


def with_own_translations(
    new: Revision, library: Library, author: Author, mine: Revision
) -> Revision:
    """`new`, plus what the library's curators translated for `mine`."""
    words = Words.of(new)
    own = [
        each
        for each in copied_translations(mine, words)
        if each.library_id == library.pk and not each.is_shipped
    ]
    if not own:
        return new
    translations = [*copied_translations(new, words), *own]
    return create(library, author, new.situation, words, translations)


def pass_on_to_schools(situation: Situation, before: Revision) -> None:
    """Call once a built-in situation's current wording has changed."""
    current = situation.current
    overrides = situation.overrides.select_for_update(of=["self"])
    for override in overrides.select_related("revision", "library"):
        if override.revision and current:
            revision = carried_over(override.revision, override.library, before, current)
            override.revision = None if revision == current else revision
            override.save(update_fields=["revision"])
