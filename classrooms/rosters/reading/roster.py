"""What a list says: its pupils, and what was left out and why."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from .layout import Layout, RosterError

if TYPE_CHECKING:
    from .bundle import Bundle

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

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip()


@dataclass(frozen=True, slots=True)
class SkippedRow:
    row: int
    reason: str
    source: str = ""


@dataclass(frozen=True, slots=True)
class Roster:
    pupils: list[ListedPupil]
    skipped: list[SkippedRow]
    warnings: list[str]
    layout: Layout
    bundle: "Bundle | None" = None

    @property
    def active_pupils(self) -> list[ListedPupil]:
        return [pupil for pupil in self.pupils if pupil.active]


def check_pupil_count(count: int) -> None:
    if count > MAX_PUPILS:
        raise RosterError(
            _("The list has more than %(limit)d pupils. Split it into smaller files.")
            % {"limit": MAX_PUPILS}
        )
