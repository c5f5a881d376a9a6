from collections.abc import Collection, Mapping
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.lib.fields import NameField
from content.lib.sheets import SheetError
from content.lib.sheets.limits import MAX_FILE_BYTES
from content.phrases import sheet
from content.phrases.originals import problem_with

MAX_PROBLEMS = 10


class PhrasesForm(forms.Form):
    """A field for each phrase. Only those that she changed are saved, so two can work at once."""

    def __init__(
        self, data: Any, language: str, originals: Collection[str], known: Mapping[str, str]
    ) -> None:
        super().__init__(data, label_suffix="")
        self.originals = {f"p{sha256(each.encode()).hexdigest()[:12]}": each for each in originals}
        for name, english in self.originals.items():
            self.fields[name] = NameField(
                label=english,
                required=False,
                initial=known.get(english, ""),
                show_hidden_initial=True,
                widget=forms.TextInput({"lang": language, "dir": "auto"}),
            )

    def clean(self) -> None:
        for name, text in list(self.cleaned_data.items()):
            if problem := problem_with(text, self.originals[name]):
                self.add_error(name, problem)

    def changes(self) -> dict[str, str]:
        return {self.originals[name]: self.cleaned_data[name] for name in self.changed_data}


class SheetForm(forms.Form):
    file = forms.FileField(label=_("File"), help_text=_("XLSX, ODS or CSV."))

    def __init__(self, data: Any, files: Any, originals: Collection[str]) -> None:
        super().__init__(data, files)
        self.originals = originals

    def clean_file(self) -> sheet.Reading:
        try:
            found = sheet.read(self.cleaned_data["file"].read(MAX_FILE_BYTES + 1), self.originals)
        except SheetError as error:
            raise forms.ValidationError(str(error)) from None
        if found.problems:
            first = found.problems[:MAX_PROBLEMS]
            raise forms.ValidationError([gettext("Nothing was saved."), *first])
        if not found.translations:
            raise forms.ValidationError(gettext("No row has a translation beside our English."))
        return found
