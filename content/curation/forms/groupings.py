"""Themes, categories, collections and languages."""

import re
import unicodedata
from collections.abc import Mapping
from copy import deepcopy
from typing import Any, ClassVar

from django import forms
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.curation import catalogue
from content.curation.actions import groupings
from content.curation.actions.cards import EditedMeanwhile
from content.curation.forms import fields
from content.curation.forms.fields import RowChoiceField, SentenceField
from content.curation.forms.merging import MergingForm
from content.lib.fields import NameField
from content.lib.text import fold
from content.models import Card, Category, Collection, Library, Theme


class GroupingForm(MergingForm):
    """`row` is unsaved for a new one."""

    model: ClassVar[Any]
    translated: ClassVar[tuple[str, ...]] = ("name",)
    languages: ClassVar[list[tuple[str, str]]] = settings.LANGUAGES

    name = NameField(label=_("Name"), max_length=60, widget=forms.TextInput({"dir": "auto"}))

    def __init__(self, data: Any, library: Library, row: Any) -> None:
        super().__init__(data)
        self.library, self.row = library, row
        self.plain = [name for name in self.fields if name != "opened"]
        for code, language in self.languages:
            for name in self.translated:
                field = self.fields[f"{name}-{code}"] = deepcopy(self.fields[name])
                field.label, field.required = f"{field.label} ({language})", False
                field.help_text = ""
        self.open_with(self.stored())

    def stored(self) -> dict[str, Any]:
        return {name: self.stored_value(name) for name in self.fields if name != "opened"}

    def stored_value(self, field: str) -> Any:
        name, _dash, code = field.partition("-")
        if code:
            return self.row.translations.get(code, {}).get(name, "")
        return self.row.serializable_value(name)

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self.plain]

    def translation_fields(self) -> list[forms.BoundField]:
        return [field for field in self if "-" in field.name]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = self.model.objects.filter(self.library.sees()).exclude(pk=self.row.pk or 0)
        if any(fold(name) in (fold(other.name), fold(str(other))) for other in others):
            raise forms.ValidationError(gettext("That name is taken. Choose another."))
        return name

    def values(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.row.pk:
            groupings.lock_row(self.row)
            data = self.merged(self.stored())
        translations: dict[str, dict[str, str]] = {}
        for field in self.translation_fields():
            if text := data[field.name]:
                name, _dash, code = field.name.partition("-")
                translations.setdefault(code, {})[name] = text
        return {name: data[name] for name in self.plain} | {"translations": translations}

    @transaction.atomic
    def save(self) -> None:
        groupings.save(self.library, self.row, **self.values())

    @transaction.atomic
    def delete(self) -> None:
        groupings.lock_row(self.row)
        if self.as_opened(stored := self.stored()) != stored:
            raise EditedMeanwhile(
                gettext("Someone else changed it while you had it open, so it is not deleted.")
            )
        groupings.delete(self.row)


class ThemeForm(GroupingForm):
    model = Theme
    min_age = forms.IntegerField(
        label=_("From age"),
        min_value=fields.MIN_AGE,
        max_value=fields.MAX_AGE,
        help_text=_("No card in this theme counts as suiting younger pupils."),
    )
    needs_adult = forms.BooleanField(label=_("An adult must be in the room"), required=False)


class CategoryForm(GroupingForm):
    model = Category
    theme = RowChoiceField(label=_("Theme"))

    def __init__(self, data: Any, library: Library, row: Category) -> None:
        super().__init__(data, library, row)
        fields.offer(self, "theme", fields.theme_choices(library), _("Choose…"))
        self.fields["theme"].disabled = row.pk is not None  # its cards belong to that theme

    def values(self) -> dict[str, Any]:
        values = super().values()
        return {"theme_id": values.pop("theme"), **values}


class CollectionForm(GroupingForm):
    model = Collection
    translated = ("name", "note")
    languages = settings.STAFF_LANGUAGES  # no pupil sees a collection
    note = SentenceField(rows=4, label=_("Note for the teacher"), max_length=1000)
    cards = SentenceField(
        label=_("Card numbers"),
        max_length=100_000,
        help_text=_("Such as 1-3, 41, 1001. You can also tick cards under Cards, and add them."),
    )

    def __init__(
        self, data: Any, library: Library, row: Collection, copied: Collection | None = None
    ) -> None:
        super().__init__(data, library, row)
        if copied:
            self.initial["name"] = gettext("%(name)s (ours)") % {"name": copied}
            self.initial["note"] = copied.local("note")
            self.initial["cards"] = _numbers_of(copied)

    def stored_value(self, field: str) -> Any:
        return _numbers_of(self.row) if field == "cards" else super().stored_value(field)

    def clean_cards(self) -> set[Card]:
        """A range takes the cards that there are between its ends."""
        typed = unicodedata.normalize("NFKC", self.cleaned_data["cards"])
        typed = re.sub(r" ?[-‐-―−] ?", "-", typed)
        ranges = [each.split("-", 1) for each in re.findall(r"[^\s,;.]+", typed)]
        cards = {str(card.number): card for card in catalogue.cards(self.library)}
        if unknown := ["-".join(ends) for ends in ranges if not cards.keys() >= set(ends)]:
            message = gettext("There is no card with this number: %(numbers)s.")
            raise forms.ValidationError(message % {"numbers": ", ".join(unknown)})
        in_order, places = list(cards.values()), {number: n for n, number in enumerate(cards)}
        spans = {tuple(sorted(places[end] for end in ends)) for ends in ranges}
        return {card for span in spans for card in in_order[span[0] : span[-1] + 1]}

    def merged(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """Cards never clash: those that this form added or took out are added or taken out."""
        seen, typed = set(self.as_opened(stored)["cards"].split(", ")), self.cleaned_data["cards"]
        kept = {
            each for each in self.row.cards.all() if each in typed or str(each.number) not in seen
        }
        added = {each for each in typed if str(each.number) not in seen}
        others = {name: value for name, value in stored.items() if name != "cards"}
        return super().merged(others) | {"cards": kept | added}

    @transaction.atomic
    def save(self) -> None:
        groupings.save_collection(self.library, self.row, **self.values())


def _numbers_of(collection: Collection) -> str:
    numbers = collection.cards.values_list("number", flat=True) if collection.pk else []
    return ", ".join(map(str, numbers))


class LanguageForm(forms.Form):
    name = NameField(
        label=_("Name, as its readers write it"),
        max_length=40,
        widget=forms.TextInput({"dir": "auto"}),
        help_text=_("A pupil finds it by this name, such as اردو or Soomaali."),
    )
    code = forms.CharField(
        label=_("Code"),
        max_length=12,
        help_text=_("Its usual two or three letters, such as so, ro, ur or prs."),
    )

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"].lower().replace("_", "-")
        if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", code):
            raise forms.ValidationError(gettext("That is not a language code. Try one like “so”."))
        return code
