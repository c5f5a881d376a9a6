"""Writing or changing a lesson."""

import re
from typing import Any

from django import forms
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext

from content.curation import labels
from content.curation.forms.fields import RowChoiceField
from content.curation.forms.merging import MergingForm
from content.lib.languages import current_language
from content.models import (
    Band,
    Competency,
    Emotion,
    Language,
    Lesson,
    Library,
    Status,
    StepKind,
    Unit,
    Voice,
)
from content.programme import catalogue
from content.programme.actions import lessons
from content.programme.actions.revisions import Author
from content.programme.catalogue import Entry
from content.programme.forms.fields import passage_fields
from content.programme.labels import LABELS, STEP_PARTS
from content.programme.versions import PASSAGES, SETTINGS, Values, values_of

SLOTS = [f"situation_{n + 1}" for n in range(Lesson.SITUATIONS)]
MAX_PLACE = 99


class SituationField(forms.CharField):
    """A card's number and a position, as in 41.2. It is shown with the situation's words."""

    widget = forms.TextInput({"list": "situations", "autocomplete": "off", "dir": "auto"})

    def __init__(self, offered: dict[str, str], **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.offered = offered

    def prepare_value(self, value: Any) -> Any:
        return self.offered.get(value, value)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        place = re.match(r"(\d+)\W+(\d+)", typed)
        return ".".join(place.groups()) if place else typed

    def validate(self, value: str) -> None:
        if value and value not in self.offered:
            raise forms.ValidationError(
                gettext(
                    "Choose from the list, or type a card’s number and the situation’s, as in 41.2."
                )
            )


class LessonForm(MergingForm):
    """For a new lesson if there is no `entry`."""

    def __init__(self, data: Any, library: Library, entry: Entry | None = None) -> None:
        super().__init__(data)
        self.library, self.entry = library, entry
        self.situations = labels.of_situations(library)
        self.suggested = labels.suggested(self.situations)
        self.fields |= passage_fields() | self._setting_fields() | self._detail_fields()
        self.fields["title"].required = True
        for name, field in self.fields.items():
            field.label = field.label or LABELS.get(name)
        if entry:
            self.open_with(self._stored(entry))

    def _setting_fields(self) -> dict[str, forms.Field]:
        feelings = {each.slug: each.local("name") for each in Emotion.objects.all()}
        fields: dict[str, forms.Field] = {
            "competencies": _ticks(Competency.choices),
            "feeling": forms.ChoiceField(
                choices=sorted(feelings.items(), key=lambda each: each[1])
            ),
            "voice": forms.ChoiceField(choices=Voice.choices),
        }
        for number, name in enumerate(SLOTS, 1):
            label = gettext("Situation %(number)s") % {"number": number}
            fields[name] = SituationField(self.situations, label=label)
            if len(self.suggested) < len(self.situations):  # the list then follows her typing
                fields[name].widget.attrs |= {
                    "hx-get": reverse("situation-options", args=[self.library.pk]),
                    "hx-trigger": "input delay:300ms",
                    "hx-target": "#situations",
                    "hx-sync": "closest form:replace",
                }
        if not self.entry:
            offered = Language.offered(self.library.pk)
            fields["language"] = forms.ChoiceField(choices=offered, initial=current_language())
        return fields

    def _detail_fields(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        if statements := list(self.library.statements.values_list("pk", "text")):
            fields["statements"] = _ticks(statements)
        if self.entry and not self.entry.is_own:
            return fields | {"hidden": forms.BooleanField(required=False)}
        if builtin := [each for each in catalogue.entries(self.library) if not each.is_own]:
            choices = [(e.lesson.pk, f"{e.lesson.band} · {e.words.title}") for e in builtin]
            fields["replaces_id"] = RowChoiceField(
                choices=[("", gettext("No other lesson")), *choices], required=False
            )
        return fields | {
            "band": forms.ChoiceField(choices=Band.choices),
            "unit": forms.ChoiceField(choices=Unit.choices),
            "place": forms.IntegerField(min_value=1, max_value=MAX_PLACE, initial=4),
            "status": forms.ChoiceField(choices=Status.choices, initial=Status.DRAFT),
        }

    def steps(self) -> list[tuple[StepKind, list[forms.BoundField]]]:
        return [(kind, [self[f"{kind}_{part}"] for part in STEP_PARTS]) for kind in StepKind]

    def slots(self) -> list[forms.BoundField]:
        return [self[name] for name in SLOTS]

    def _stored(self, entry: Entry) -> dict[str, Any]:
        """By field, as the page's controls would send it."""
        stored = values_of(entry.revision) | lessons.details_of(self.library, entry)
        places = [f"{number}.{position}" for number, position in entry.revision.situations]
        stored |= dict.fromkeys(SLOTS, "") | dict(zip(SLOTS, places, strict=False))
        stored["statements"] = [str(pk) for pk in stored["statements"]]
        stored["replaces_id"] = str(stored.get("replaces_id") or "")
        return {name: value for name, value in stored.items() if name in self.fields}

    @transaction.atomic
    def save(self, author: Author) -> None:
        """Sets `lesson`. Only what was changed in this form is saved."""
        if self.entry is None:
            details, values = self._split(self.cleaned_data)
            details = {"statements": [], "replaces_id": None} | details
            self.lesson = lessons.create(self.library, author, details, values)
            return
        entry = lessons.locked(self.library, self.entry.lesson.pk)
        details, values = self._split(self.merged(self._stored(entry)))
        lessons.edit(self.library, author, entry, details, values_of(entry.revision) | values)
        self.lesson = entry.lesson

    def _split(self, typed: dict[str, Any]) -> tuple[Values, Values]:
        """Into the lesson's details and its revision's values."""
        values = {name: typed[name] for name in (*PASSAGES, *SETTINGS) if name in typed}
        values["situations"] = [
            [*map(int, typed[name].split("."))] for name in SLOTS if typed[name]
        ]
        details = {name: typed[name] for name in (*lessons.OWN_DETAILS, "hidden") if name in typed}
        if "replaces_id" in typed:
            details["replaces_id"] = int(typed["replaces_id"] or 0) or None
        if "statements" in typed:
            details["statements"] = sorted(map(int, typed["statements"]))
        return details, values


def _ticks(choices: Any) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(choices=choices, widget=widget, required=False)
