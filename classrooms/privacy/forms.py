from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.models import Pupil, School
from content.wording_checks import fold


class SearchForm(forms.Form):
    text = forms.CharField(
        label=_("Name or pupil ID"),
        max_length=200,
        widget=forms.SearchInput({"autocomplete": "off"}),
        help_text=_("Part of a name is enough. Pupils who have left are found too."),
    )

    def matches(self, school: School) -> list[int]:
        """In Python, because SQLite cannot ignore accents."""
        wanted = fold(self.cleaned_data["text"].replace(",", " ")).split()
        rows = Pupil.objects.filter(school=school).values_list(
            "pk", "given", "family", "label", "external_id"
        )
        folded = ((row[0], fold(" ".join(row[1:]))) for row in rows)
        return [pk for pk, text in folded if all(word in text for word in wanted)]


class ConfirmForm(forms.Form):
    name = forms.CharField(widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, data: Any, name: str) -> None:
        super().__init__(data)
        self.expected = name
        self.fields["name"].label = gettext("To confirm, type “%(name)s”") % {"name": name}

    def clean_name(self) -> None:
        if fold(self.cleaned_data["name"]) != fold(self.expected):
            raise forms.ValidationError(gettext("That is not the same name. Nothing was erased."))
