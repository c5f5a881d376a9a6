from itertools import groupby
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms import access
from classrooms.lti.fetching import check_address
from classrooms.models import Membership
from classrooms.models.classes import MAX_ID_LENGTH
from content.lib.feedback import raising
from content.lib.fields import NameField
from content.programme import catalogue

NEW_CLASS = "new"


class PlatformForm(forms.Form):
    name = NameField(
        label=_("Name of the platform"), help_text=_("Such as Moodle or Canvas."), max_length=100
    )


class AddressField(forms.CharField):
    widget = forms.URLInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=200, **kwargs)

    def validate(self, value: str) -> None:
        super().validate(value)
        with raising(forms.ValidationError):
            check_address(value)


class DetailsForm(forms.Form):
    issuer = NameField(label=_("Platform ID (issuer)"), max_length=MAX_ID_LENGTH)
    client_id = NameField(label=_("Client ID"), max_length=MAX_ID_LENGTH)
    deployment_id = NameField(
        label=_("Deployment ID"),
        help_text=_("Leave it empty to accept every deployment of this client ID."),
        max_length=MAX_ID_LENGTH,
        required=False,
    )
    keyset_url = AddressField(label=_("Public keyset URL"))
    token_url = AddressField(label=_("Access token URL"))
    auth_url = AddressField(label=_("Authentication request URL"))


class ChoiceForm(forms.Form):
    """The class that a course is, and for a new link the lesson that it opens."""

    school_class = forms.ChoiceField(label=_("Class"))
    lesson = forms.TypedChoiceField(label=_("Lesson"), coerce=int, required=False)

    def __init__(self, *args: Any, membership: Membership, has_lesson: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        classes = access.managed_classes(membership).filter(is_archived=False)
        self.classes = {str(each.pk): each for each in classes}
        new = [(NEW_CLASS, gettext("A new class"))] if membership.is_teacher else []
        choices = [("", gettext("Choose one")), *self.classes.items(), *new]
        self.fields["school_class"].choices = choices  # type: ignore[attr-defined]
        offered = catalogue.lessons(membership.school.library) if has_lesson else []
        self.lessons = {entry.lesson.pk: entry for entry in offered}
        if not has_lesson:
            del self.fields["lesson"]
            return
        by_band = groupby(offered, lambda entry: entry.lesson.get_band_display())
        self.fields["lesson"].choices = [  # type: ignore[attr-defined]
            ("", gettext("None: one link for the whole year")),
            *(
                (band, [(entry.lesson.pk, entry.words.title) for entry in entries])
                for band, entries in by_band
            ),
        ]
