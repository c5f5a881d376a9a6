"""Bringing the built-in library up to date with the deck's files, around anyone's edits."""

from typing import Any, TypeVar

from django.db import transaction

from content import texts
from content.curation.actions import revisions
from content.deck.files import DeckFiles, Row
from content.models import (
    Card,
    Category,
    Change,
    Collection,
    Emotion,
    Library,
    Pack,
    Picture,
    Revision,
    Situation,
    Status,
    Theme,
    Translation,
)
from content.models.libraries import Grouping
from content.programme.actions.loading import load_programme
from content.programme.versions import merged

G = TypeVar("G", bound=Grouping)
Place = tuple[int, int]  # card number, position


@transaction.atomic
def load_deck(files: DeckFiles | None = None) -> Library:
    """Loading the same files twice changes nothing."""
    files = files or DeckFiles()
    library, _ = Library.objects.select_for_update().get_or_create(is_builtin=True)
    for row in files.labelled("emotions.toml", "emotion"):
        Emotion.objects.update_or_create(slug=row["slug"], defaults=row)
    themes = {
        row["slug"]: load_grouping(Theme, library, row)
        for row in files.labelled("themes.toml", "theme")
    }
    categories = {
        row["slug"]: load_grouping(Category, library, row, theme=themes[row.pop("theme")])
        for row in files.labelled("themes.toml", "category")
    }
    cards = files.cards()
    load_cards(library, cards, themes, categories)
    translated = {language: by_place(files.cards(language)) for language in files.languages}
    fill_in_feelings(library, by_place(cards))
    load_wordings(library, by_place(cards), translated)
    load_collections(library, files.labelled("collections.toml", "collection"))
    load_pictures(library, files)
    load_programme(library)
    texts.forget()
    return library


def by_place(cards: list[Row]) -> dict[Place, Row]:
    return {
        (card["number"], position): situation
        for card in cards
        for position, situation in enumerate(card["situations"], 1)
    }


def merge(row: Card | Grouping, values: Row) -> None:
    """Take each new value from the files, unless a curator has changed the old one."""
    if row.shipped == values:
        return
    for field, value in values.items():
        if field not in row.shipped or getattr(row, field) == row.shipped[field]:
            setattr(row, field, value)
        elif field == "translations":  # a language at a time
            setattr(row, field, merged(row.shipped[field], getattr(row, field), value))
    row.shipped = values
    row.save()


def load_grouping(model: type[G], library: Library, row: Row, **on_creation: Any) -> G:
    found, _ = model._default_manager.get_or_create(
        library=library, slug=row["slug"], defaults={**row, **on_creation, "shipped": row}
    )
    merge(found, row)
    return found


def load_cards(
    library: Library, rows: list[Row], themes: dict[str, Theme], categories: dict[str, Category]
) -> None:
    known = {card.number: card for card in Card.objects.filter(library=library)}
    new: list[Card] = []
    situations: list[Situation] = []
    for row in rows:
        theme, category = themes[row["theme"]], categories.get(row.get("category", ""))
        details = {
            "theme_id": theme.pk,
            "category_id": category and category.pk,
            "min_age": theme.shipped["min_age"],
        }
        if row["number"] in known:
            merge(known[row["number"]], details)
            continue
        card = Card(library=library, number=row["number"], shipped=details, **details)
        card.status, card.was_published = Status.PUBLISHED, True
        new.append(card)
        situations += (Situation(card=card, position=n + 1) for n in range(len(row["situations"])))
    Card.objects.bulk_create(new)
    Situation.objects.bulk_create(situations)


def fill_in_feelings(library: Library, wordings: dict[Place, Row]) -> None:
    """Give a situation that was shipped with no feelings its six, in the revisions that it has.

    That alters no words, so it is no new revision. Every copy of the same text gets them,
    such as a school's that only translates or retags it.
    """
    revisions_without = Revision.objects.filter(
        situation__card__library=library, situation__shipped__feelings=[], feelings=[]
    )
    filled = []
    for revision in revisions_without.select_related("situation__card"):
        row = wordings.get((revision.situation.card.number, revision.situation.position), {})
        if row.get("feelings") and row["text"] == revision.text:
            revision.feelings = row["feelings"]
            filled.append(revision)
    Revision.objects.bulk_update(filled, ["feelings"], batch_size=100)


def load_wordings(
    library: Library, wordings: dict[Place, Row], translated: dict[str, dict[Place, Row]]
) -> None:
    """Add a revision wherever the files changed, in any language."""
    new: list[Revision] = []
    translations: list[Translation] = []
    situations = (
        Situation.objects.filter(card__library=library)
        .select_related("card", "shipped")
        .prefetch_related("shipped__translations")
    )
    for situation in situations:
        place = (situation.card.number, situation.position)
        if (row := wordings.get(place)) is None:
            continue
        others = {language: rows[place] for language, rows in translated.items() if place in rows}
        if situation.shipped and is_as_shipped(situation.shipped, row, others):
            continue
        new.append(Revision(situation=situation, library=library, **row))
        translations += (
            Translation(revision=new[-1], library=library, language=code, is_shipped=True, **words)
            for code, words in others.items()
        )
    Revision.objects.bulk_create(new)
    Translation.objects.bulk_create(translations)
    for revision in new:
        adopt(library, revision.situation, revision)


def is_as_shipped(revision: Revision, row: Row, others: dict[str, Row]) -> bool:
    translations = {
        each.language: {"text": each.text, "question": each.question}
        for each in revision.translations.all()
    }
    return translations == others and all(getattr(revision, name) == row[name] for name in row)


def adopt(library: Library, situation: Situation, shipped: Revision) -> None:
    """The new wording becomes current, except where curators have written their own."""
    before, old = situation.current, situation.shipped
    situation.shipped = shipped
    if before is None or old is None:
        situation.current = before or shipped
    else:
        situation.current = revisions.carried_over(before, library, old, shipped)
    situation.save(update_fields=["current", "shipped"])
    if before and situation.current != before:
        revisions.pass_on_to_schools(situation, before)
        Change.objects.create(
            library=library,
            card=situation.card,
            kind=Change.Kind.UPGRADED,
            previous=before,
            revision=situation.current,
        )


def load_collections(library: Library, rows: list[Row]) -> None:
    ids = dict(Card.objects.filter(library=library).values_list("number", "pk"))
    for row in rows:
        numbers = row.pop("cards")
        collection = load_grouping(Collection, library, row)
        # Only the difference is applied, so cards that a curator added or took out stay so.
        old = collection.shipped_cards
        if old != numbers:
            collection.cards.remove(*(ids[number] for number in set(old) - set(numbers)))
            collection.cards.add(*(ids[number] for number in set(numbers) - set(old)))
            collection.shipped_cards = numbers
            collection.save(update_fields=["shipped_cards"])


def load_pictures(library: Library, files: DeckFiles) -> None:
    [named] = files.labelled("pictures/pack.toml", "pack")
    pack, _ = Pack.objects.update_or_create(library=library, slug=named["slug"], defaults=named)
    Picture.objects.bulk_create(
        [Picture(pack=pack, **row) for row in files.labelled("pictures/*.toml", "picture")],
        update_conflicts=True,
        unique_fields=["slug"],
        update_fields=["description", "translations"],
    )
