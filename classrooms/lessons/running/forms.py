"""The three choices with which a lesson starts."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classrooms import access
from classrooms.models import Membership
from classrooms.modes import MODES, TABLES
from classrooms.sessions.running.runners import RUNNERS
from games.kits import DEFAULT_KIT

LONG, SHORT = "long", "short"


class StartLessonForm(forms.Form):
    school_class = forms.TypedChoiceField(
        label=_("Class"), coerce=int, required=False, widget=forms.RadioSelect
    )
    mode = forms.ChoiceField(
        label=_("How will they play?"),
        initial=TABLES.slug,
        required=False,
        widget=forms.RadioSelect,
    )
    length = forms.ChoiceField(
        label=_("How long do you have?"),
        choices=[(LONG, _("40 minutes")), (SHORT, _("20 minutes, with no warm-up or practice"))],
        initial=LONG,
        required=False,
        widget=forms.RadioSelect,
    )
    table_size = forms.TypedChoiceField(
        label=_("Players at a table"),
        choices=[
            (n, n) for n in range(DEFAULT_KIT.rules.min_seats, DEFAULT_KIT.rules.max_seats + 1)
        ],
        coerce=int,
        initial=DEFAULT_KIT.table_size,
        required=False,
    )

    def __init__(self, *args: Any, membership: Membership, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.classes = access.taught_classes(membership).filter(is_archived=False).in_bulk()
        choices = [*self.classes.items(), ("", _("No class list"))]
        self.fields["school_class"].choices = choices  # type: ignore[attr-defined]
        self.fields["school_class"].initial = choices[0][0]
        self.fields["mode"].choices = [  # type: ignore[attr-defined]
            (slug, MODES[slug].label) for slug in RUNNERS
        ]

    def choices(self) -> dict[str, Any]:
        """As `start_lesson` takes them. A button that names only the class gets the usual ones."""
        school_class = self.classes.get(self.cleaned_data["school_class"])
        return {"school_class": school_class, **self.ways_to_play()}

    def ways_to_play(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "mode": data["mode"] or TABLES.slug,
            "is_short": data["length"] == SHORT,
            "table_size": data["table_size"] or DEFAULT_KIT.table_size,
        }
