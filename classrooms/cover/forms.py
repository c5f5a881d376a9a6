"""The day of the cover, and for a lesson that is not assigned yet, how it is played."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.lessons.running.forms import StartLessonForm
from content.lib.fields import DayField


class CoverForm(forms.Form):
    day = DayField(label=_("The day on which the link works"))

    def __init__(self, *args: Any, today: date, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.today = today
        self.initial["day"] = max(self.initial.get("day") or today, today)

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day < self.today:
            raise forms.ValidationError(gettext("That day has passed."))
        return day


class CoverLessonForm(CoverForm, StartLessonForm):
    field_order = ["day"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["school_class"]
