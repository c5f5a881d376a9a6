"""The lesson that each of a teacher's classes has next, for her home page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.urls import reverse

from classrooms.lessons.planning.progress import ClassLesson, State, current, find, next_lesson
from classrooms.lessons.planning.substitutes import needs_substitutes
from classrooms.lessons.planning.weeks import WEEK
from classrooms.models import Class, School, Session
from content.models import Band
from content.programme import catalogue
from content.programme.catalogue import Entry


@dataclass(frozen=True)
class NextLesson:
    school_class: Class
    entry: Entry
    planned: ClassLesson | None  # None where the class has no plan, and this is a suggestion
    session: Session | None  # one that has been assigned for it, or is under way
    can_fill_a_table: bool
    just_taught: ClassLesson | None  # its note for families may be wanted

    @property
    def day(self) -> date | None:
        return self.planned.day if self.planned else None

    @property
    def is_open(self) -> bool:
        return bool(self.session and self.session.is_open)

    @property
    def has_substitutes(self) -> bool:
        return needs_substitutes(self.school_class, self.entry)

    @property
    def page(self) -> str:
        query = {"year": self.planned.year.year} if self.planned else None
        return reverse(
            "class-lesson", args=[self.school_class.pk, self.entry.lesson.pk], query=query
        )


def next_lessons(school: School, classes: Sequence[Class]) -> list[NextLesson]:
    """One that is open comes first, then today's, then the others by date."""
    lessons, offered = current(school, classes), catalogue.lessons(school.library)
    today, found = school.today(), []
    for school_class in classes:
        so_far = lessons[school_class.pk]
        planned = next_lesson(so_far)
        if entry := planned.entry if planned else _suggestion(school_class, so_far, offered):
            session, can_sit = (
                unfinished_session(school_class, entry),
                can_fill_a_table(school_class),
            )
            last = _just_taught(so_far, today)
            found.append(NextLesson(school_class, entry, planned, session, can_sit, last))
    return sorted(
        found, key=lambda each: (not each.is_open, each.day != today, each.day or date.max)
    )


def _just_taught(so_far: list[ClassLesson], today: date) -> ClassLesson | None:
    taught = (each for each in reversed(so_far) if each.state == State.TAUGHT)
    return next((each for each in taught if each.day and today - each.day < WEEK), None)


def _suggestion(
    school_class: Class, so_far: list[ClassLesson], offered: list[Entry]
) -> Entry | None:
    """For a class with no plan: the first lesson for its age that it has not been taught."""
    if any(each.planned for each in so_far):
        return None
    band, taught = Band.for_age(school_class.age), [e for e in so_far if e.state == State.TAUGHT]
    return next((e for e in offered if e.lesson.band == band and not find(taught, e)), None)


def first_lessons(school: School) -> list[Entry]:
    """The first of each band, for a teacher who has no class yet."""
    first: dict[str, Entry] = {}
    for entry in catalogue.lessons(school.library):
        first.setdefault(entry.lesson.band, entry)
    return list(first.values())


def unfinished_session(school_class: Class, entry: Entry) -> Session | None:
    sessions = school_class.sessions.filter(lesson_revision__lesson=entry.lesson)
    return sessions.exclude(status=Session.Status.ENDED).last()


def can_fill_a_table(school_class: Class) -> bool:
    return school_class.pupils().filter(opted_out=False).count() >= 2
