"""What an import would change. The preview shows it, and `actions` carries it out."""

from dataclasses import dataclass, field
from hashlib import sha256

from classrooms.models import Class, Enrolment, Pupil
from classrooms.rosters.questions import Question, row_key
from classrooms.rosters.reading.roster import ListedPupil, SkippedRow


def class_key(school_class: Class) -> str:
    return f"class:{school_class.name}"


@dataclass(slots=True)
class Entry:
    """One pupil of the list. `pupil` is as the import would leave them, and unsaved if new."""

    listed: ListedPupil
    pupil: Pupil
    classes: list[Class]
    notes: list[str] = field(default_factory=list)
    is_changed: bool = False
    is_left_out: bool = False
    repeats: list[ListedPupil] = field(default_factory=list)  # the same pupil's other rows

    @property
    def key(self) -> str:
        return row_key(self.listed)

    @property
    def class_names(self) -> str:
        return ", ".join(each.name for each in self.classes)


@dataclass(slots=True)
class Plan:
    skipped: list[SkippedRow]
    warnings: list[str]
    new: list[Entry] = field(default_factory=list)
    matched: list[Entry] = field(default_factory=list)
    # Rows of pupils who were erased. They are left out unless an admin adds them.
    erased: list[Entry] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    # What the answers teach: unsaved copies of pupils, with the names and IDs to know them by.
    other_names: list[Pupil] = field(default_factory=list)
    duplicate_names: list[Pupil] = field(default_factory=list)
    # Each class that the school does not have, and whether the user leaves it out.
    offered_classes: list[tuple[Class, bool]] = field(default_factory=list)
    changed_classes: list[Class] = field(default_factory=list)
    joining: list[tuple[Pupil, Class]] = field(default_factory=list)
    # These three happen only with a confirmation of their own.
    leaving: list[Enrolment] = field(default_factory=list)
    gone_pupils: list[Pupil] = field(default_factory=list)
    gone_classes: list[Class] = field(default_factory=list)

    @property
    def added(self) -> list[Entry]:
        return [entry for entry in self.new + self.erased if not entry.is_left_out]

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions if question.answer is None]

    @property
    def left_out_count(self) -> int:
        return len(self.skipped) + sum(entry.is_left_out for entry in self.erased)

    @property
    def new_classes(self) -> list[Class]:
        return [each for each, is_left_out in self.offered_classes if not is_left_out]

    @property
    def matched_changes_first(self) -> list[Entry]:
        return sorted(self.matched, key=lambda entry: not entry.notes)

    @property
    def removals(self) -> int:
        return len(self.leaving) + len(self.gone_pupils) + len(self.gone_classes)

    def fingerprint(self) -> str:
        """Differs if the list, a correction or the school's records changed the outcome."""
        outcome = (
            [
                (entry.pupil.pk, entry.pupil.given, entry.pupil.family, entry.listed.external_id)
                for entry in self.added + self.matched
            ],
            [entry.listed.user_id for entry in self.added + self.matched],
            [(pupil.pk, pupil.given, each.pk or each.sourced_id) for pupil, each in self.joining],
            [(each.pk, each.name) for each in self.new_classes + self.changed_classes],
            [sorted(row.pk for row in rows) for rows in (self.leaving, self.gone_pupils)],
            sorted(each.pk for each in self.gone_classes),
        )
        return sha256(repr(outcome).encode()).hexdigest()
