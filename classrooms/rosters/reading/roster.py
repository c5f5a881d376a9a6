"""What a list says: its pupils, and what was left out and why."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from django.utils.translation import gettext as _

from classrooms.rosters.reading.layout import Layout, RosterError

MAX_PUPILS = 50_000
MAX_TEXT_LENGTH = 100


@dataclass(frozen=True, slots=True)
class ListedPupil:
    """`given` is never empty: a one-word name is a given name. An `external_id` is unique."""

    given: str
    family: str
    external_id: str
    classes: tuple[str, ...]
    row: int
    # The sheet or zip member that `row` is in, if there are several.
    source: str = ""
    # Only OneRoster sets these: false for "tobedeleted", and the sourcedIds of the pupil's schools.
    active: bool = True
    schools: tuple[str, ...] = ()
    # Only a learning platform sets this: the id by which it knows the pupil.
    user_id: str = ""

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip()


@dataclass(frozen=True, slots=True)
class SkippedRow:
    row: int
    reason: str
    source: str = ""


class Mode(StrEnum):
    """A record missing from a bulk file has gone; one missing from a delta is unchanged."""

    BULK = "bulk"
    DELTA = "delta"
    ABSENT = "absent"


@dataclass(frozen=True, slots=True)
class BundleClass:
    """`name` is what `ListedPupil.classes` holds, and no two classes in a zip share one."""

    id: str
    name: str
    school_id: str
    active: bool


@dataclass(frozen=True, slots=True)
class BundleEnrolment:
    """In a delta, the pupil or the class may be known only from an earlier import."""

    pupil_id: str
    class_id: str
    active: bool


@dataclass(frozen=True, slots=True)
class Link:
    """One role or enrolment record, which ties a pupil to a school or a class.

    Dates are in ISO form, or empty. `begins` is its first day, and `ends` the day after its last.
    """

    id: str
    pupil_id: str
    target_id: str
    is_deleted: bool
    begins: str = ""
    ends: str = ""

    def has_ended(self, today: date) -> bool:
        return bool(self.ends) and self.ends <= today.isoformat()

    def is_waiting(self, today: date) -> bool:
        return not self.is_deleted and self.begins > today.isoformat()

    def is_current(self, today: date) -> bool:
        return not (self.is_deleted or self.is_waiting(today) or self.has_ended(today))


@dataclass(frozen=True, slots=True)
class Bundle:
    """What a OneRoster zip says beyond its pupils. Every id is a sourcedId."""

    version: str
    users_mode: Mode
    classes_mode: Mode
    enrolments_mode: Mode
    roles_mode: Mode
    # The day by which roles and enrolments were judged.
    today: date
    # Each school's name by its id, and the school that was read, if only one.
    schools: dict[str, str]
    school_id: str
    classes: list[BundleClass]
    enrolments: list[BundleEnrolment]
    role_links: list[Link]
    enrolment_links: list[Link]
    # Everyone whom the zip deactivates, including those whose names it does not repeat.
    deactivated_ids: frozenset[str]
    # Those of them who only lost a role. After a delta, they may still have another.
    roleless_ids: frozenset[str]
    # People in a delta with no role in it: update them if they are pupils already, never add them.
    possible_pupils: list[ListedPupil]


@dataclass(frozen=True, slots=True)
class Roster:
    pupils: list[ListedPupil]
    skipped: list[SkippedRow]
    warnings: list[str]
    layout: Layout | None  # a learning platform's list has none
    bundle: Bundle | None = None
    # That platform's ids for the pupils whom it knows already, by their primary key.
    user_ids: Mapping[int, Collection[str]] = field(default_factory=dict)

    @property
    def active_pupils(self) -> list[ListedPupil]:
        return [pupil for pupil in self.pupils if pupil.active]


def check_pupil_count(count: int) -> None:
    if count > MAX_PUPILS:
        message = _("The list has more than %(limit)d pupils. Split it into smaller files.")
        raise RosterError(message % {"limit": MAX_PUPILS})
