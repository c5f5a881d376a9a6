from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.models import Library, Pack, Picture

MOST_FILES = 100  # Django refuses a request with more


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


class WaitingForm(DescriptionForm):
    """One of the pictures that have no description yet. It can be left for later."""

    delete = forms.BooleanField(label=_("Delete"), required=False)

    def __init__(self, data: QueryDict | None, picture: Picture) -> None:
        super().__init__(data, prefix=str(picture.pk))
        self.picture = picture
        self.fields["description"].required = False
        self.fields["description"].help_text = ""


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.Field):
    widget = _FilesInput(
        {
            "accept": "image/jpeg,image/png,image/webp",
            "data-most-files": MOST_FILES,
            "data-too-many": _("Choose at most 100 files at a time."),
        }
    )


class UploadForm(forms.Form):
    pictures = _FilesField(
        label=_("Pictures"),
        help_text=_("JPEG, PNG or WebP, up to 15 MB. Upright pictures fill a card best."),
    )
