"""A teacher's choices for a game of Feelinks, checked for age and care."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from content.models import Category, Collection, Revision, Tag, Theme
from content.selection import CardIds, Selection, pinned_ids, playable_ids
from games.kits.base import OptionsForm
from games.kits.feelinks import pins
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

    themes = Ticks(
        label=_("Themes"),
        error_messages={"invalid_choice": _("A chosen theme has been deleted. Choose again.")},
    )
    categories = Ticks(
        label=_("Or only some categories"),
        error_messages={"invalid_choice": _("A chosen category has been deleted. Choose again.")},
    )
    collections = Ticks(
        label=_("Collections"),
        error_messages={"invalid_choice": _("A chosen collection has been deleted. Choose again.")},
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=MAX_ROUNDS,
        initial=DEFAULT_ROUNDS,
    )
    excluded_tags = Ticks(label=_("Leave out situations about"), choices=Tag.choices, coerce=str)
    excluded_cards = CardNumbers()
    pinned = pins.PinnedField(required=False)
    adult_present = forms.BooleanField(label=_("An adult will be present"), required=False)
    override_age = forms.BooleanField(
        label=_("I have read the cards meant for older pupils, and they suit this class"),
        required=False,
    )
    fitted = forms.BooleanField(
        label=_("Fitted feelings: offer the six that suit each situation, and “something else”"),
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
        if self.pinned_places and not self.is_bound:  # as from a list of cards
            self.initial = {"rounds": min(len(self.pinned_places), MAX_ROUNDS), **self.initial}

    @staticmethod
    def label_for(row: Theme | Category | Collection) -> str:
        if isinstance(row, Theme) and row.min_age > 8:
            return gettext("%(theme)s (from age %(age)s)") % {"theme": row, "age": row.min_age}
        return str(row)

    def ticked(self, name: str) -> list[Any]:
        """Those of a field's values that are valid, whether or not the rest are."""
        field: Any = self.fields[name]
        values = map(str, self[name].value() or ())
        return [field.coerce(each) for each in values if field.valid_value(each)]

    @cached_property
    def chosen(self) -> Selection:
        names = (*self.groups, "excluded_tags")
        return Selection.from_options({name: self.ticked(name) for name in names})

    @cached_property
    def cards(self) -> list[CardIds]:
        """All that the choices cover, with the cards that she has left out one by one."""
        return playable_ids(self.library, self.chosen)

    @cached_property
    def left_out(self) -> list[int]:
        return self.ticked("excluded_cards")

    @cached_property
    def listed_places(self) -> list[pins.Place]:
        """The rows of the pinned list in the teacher's order, then any newly ticked."""
        listed = self.data.getlist("listed") if isinstance(self.data, MultiValueDict) else []
        return pins.read_places([*listed, *(self["pinned"].value() or ())])

    @cached_property
    def pinned_places(self) -> list[pins.Place]:
        ticked = pins.read_places(self["pinned"].value())
        return [place for place in self.listed_places if place in ticked]

    @cached_property
    def pinned_values(self) -> list[str]:
        return [pin.value for pin in self.pin_rows if pin.turn]

    @cached_property
    def pin_rows(self) -> list[pins.Pin]:
        return pins.rows(self.library, self.limits, self.listed_places)

    @cached_property
    def limits(self) -> Selection:
        """Stored options also hold the limits that she agreed to."""
        if self.is_stored:
            return Selection.from_options(self.data)
        return self.as_ticked

    @cached_property
    def as_ticked(self) -> Selection:
        pinned = [list(place) for place in self.pinned_places]
        return replace(self.chosen, excluded_cards=self.left_out, pinned=pinned)

    @cached_property
    def wanted(self) -> list[CardIds]:
        """Pinned or drawn, whatever their age."""
        drawn = (each for each in self.cards if each.number not in self.left_out)
        return [*pinned_ids(self.library, self.as_ticked), *drawn]

    @property
    def is_stored(self) -> bool:
        """Whether the form holds a session's options, rather than a teacher's in the making."""
        return self.is_bound and not isinstance(self.data, MultiValueDict)

    @cached_property
    def kept(self) -> list[CardIds]:
        """The cards that a table would draw from."""
        if self.is_stored:
            return playable_ids(self.library, self.limits)
        return [each for each in self.cards if each.number not in self.left_out]

    def show_dealt(self, materials: Iterable[Mapping[str, Any]], withdrawn: Container[int]) -> None:
        """Once tables are open, preview what they hold, in the words that they were dealt."""
        held: dict[int, dict[str, int]] = {}
        for material in materials:
            for number, _theme, situations in (*material["cards"], *material.get("pinned", ())):
                held.setdefault(number, {}).update(situations)
        self.kept = [
            each._replace(
                revisions={at: dealt[str(at)] for at in each.revisions if str(at) in dealt}
            )
            for each in self.kept
            if (dealt := held.get(each.number)) and each.number not in withdrawn
        ]
        pinned = [pk for pin in self.pin_rows for pk in held.get(pin.number, {}).values()]
        revisions = Revision.objects.in_bulk(pinned)
        self.pin_rows = [
            replace(pin, revision=revisions[pk])
            for pin in self.pin_rows
            if (pk := held.get(pin.number, {}).get(str(pin.position)))
            and pin.number not in withdrawn
        ]

    @property
    def cards_to_read(self) -> list[CardIds]:
        """The form keeps a card that she has left out on show, so that she can put it back."""
        return self.kept if self.is_stored else self.cards

    @property
    def situation_count(self) -> int:
        return sum(len(each.revisions) for each in self.kept)

    @property
    def chosen_collections(self) -> list[Collection]:
        return [self.groups["collections"][pk] for pk in self.ticked("collections")]

    @property
    def is_fitted(self) -> bool:
        return bool(self["fitted"].value())

    @cached_property
    def needs_adult(self) -> list[Theme]:
        wanted = {each.theme_id for each in self.wanted}
        return [
            each for pk, each in self.groups["themes"].items() if each.needs_adult and pk in wanted
        ]

    @property
    def too_old(self) -> list[CardIds]:
        return [each for each in self.wanted if each.from_age > self.age]

    def clean_pinned(self) -> list[list[int]]:
        if problems := [pin.problem for pin in self.pin_rows if pin.problem]:
            raise forms.ValidationError(problems)
        return self.as_ticked.pinned

    def clean(self) -> None:
        if any(name in self.errors for name in self.groups):
            return
        self.check_choice()
        self.check_care()
        if not self.errors:
            self.check_rounds()

    def check_choice(self) -> None:
        data, count = self.cleaned_data, len(self.pinned_places)
        if any(data.get(name) for name in self.groups):
            return
        if not count:
            self.add_error("themes", gettext("Choose at least one theme, category or collection."))
        elif count < data.get("rounds", 0):
            message = gettext(
                "The pinned situations fill %(count)s of the %(rounds)s rounds. "
                "Choose a theme for the rest, or fewer rounds."
            )
            self.add_error("themes", message % {"count": count, "rounds": data["rounds"]})

    def check_care(self) -> None:
        data = self.cleaned_data
        if self.needs_adult and not data.get("adult_present"):
            message = gettext("%(theme)s needs an adult in the room. Please confirm.")
            self.add_error("adult_present", message % {"theme": self.needs_adult[0]})
        if self.too_old and not data.get("override_age"):
            card = self.too_old[0]
            theme = self.groups["themes"][card.theme_id]
            message = gettext(
                "Some %(theme)s cards are meant for age %(from)s and up, and these pupils are "
                "%(age)s. Leave them out, or confirm that they suit this class."
            )
            self.add_error(
                "override_age",
                message % {"theme": theme, "from": card.from_age, "age": self.age},
            )

    def check_rounds(self) -> None:
        rounds, pinned = self.cleaned_data["rounds"], self.pinned_places
        count = len(pins.places_on(self.kept).union(pinned))
        if len(pinned) > rounds and not self.is_stored:  # a lesson may hold some in reserve
            message = gettext(
                "More situations are pinned (%(count)s) than there are rounds (%(rounds)s). "
                "Untick some, or choose more rounds."
            )
            self.add_error("rounds", message % {"count": len(pinned), "rounds": rounds})
        elif count < rounds:
            message = ngettext(
                "These choices leave %(count)s situation, too few for %(rounds)s rounds. "
                "Choose more cards or fewer rounds.",
                "These choices leave %(count)s situations, too few for %(rounds)s rounds. "
                "Choose more cards or fewer rounds.",
                count,
            )
            self.add_error("rounds", message % {"count": count, "rounds": rounds})

    def options(self) -> dict[str, Any]:
        """With the age limit, so that no card reaches the class by being made older later."""
        ages = (each.from_age for each in self.too_old)
        return super().options() | {"age_limit": max(ages, default=self.age)}

    def summary(self) -> str:
        names = [str(rows[pk]) for name, rows in self.groups.items() for pk in self.ticked(name)]
        if count := len(self.pinned_places):
            pinned = ngettext("%(count)s pinned situation", "%(count)s pinned situations", count)
            names.insert(0, pinned % {"count": count})
        return ", ".join(names)
