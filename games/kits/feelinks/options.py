"""A teacher's choices for a game of Feelinks, checked for age and care."""

from functools import cached_property
from typing import Any

from django import forms
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from content.models import Category, Collection, Tag, Theme
from content.selection import PlayableCard, Selection, playable_cards
from games.kits.base import OptionsForm
from games.rules.feelinks.state import DEFAULT_ROUNDS, MAX_ROUNDS


class Ticks(forms.TypedMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"coerce": int, "required": False, **kwargs})


class CardNumbers(Ticks):
    def valid_value(self, value: str) -> bool:
        return value.isdecimal() and len(value) < 9


class FeelinksOptions(OptionsForm):
    template_name = "games/feelinks_options.html"
    preview_template = "games/feelinks_preview.html"

    themes = Ticks(label=_("Themes"))
    categories = Ticks(label=_("Or only some categories"))
    collections = Ticks(label=_("Collections"))
    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=MAX_ROUNDS,
        initial=DEFAULT_ROUNDS,
        help_text=_("Allow about four minutes a round."),
    )
    excluded_tags = Ticks(label=_("Leave out situations about"), choices=Tag.choices, coerce=str)
    excluded_cards = CardNumbers()
    adult_present = forms.BooleanField(label=_("An adult will be present"), required=False)
    override_age = forms.BooleanField(
        label=_("I have read the cards meant for older pupils, and they suit this class"),
        required=False,
    )
    approve = forms.BooleanField(
        label=_("I want to approve each card before a table sees it"), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.groups: dict[str, dict[int, Any]] = {
            "themes": Theme.objects.filter(self.library.sees()).in_bulk(),
            "categories": Category.objects.filter(self.library.sees()).in_bulk(),
            "collections": Collection.objects.filter(self.library.sees()).in_bulk(),
        }
        for name, rows in self.groups.items():
            self.fields[name].choices = [  # type: ignore[attr-defined]
                (pk, self.label_for(row)) for pk, row in rows.items()
            ]

    @staticmethod
    def label_for(row: Theme | Category | Collection) -> str:
        if isinstance(row, Theme) and row.min_age > 8:
            return gettext("%(theme)s (from age %(age)s)") % {"theme": row, "age": row.min_age}
        return str(row)

    def ticked(self, name: str) -> list[Any]:
        """A field's value, whether or not the form as a whole is valid."""
        try:
            return list(self.fields[name].clean(self[name].value()))
        except forms.ValidationError:
            return []

    @cached_property
    def cards(self) -> list[PlayableCard]:
        """All that the choices cover, with the cards that she has left out one by one."""
        chosen = {name: self.ticked(name) for name in (*self.groups, "excluded_tags")}
        return playable_cards(self.library, Selection(**chosen))

    @property
    def cards_to_read(self) -> list[PlayableCard]:
        revisions = [revision for each in self.cards for revision in each.situations.values()]
        prefetch_related_objects(revisions, "translations")
        return self.cards

    @cached_property
    def left_out(self) -> list[int]:
        return self.ticked("excluded_cards")

    @property
    def kept(self) -> list[PlayableCard]:
        return [each for each in self.cards if each.card.number not in self.left_out]

    @property
    def situation_count(self) -> int:
        return sum(len(each.situations) for each in self.kept)

    @property
    def chosen_collections(self) -> list[Collection]:
        return [self.groups["collections"][pk] for pk in self.ticked("collections")]

    @property
    def needs_adult(self) -> bool:
        return any(each.card.theme.needs_adult for each in self.kept)

    @property
    def too_old(self) -> list[PlayableCard]:
        return [each for each in self.kept if each.card.min_age > self.age]

    def clean(self) -> None:
        data = self.cleaned_data
        if not any(data.get(name) for name in self.groups):
            self.add_error("themes", gettext("Choose at least one theme, category or collection."))
        elif self.situation_count < data.get("rounds", 0):
            message = ngettext(
                "These choices leave %(count)s situation, too few for %(rounds)s rounds. "
                "Choose more cards or fewer rounds.",
                "These choices leave %(count)s situations, too few for %(rounds)s rounds. "
                "Choose more cards or fewer rounds.",
                self.situation_count,
            )
            self.add_error(
                "rounds", message % {"count": self.situation_count, "rounds": data["rounds"]}
            )
        if self.needs_adult and not data.get("adult_present"):
            theme = next(each.card.theme for each in self.kept if each.card.theme.needs_adult)
            message = gettext("%(theme)s needs an adult in the room. Please confirm.")
            self.add_error("adult_present", message % {"theme": theme})
        if self.too_old and not data.get("override_age"):
            card = self.too_old[0].card
            message = gettext(
                "Some %(theme)s cards are meant for age %(from)s and up, and these pupils are "
                "%(age)s. Leave them out, or confirm that they suit this class."
            )
            self.add_error(
                "override_age",
                message % {"theme": card.theme, "from": card.min_age, "age": self.age},
            )

    def summary(self) -> str:
        return ", ".join(
            str(rows[pk]) for name, rows in self.groups.items() for pk in self.ticked(name)
        )
