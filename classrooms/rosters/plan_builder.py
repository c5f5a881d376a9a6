"""Turning each row of a list into what it would change, once the sure matches are known."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from copy import copy

from django.utils.translation import gettext

from classrooms.models import Class, Enrolment, Pupil, School
from classrooms.rosters import questions
from classrooms.rosters.identities import Identity
from classrooms.rosters.matching import Matcher
from classrooms.rosters.near_matches import NearMatches
from classrooms.rosters.plan import Entry, Plan, class_key
from classrooms.rosters.questions import Choices, Option, row_key
from classrooms.rosters.reading.roster import ListedPupil, Roster, SkippedRow
from content.lib.errors import NotPossible

# The fields that a row gives its pupil, who is new if there is no identity.
Values = Callable[[ListedPupil, Identity | None], dict[str, object]]


class Planner:
    """Reads the school's records once. It changes them only in memory."""

    def __init__(self, school: School, roster: Roster, choices: Choices) -> None:
        self.school, self.choices = school, choices
        self.plan = Plan(list(roster.skipped), list(roster.warnings))
        self.pupils = {pupil.pk: pupil for pupil in school.pupils.order_by("is_archived", "pk")}
        self.classes = {each.pk: each for each in school.classes.order_by("pk")}
        self.places: list[Enrolment] = []
        self.open_places: dict[tuple[int, int], Enrolment] = {}
        # Pupils of an open question, who are not taken to have left.
        self.undecided: set[int] = set()
        self._entries: dict[int, Entry] = {}
        self._class_names: defaultdict[int, list[str]] = defaultdict(list)
        for pupil in roster.pupils:
            if not pupil.active:
                self.skip(pupil, gettext("The export deactivates this pupil."))

    def load_places(self, places: Iterable[Enrolment]) -> None:
        self.places = sorted(places, key=lambda place: (bool(place.left_on), place.pupil_id))
        self.open_places = {
            (place.pupil_id, place.school_class_id): place
            for place in self.places
            if place.left_on is None
        }

    def name_classes(self, classes: Iterable[Class]) -> None:
        """Let questions say which of these classes a pupil is in."""
        places = Enrolment.objects.filter(school_class__in=classes, left_on=None)
        for pupil_id, name in places.values_list("pupil", "school_class__name"):
            self._class_names[pupil_id].append(name)

    def skip(self, listed: ListedPupil, reason: str) -> None:
        self.plan.skipped.append(SkippedRow(listed.row, f"{listed.name}: {reason}", listed.source))

    def leaves_out(self, school_class: Class) -> bool:
        return not school_class.pk and class_key(school_class) in self.choices.left_out

    def add_class(self, school_class: Class) -> None:
        self.plan.offered_classes.append((school_class, self.leaves_out(school_class)))

    def enter_all(
        self,
        matcher: Matcher,
        values: Values,
        may_suggest: Iterable[int],
        skipped_rows: Collection[int] = (),
    ) -> None:
        """Only pupils in `may_suggest` are named in questions."""
        near = NearMatches(matcher, may_suggest, self.places)
        for row, identity in sorted(matcher.found.items()):
            listed = matcher.listed[row]
            self._enter_known(
                listed, identity.pupil, matcher.classes[row], values(listed, identity)
            )
        for row, classes in enumerate(matcher.classes):
            if row in matcher.found or row in skipped_rows:
                continue
            if classes and all(map(self.leaves_out, classes)):
                self.skip(matcher.listed[row], gettext("Their class is left out."))
            else:
                self._enter_unmatched(row, matcher, near, values)
        self.plan.matched.sort(key=lambda entry: (entry.listed.source, entry.listed.row))

    def _enter_unmatched(
        self, row: int, matcher: Matcher, near: NearMatches, values: Values
    ) -> None:
        listed, classes = matcher.listed[row], matcher.classes[row]
        was_erased = matcher.identities.was_erased(listed, is_oneroster=matcher.is_oneroster)
        if suggested := near.namesakes(row) if was_erased else near.suggest(row):
            answer = self._ask(listed, suggested, near.matched)
            if answer is None or answer.value == questions.LEAVE_OUT:
                return
            if pupil := answer.pupil:
                self._remember(listed, pupil, is_oneroster=matcher.is_oneroster)
                changes = values(listed, matcher.identities.of[pupil.pk][0])
                named = listed if answer.renames else pupil
                changes |= {"given": named.given, "family": named.family}
                self._enter_known(listed, pupil, classes, changes)
                return
        fields = {"given": listed.given, "family": listed.family, **values(listed, None)}
        entry = Entry(listed, Pupil(school=self.school, **fields), [])
        if was_erased:
            entry.is_left_out = row_key(listed) not in self.choices.erased_to_add
            self.plan.erased.append(entry)
        else:
            entry.is_left_out = row_key(listed) in self.choices.left_out
            self.plan.new.append(entry)
        self._join(entry, classes)

    def _ask(
        self, listed: ListedPupil, suggested: list[Pupil], matched: Collection[int]
    ) -> Option | None:
        details = {pupil: self._details(pupil) for pupil in suggested}
        question = questions.ask(listed, details, matched, self.choices)
        self.plan.questions.append(question)
        pupil = question.answer.pupil if question.answer else None
        if pupil and pupil.pk in self._entries and pupil.pk not in matched:
            message = gettext("Row %(row)d is already this pupil. Change one of the two answers.")
            question.problem = message % {"row": self._entries[pupil.pk].listed.row}
            question.answer = None
        if question.answer is None:
            self.undecided.update(each.pk for each in suggested)
        return question.answer

    def _details(self, pupil: Pupil) -> str:
        classes = self._class_names.get(pupil.pk) or [gettext("No class")]
        return " · ".join(filter(None, [pupil.external_id, *classes]))

    def _remember(self, listed: ListedPupil, pupil: Pupil, *, is_oneroster: bool) -> None:
        """Keep both ways of knowing the pupil, so that the question is not asked again."""
        as_listed = Pupil(pk=pupil.pk, given=listed.given, family=listed.family)
        setattr(as_listed, "sourced_id" if is_oneroster else "external_id", listed.external_id)
        if pupil.pk in self._entries:
            self.plan.duplicate_names.append(as_listed)
        else:
            self.plan.other_names += [copy(pupil), as_listed]

    def _enter_known(
        self, listed: ListedPupil, pupil: Pupil, classes: list[Class], values: dict[str, object]
    ) -> None:
        if entry := self._entries.get(pupil.pk):
            reason = gettext("The same pupil as in row %(row)d.") % {"row": entry.listed.row}
            self.skip(listed, reason)
            entry.repeats.append(listed)
        else:
            entry, was = Entry(listed, pupil, []), str(pupil)
            if pupil.is_archived:
                entry.notes.append(gettext("Restored."))
            for name, value in {"is_archived": False, **values}.items():
                entry.is_changed |= getattr(pupil, name) != value
                setattr(pupil, name, value)
            if str(pupil) != was:
                entry.notes.append(gettext("Renamed from %(name)s.") % {"name": was})
            self._entries[pupil.pk] = entry
            self.plan.matched.append(entry)
        self._join(entry, classes)

    def _join(self, entry: Entry, classes: list[Class]) -> None:
        for each in classes:
            if self.leaves_out(each) or each in entry.classes:
                continue
            entry.classes.append(each)
            if not entry.is_left_out and (entry.pupil.pk, each.pk) not in self.open_places:
                self.plan.joining.append((entry.pupil, each))
                if entry.pupil.pk and each.name:
                    entry.notes.append(gettext("Joins %(class)s.") % {"class": each})

    def leave(self, place: Enrolment) -> None:
        if place.pupil_id not in self.undecided:
            place.pupil = self.pupils[place.pupil_id]
            place.school_class = self.classes[place.school_class_id]
            self.plan.leaving.append(place)

    def current_classes_by_name(self) -> defaultdict[str, list[Class]]:
        by_name = defaultdict(list)
        for each in self.classes.values():
            if not each.is_archived:
                by_name[each.name.casefold()].append(each)
        return by_name


def only_class(same_name: list[Class]) -> Class | None:
    if len(same_name) > 1:
        raise NotPossible(
            gettext("The school has several classes called %(name)s. Rename all but one first.")
            % {"name": same_name[0]}
        )
    return same_name[0] if same_name else None
