"""Ticks and lists only: there is nowhere to type a reason."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from classrooms import access
from classrooms.models import Membership, Pupil, Support
from classrooms.supports.choices import CHOICES
from content.models import Language, Tag


class BuddyField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Pupil) -> str:
        return obj.labelled_name


class SupportForm(forms.ModelForm):  # type: ignore[type-arg]
    prefix = "support"

    language = forms.ChoiceField(label=_("Language"), required=False)
    buddy = BuddyField(
        None,
        label=_("Buddy"),
        required=False,
        empty_label=_("Nobody"),
        help_text=_(
            "They share a table, unless you seat them apart or a keep-apart pair forbids it."
        ),
    )
    avoided_tags = forms.MultipleChoiceField(
        label=_("Subjects to avoid"),
        choices=Tag.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("The whole class gets other situations, so that nobody stands out."),
    )

    class Meta:
        model = Support
        fields = CHOICES
        help_texts = {
            "read_aloud": _(
                "Each new screen is read out, if the device has a voice for the language."
            ),
            "fewer_feelings": _(
                "Their whole table gets the same four, so that guessing stays fair."
            ),
            "never_first": _("Someone else leads, tells a story and says why before they do."),
            "preview": _("Print it from the class’s next lesson, or from a session."),
        }

    def __init__(self, data: Any = None, *, membership: Membership, pupil: Pupil) -> None:
        support = Support.objects.filter(pupil=pupil).first() or Support(pupil=pupil)
        super().__init__(data, instance=support)
        offered = Language.offered(pupil.school.library_id)
        self.fields["language"].choices = [("", _("Their own choice")), *offered.items()]  # type: ignore[attr-defined]
        classes = access.managed_classes(membership).filter(pk__in=pupil.current_classes())
        classmates = Q(enrolments__school_class__in=classes, enrolments__left_on=None)
        buddies = pupil.school.pupils.filter(classmates | Q(pk=support.buddy_id or 0))
        self.fields["buddy"].queryset = buddies.exclude(pk=pupil.pk).distinct()  # type: ignore[attr-defined]

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
