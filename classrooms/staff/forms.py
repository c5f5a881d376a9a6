import re
from email.utils import getaddresses
from functools import cache
from itertools import pairwise
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth import password_validation
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.models import Membership, Role, School, Term, User
from classrooms.staff.actions import members
from content.lib.fields import DayField, NameField

MAX_INVITATIONS = 200
ROLE_CHOICES = [
    (Role.TEACHER, _("Teacher: plays with their own classes, and sees their reports")),
    (Role.ADMIN, _("Admin: manages staff, class lists, settings and privacy")),
    (Role.REVIEWER, _("Reviewer: sees group figures only, never a pupil")),
    (Role.CURATOR, _("Curator: edits the school’s cards")),
    (
        Role.SAFEGUARDING_LEAD,
        _("Safeguarding lead: sees pupils’ requests to talk, and gets those that are missed"),
    ),
    (Role.TRUSTED_ADULT, _("Trusted adult: pupils can ask to talk to them, by name")),
]


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]


def time_zone_field(*, guessed: bool) -> forms.ChoiceField:
    widget = forms.Select({"data-guess-zone": guessed})
    return forms.ChoiceField(
        label=_("Time zone"), choices=time_zone_choices, initial="UTC", widget=widget
    )


def language_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Language"),
        choices=settings.STAFF_LANGUAGES,
        help_text=_("Pupils’ screens start in this language."),
    )


def roles_field(if_none: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=_("Roles"),
        choices=ROLE_CHOICES,
        initial=[Role.TEACHER],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": if_none},
    )


class NewcomerForm(forms.Form):
    name = NameField(
        label=_("Your name"), max_length=80, widget=forms.TextInput({"autocomplete": "name"})
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
        help_text=_("At least 10 characters."),
    )


class FirstAccountForm(NewcomerForm):
    email = forms.EmailField(label=_("Email"), max_length=254, help_text=_("You sign in with it."))
    school = NameField(label=_("School name"), max_length=120)
    time_zone = time_zone_field(guessed=True)

    field_order = ["name", "email"]


class AccountForm(forms.Form):
    name = NameField(label=_("Your name"), max_length=80)
    email = forms.EmailField(label=_("Email"), max_length=254)
    password = forms.CharField(
        label=_("Password"),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        help_text=_("Only needed to change your email."),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, initial={"name": user.name, "email": user.email})
        self.user = user
        if not user.has_usable_password():
            self.fields["email"].disabled = True
            del self.fields["password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email == self.user.email:
            return email
        if not self.user.check_password(self.data.get("password", "")):
            raise forms.ValidationError(gettext("To change your email, type your password below."))
        if User.objects.filter(email=email).exists():
            raise forms.ValidationError(gettext("Another account has that email."))
        return email


class InviteForm(forms.Form):
    emails = forms.CharField(
        label=_("Email addresses"),
        max_length=20_000,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "none", "spellcheck": "false"}),
        help_text=_("One or several. Each person gets a link of their own."),
    )
    roles = roles_field(_("Tick at least one role."))

    def __init__(self, data: Any, school: School) -> None:
        super().__init__(data)
        self.school = school
        self.left_out: list[str] = []  # a sentence for each entry that gets no invitation

    def clean_emails(self) -> list[str]:
        """One bad entry does not hold up the others."""
        entries = _entries(self.cleaned_data["emails"]) or [self.cleaned_data["emails"]]
        if len(entries) > MAX_INVITATIONS:
            problem = gettext("Invite at most %(most)s people at a time.")
            raise forms.ValidationError(problem % {"most": MAX_INVITATIONS})
        members = set(self.school.memberships.values_list("user__email", flat=True))
        emails = []
        for entry in entries:
            if not _is_email(entry):
                problem = gettext("“%(text)s” is not an email address.")
                self.left_out.append(problem % {"text": entry[:80]})
            elif entry in members:
                self.left_out.append(gettext("%(email)s is already a member.") % {"email": entry})
            else:
                emails.append(entry)
        if not emails:
            raise forms.ValidationError(self.left_out)
        return emails


def _entries(pasted: str) -> list[str]:
    """Splits a column of a spreadsheet, or a mail program's `Name <address>; …`."""
    found: list[str] = []
    for line in re.split(r"[;\r\n\t]", pasted):
        if "<" in line:
            found += [address or line for _name, address in getaddresses([line.strip(", ")])]
            continue
        for piece in re.split(r",\s", line):
            words = piece.replace(",", " ").split()
            # "jane doe@…" is one mistyped address. Splitting it would invite a stranger.
            found += words if all("@" in word for word in words) else [piece.strip()]
    return list(dict.fromkeys(each.lower() for each in found))


def _is_email(text: str) -> bool:
    try:
        forms.EmailField(max_length=254).clean(text)
    except forms.ValidationError:
        return False
    return True


class SuccessorField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Membership) -> str:
        if obj.is_teacher:
            return str(obj.user)
        return gettext("%(name)s (becomes a teacher)") % {"name": obj.user}


class HandOverForm(forms.Form):
    def __init__(self, data: Any, member: Membership) -> None:
        super().__init__(data, initial={"roles": member.roles})
        self.duties = members.sole_duties(member)
        if self.duties:
            self.fields["successor"] = SuccessorField(
                members.possible_successors(member),
                label=_("If they stop teaching, who takes over?"),
                empty_label=_("Choose someone"),
                required=False,
            )


class RolesForm(HandOverForm):
    roles = roles_field(_("Tick at least one role, or remove them from the school."))


class FirstAdminForm(forms.Form):
    admin_email = forms.EmailField(label=_("Email of its first admin"), max_length=254)


class NewSchoolForm(FirstAdminForm):
    name = NameField(label=_("School name"), max_length=120)
    time_zone = time_zone_field(guessed=True)
    language = language_field()

    field_order = ["name", "time_zone", "language"]


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = time_zone_field(guessed=False)
    language = language_field()

    class Meta:
        model = School
        fields = ["name", "time_zone", "language", "retention_months"]
        field_classes = {"name": NameField}
        help_texts = {
            "retention_months": _(
                "After this long, answers are unlinked from pupils for good. Group figures stay. "
                "A shorter period also applies to what is already stored, within the hour."
            )
        }


class TermForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(label=_("Name, if you like"), max_length=60, required=False)

    class Meta:
        model = Term
        fields = ["name", "first_day", "last_day"]
        field_classes = {"first_day": DayField, "last_day": DayField}

    def clean(self) -> None:
        super().clean()
        first, last = (self.cleaned_data.get(name) for name in ("first_day", "last_day"))
        if first and last and last < first:
            self.add_error("last_day", gettext("The last day is before the first day."))
        elif first and last and self.cleaned_data.get("name") == "":
            months = date_format(first, "M Y"), date_format(last, "M Y")
            self.cleaned_data["name"] = " – ".join(dict.fromkeys(months))


class BaseTermsForm(forms.BaseModelFormSet):  # type: ignore[type-arg]
    def terms(self) -> list[Term]:
        filled = (form for form in self.forms if form.cleaned_data.get("first_day"))
        remaining = (form.instance for form in filled if not form.cleaned_data.get("DELETE"))
        return sorted(remaining, key=lambda term: term.first_day)

    def clean(self) -> None:
        if any(self.errors):
            return
        for earlier, later in pairwise(self.terms()):
            if later.first_day <= earlier.last_day:
                problem = gettext("%(earlier)s and %(later)s overlap.")
                raise forms.ValidationError(problem % {"earlier": earlier, "later": later})


TermsForm = forms.modelformset_factory(
    Term, TermForm, formset=BaseTermsForm, extra=3, can_delete=True, can_delete_extra=False
)
