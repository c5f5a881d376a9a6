"""One posting of the import page: the list, read with its corrections, and what it would change.

The browser posts the list again with each correction and with the confirmation, so the server
keeps nothing in between.
"""

from dataclasses import replace

from django.conf import settings
from django.http import QueryDict
from django.utils.translation import get_language, gettext

from classrooms.models import Class, Membership
from classrooms.rosters import actions
from classrooms.rosters.forms import AgesForm, CorrectionsForm, ListForm
from classrooms.rosters.plan import Plan
from classrooms.rosters.plan_from_list import plan_class, plan_school
from classrooms.rosters.plan_from_oneroster import last_school_id, plan_bundle
from classrooms.rosters.questions import Choices, Question
from classrooms.rosters.reading.layout import Options, RosterError
from classrooms.rosters.reading.reader import read_roster
from classrooms.rosters.reading.roster import Mode, Roster
from classrooms.rosters.row_choices import RowChoicesForm
from content.lib.errors import NotPossible
from content.lib.feedback import catching

MAX_ROWS_SHOWN = 300
EVERY_CLASS = "*"
FEW_QUESTIONS = 5
ANSWER = "answer:"


class Preview:
    """`into` is the class to fill, which may be unsaved. With None, it is the whole school."""

    def __init__(
        self, membership: Membership, into: Class | None, digest: str, posted: QueryDict
    ) -> None:
        self.membership, self.into, self.digest = membership, into, digest
        # Corrections belong to the list that they were made for.
        self.posted = posted if posted.get("digest") == digest else QueryDict()
        self.row_choices = RowChoicesForm(self.posted)
        self.roster: Roster | None = None
        self.plan: Plan | None = None
        self.error = ""

    def plan_for(self, roster: Roster) -> None:
        self.roster = roster
        self.listed_classes = sorted({name for each in roster.pupils for name in each.classes})
        self.has_ids = any(each.external_id for each in roster.pupils)
        self.only, self.choices = self._only_class(), self._choices()
        with catching() as refusal:
            self.plan = self._make_plan()
            self.ages = AgesForm(self.posted, self.plan.new_classes)
        self.error = refusal.message

    def _only_class(self) -> str:
        chosen = self.posted.get("only") or (self.into.name if self.into else "")
        if len(self.listed_classes) < 2 or chosen == EVERY_CLASS:
            return ""
        return next((name for name in self.listed_classes if name.lower() == chosen.lower()), "")

    def _choices(self) -> Choices:
        posted = self.posted
        return Choices(
            left_out=set(posted.getlist("leave_out")),
            answers={
                name.removeprefix(ANSWER): posted.get(name, "")
                for name in posted
                if name.startswith(ANSWER)
            },
            other_answers=posted.get("other_answers", ""),
            erased_to_add=set(posted.getlist("add_erased")) if self.membership.is_admin else (),
        )

    def _make_plan(self) -> Plan:
        assert self.roster is not None
        if self.into:
            return plan_class(self.membership, self.into, self.roster, self.choices, self.only)
        if self.roster.bundle:
            return plan_bundle(
                self.membership.school, self.roster, self.roster.bundle, self.choices
            )
        return plan_school(self.membership.school, self.roster, self.choices)

    @property
    def has_many_questions(self) -> bool:
        return self.plan is not None and len(self.plan.questions) > FEW_QUESTIONS

    @property
    def questions_shown(self) -> list[Question]:
        """The first ones, and beyond them any that is ticked or is next to be answered."""
        assert self.plan is not None
        if "show_all" in self.posted:
            return self.plan.questions
        waiting = {question.key for question in self.plan.unanswered[:MAX_ROWS_SHOWN]}
        return [
            question
            for position, question in enumerate(self.plan.questions)
            if position < MAX_ROWS_SHOWN or question.ticked or question.key in waiting
        ]

    @property
    def shown(self) -> str:
        """The slice of each long table that is drawn."""
        return ":" if "show_all" in self.posted else f":{MAX_ROWS_SHOWN}"

    @property
    def is_long(self) -> bool:
        if (plan := self.plan) is None:
            return False
        tables = (plan.new, plan.matched, plan.skipped, plan.erased, plan.questions)
        return any(len(rows) > MAX_ROWS_SHOWN for rows in (*tables, plan.leaving, plan.gone_pupils))

    @property
    def removes(self) -> bool:
        """A tick counts only for the removals that were on show when it was made."""
        return self.plan is not None and self.posted.get("remove") == self.plan.fingerprint()

    def confirm(self) -> Plan:
        if self.plan is None:
            raise NotPossible(self.error)
        self.row_choices.check_answered()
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


class FilePreview(Preview):
    """Of an upload or of pasted text, whose reading the user can correct."""

    def __init__(
        self, membership: Membership, into: Class | None, form: ListForm, posted: QueryDict
    ) -> None:
        super().__init__(membership, into, form.cleaned_data["digest"], posted)
        self.file_name, self.needs_school = form.cleaned_data["file_name"], False
        self.corrections = CorrectionsForm(self.posted)
        try:
            options = self.corrections.options(get_language() or settings.LANGUAGE_CODE)
            roster = self._read(form.cleaned_data["content"], self.row_choices.apply(options))
        except RosterError as error:
            self.error = str(error)
            self.corrections.offer(error.layout, None, is_file=bool(self.file_name))
            self.row_choices.offer(error.layout)
            return
        self.corrections.offer(roster.layout, roster, is_file=bool(self.file_name))
        self.row_choices.offer(roster.layout)
        if self.needs_school:
            self.error = gettext(
                "The export has pupils of more than one school, or of another than last time. "
                "Choose yours under “School”."
            )
        else:
            self.plan_for(roster)

    def _read(self, content: bytes | str, options: Options) -> Roster:
        """A district's zip is read for the school that was chosen, now or at an earlier import."""
        roster = read_roster(content, options)
        if roster.bundle and not self.posted.get("school"):
            last, schools = last_school_id(self.membership.school), roster.bundle.schools
            is_delta = roster.bundle.users_mode is not Mode.BULK
            if last and schools and (is_delta or last in schools):
                if roster.bundle.school_id != last:
                    return read_roster(content, replace(options, school=last))
            else:
                self.needs_school = len(schools) > (0 if last else 1)
        return roster
