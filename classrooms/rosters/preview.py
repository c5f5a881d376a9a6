"""One posting of the import page: the list, read with its corrections, and what it would change.

The browser posts the list again with each correction and with the confirmation, so the server
keeps nothing in between.
"""

from django.conf import settings
from django.http import QueryDict
from django.utils.translation import get_language, gettext

from classrooms import access
from classrooms.models import Class, Membership
from classrooms.rosters import actions
from classrooms.rosters.forms import AgesForm, CorrectionsForm, ListForm
from classrooms.rosters.plan import Plan
from classrooms.rosters.planning import plan_class, plan_school
from classrooms.rosters.planning_oneroster import plan_bundle
from classrooms.rosters.reading import Roster, RosterError, read_roster
from content.errors import NotPossible

ROWS_SHOWN = 300
EVERY_CLASS = "*"


class Preview:
    """`into` is the class to fill, which may be unsaved. With None, it is the whole school."""

    def __init__(
        self, membership: Membership, into: Class | None, form: ListForm, posted: QueryDict
    ) -> None:
        self.membership, self.into = membership, into
        self.digest, self.file_name = form.cleaned_data["digest"], form.cleaned_data["file_name"]
        # Corrections belong to the list that they were made for.
        self.posted = posted if posted.get("digest") == self.digest else QueryDict()
        self.corrections = CorrectionsForm(self.posted)
        self.roster: Roster | None = None
        self.plan: Plan | None = None
        self.error = ""
        try:
            options = self.corrections.options(get_language() or settings.LANGUAGE_CODE)
            self.roster = read_roster(form.cleaned_data["content"], options)
        except RosterError as error:
            self.error = str(error)
            self.corrections.offer(error.layout, None, is_file=bool(self.file_name))
            return
        self.corrections.offer(self.roster.layout, self.roster, is_file=bool(self.file_name))
        self.listed_classes = sorted({name for each in self.roster.pupils for name in each.classes})
        self.has_ids = any(each.external_id for each in self.roster.pupils)
        self.only = self._only_class()
        try:
            self.plan = self._make_plan()
        except NotPossible as error:
            self.error = str(error)
            return
        self.ages = AgesForm(self.posted, self.plan.new_classes)

    def _only_class(self) -> str:
        chosen = self.posted.get("only") or (self.into.name if self.into else "")
        if len(self.listed_classes) < 2 or chosen == EVERY_CLASS:
            return ""
        return next((name for name in self.listed_classes if name.lower() == chosen.lower()), "")

    def _make_plan(self) -> Plan:
        assert self.roster is not None
        school, left_out = self.membership.school, set(self.posted.getlist("leave_out"))
        if self.into:
            others = set(access.colleagues_pupils(self.membership).values_list("pk", flat=True))
            return plan_class(self.into, self.roster, left_out, self.only, out_of_reach=others)
        if self.roster.bundle:
            return plan_bundle(school, self.roster, self.roster.bundle, left_out)
        return plan_school(school, self.roster, left_out)

    @property
    def shown(self) -> str:
        """The slice of each long table that is drawn."""
        return ":" if "show_all" in self.posted else f":{ROWS_SHOWN}"

    @property
    def is_long(self) -> bool:
        plan = self.plan
        tables = (
            (plan.new, plan.matched, plan.skipped, plan.leaving, plan.gone_pupils) if plan else ()
        )
        return any(len(rows) > ROWS_SHOWN for rows in tables)

    @property
    def removes(self) -> bool:
        """A tick counts only for the removals that were on show when it was made."""
        return self.plan is not None and self.posted.get("remove") == self.plan.fingerprint()

    def confirm(self) -> Plan:
        if self.plan is None:
            raise NotPossible(self.error)
        if not self.ages.is_valid():
            raise NotPossible(gettext("Check the ages of the new classes."))
        return actions.import_list(
            self.membership,
            self._make_plan,
            previewed=self.posted.get("confirm", ""),
            into=self.into,
            age_of=self.ages.age_of,
            remove=self.removes,
        )
