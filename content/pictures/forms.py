from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.errors import NotPossible
from content.models import Library, Pack
from content.pictures import uploads


class PackForm(forms.Form):
    name = forms.CharField(label=_("Name of the pack"), max_length=60)

    def __init__(
        self, *args: Any, library: Library, pack: Pack | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].initial = pack and pack.name
        self.others = [each for each in Pack.objects.filter(library.sees()) if each != pack]

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if any(str(each).casefold() == name.casefold() for each in self.others):
            message = gettext("There is already a pack called %(name)s.")
            raise forms.ValidationError(message % {"name": name})
        return name


class DescriptionForm(forms.Form):
    description = forms.CharField(
        label=_("Description"),
        max_length=300,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
        help_text=_("Say plainly what is in the picture, for a child who cannot see it."),
        error_messages={"required": _("Describe the picture, so that every child can play it.")},
    )


class UploadForm(DescriptionForm):
    field_order = ["file"]

    file = forms.FileField(
        label=_("Picture"),
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp"}),
        help_text=_("JPEG, PNG or WebP, up to 15 MB. Upright pictures fill a card best."),
    )

    def clean_file(self) -> bytes:
        try:
            return uploads.prepared(self.cleaned_data["file"])
        except NotPossible as error:
            raise forms.ValidationError(str(error)) from error
