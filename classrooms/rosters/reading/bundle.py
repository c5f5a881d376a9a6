"""What a OneRoster zip says beyond its pupils. Every id is a sourcedId."""

from dataclasses import dataclass
from enum import StrEnum

from .roster import ListedPupil


class Mode(StrEnum):
    """A record missing from a bulk file has gone; one missing from a delta is unchanged."""

    BULK = "bulk"
    DELTA = "delta"
    ABSENT = "absent"


@dataclass(frozen=True, slots=True)
class Organisation:
    id: str
    name: str
    type: str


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
class Bundle:
    version: str
    users_mode: Mode
    classes_mode: Mode
    enrolments_mode: Mode
    organisations: list[Organisation]
    classes: list[BundleClass]
    enrolments: list[BundleEnrolment]
    # Everyone whom the zip deactivates, including those whose names it does not repeat.
    deactivated_ids: frozenset[str]
    # People in a delta with no role in it: update them if they are pupils already, never add them.
    possible_pupils: list[ListedPupil]
