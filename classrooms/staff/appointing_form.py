from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.models import Class, School
from classrooms.staff.actions.invitations import still_open
from classrooms.staff.forms import MAX_INVITATIONS


class PersonField(forms.EmailField):
    """Suggests the addresses in the page's list of colleagues."""

    widget = forms.EmailInput({"list": "colleagues", "autocomplete": "off"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=254, required=False, **kwargs)

    def clean(self, value: Any) -> str:
        return str(super().clean(value)).lower()


class AppointingForm(forms.Form):
    """A teacher for each class that has none, and a safeguarding lead."""

    lead = PersonField(
        label=_("Safeguarding lead"),
        help_text=_("Sees pupils’ requests to talk, and gets those that are missed."),
    )

    def __init__(self, data: Any, school: School) -> None:
        super().__init__(data)
        untaught = school.classes.filter(is_archived=False, teachers=None).order_by("name")
        self.classes = {f"class-{each.pk}": each for each in untaught[:MAX_INVITATIONS]}
        invited = dict(still_open().filter(school=school).values_list("classes", "email"))
        for name, each in self.classes.items():
            email = invited.get(each.pk, "")
            waiting = gettext("Invited, and has not joined yet.") if email else ""
            self.fields[name] = PersonField(label=each.name, initial=email, help_text=waiting)

    def class_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.classes]

    def teachers(self) -> dict[Class, str]:
        """Only the classes that the page showed."""
        shown = [name for name in self.classes if name in self.data]
        return {self.classes[name]: self.cleaned_data[name] for name in shown}
