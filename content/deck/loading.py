"""Bringing the built-in library up to date with the deck's files, around anyone's edits."""

from typing import Any, TypeVar

from django.db import models, transaction

from content import texts
from content.deck.files import DeckFiles, Row
from content.models import (
    Card,
    Category,
    Emotion,
    Library,
    Revision,
    Situation,
    Status,
    Theme,
    Translation,
)

M = TypeVar("M", bound=models.Model)
Place = tuple[int, int]  # card number, position


@transaction.atomic
def load_deck(files: DeckFiles | None = None) -> Library:
    """Loading the same files twice changes nothing."""
    files = files or DeckFiles()
    library, _ = Library.objects.select_for_update().get_or_create(is_builtin=True)
    for row in files.labelled("emotions.toml", "emotion"):
        sync(Emotion, row)
    themes = {
        row["slug"]: sync(Theme, row, library=library)
        for row in files.labelled("themes.toml", "theme")
    }
    categories = {
        row["slug"]: sync(Category, {**row, "theme": themes[row["theme"]]}, library=library)
        for row in files.labelled("themes.toml", "category")
    }
    cards = files.cards()
    add_cards(library, cards, themes, categories)
    shipped = ship_wordings(library, by_place(cards))
    for language in files.languages:
        ship_translations(shipped, language, by_place(files.cards(language)))
    texts.forget()
    return library


def sync(model: type[M], row: Row, **owner: Any) -> M:
    found, _ = model._default_manager.update_or_create(slug=row["slug"], **owner, defaults=row)
    return found


def by_place(cards: list[Row]) -> dict[Place, Row]:
    return {
        (card["number"], position): situation
        for card in cards
        for position, situation in enumerate(card["situations"], 1)
    }


def add_cards(
    library: Library, rows: list[Row], themes: dict[str, Theme], categories: dict[str, Category]
) -> None:
    known = set(Card.objects.filter(library=library).values_list("number", flat=True))
    rows = [row for row in rows if row["number"] not in known]
    cards = Card.objects.bulk_create(
        Card(
            library=library,
            number=row["number"],
            theme=themes[row["theme"]],
            category=categories.get(row.get("category", "")),
            min_age=themes[row["theme"]].min_age,
            status=Status.PUBLISHED,
        )
        for row in rows
    )
    Situation.objects.bulk_create(
        Situation(card=card, position=position)
        for card, row in zip(cards, rows, strict=True)
        for position in range(1, len(row["situations"]) + 1)
    )


def ship_wordings(library: Library, wordings: dict[Place, Row]) -> dict[Place, Revision]:
    """Add a revision wherever the files changed. It becomes current unless a curator edited."""
    shipped: dict[Place, Revision] = {}
    new: list[Revision] = []
    situations = Situation.objects.filter(card__library=library).select_related("card", "shipped")
    for situation in situations:
        place = (situation.card.number, situation.position)
        if (row := wordings.get(place)) is None:
            continue
        revision = situation.shipped
        if revision is None or any(getattr(revision, field) != row[field] for field in row):
            revision = Revision(situation=situation, library=library, **row)
            new.append(revision)
        shipped[place] = revision
    for revision in Revision.objects.bulk_create(new):
        situation = revision.situation
        if situation.current_id == situation.shipped_id:
            situation.current = revision
        situation.shipped = revision
        situation.save(update_fields=["current", "shipped"])
    return shipped


def ship_translations(
    shipped: dict[Place, Revision], language: str, rows: dict[Place, Row]
) -> None:
    known = {
        translation.revision_id: translation
        for translation in Translation.objects.filter(
            language=language, revision__library__is_builtin=True
        )
    }
    new = []
    for place, row in rows.items():
        old = known.get(shipped[place].pk)
        if old is None:
            new.append(
                Translation(revision=shipped[place], language=language, is_shipped=True, **row)
            )
        elif old.is_shipped and (old.text, old.question) != (row["text"], row["question"]):
            Translation.objects.filter(pk=old.pk).update(**row)
    Translation.objects.bulk_create(new)
