"""Making a session of a lesson, and moving it from step to step."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from classrooms.lessons.running.steps import SPREAD, kinds_of
from classrooms.locking import lock_school
from classrooms.models import Class, School, Session, User, VoiceCount
from classrooms.models.supports import avoided_tags
from classrooms.modes import TABLES
from classrooms.sessions.actions import edit_session, lock_session
from classrooms.sessions.assigning.actions import assign
from classrooms.sessions.options import Preparation
from classrooms.sessions.running.runners import game_runner
from content.lib.errors import NotPossible
from content.models import Band, LessonRevision, StepKind
from content.programme.situations import Situations
from content.selection import Selection, pinned_ids
from games.kits import DEFAULT_KIT
from games.tables.actions import rooms

Status = Session.Status
SHORT_ROUNDS = 3


def lesson_options(
    school: School, school_class: Class | None, revision: LessonRevision, *, is_short: bool
) -> dict[str, Any]:
    """The game's, from today's cards. In the short form, the last situation is a spare."""
    age = school_class.age if school_class else Band(revision.lesson.band).ages[0]
    tags = list(school_class.excluded_tags) if school_class else []
    dealt, left_out = revision.situations, sorted({*tags, *avoided_tags(school_class)})
    limits = Selection(pinned=dealt, excluded_tags=left_out, age_limit=age)
    if len(pinned_ids(school.library, limits)) < len(dealt):  # only then read every card
        dealt = [
            list(each.place) for each in Situations(school.library, age, left_out).dealt(revision)
        ]
    if not dealt:
        raise NotPossible(gettext("None of this lesson’s situations can be dealt to this class."))
    return {
        "fitted": True,
        "pinned": dealt,
        "rounds": min(len(dealt), SHORT_ROUNDS) if is_short else len(dealt),
        "excluded_tags": tags,
        "adult_present": True,
        "age_limit": age,
    }


def _pin_again(session: Session) -> None:
    """Until play, a situation that has been hidden or ruled out since gives way to another."""
    if session.has_started or not (revision := session.lesson_revision):
        return
    school_class = Class.objects.filter(pk=session.school_class_id or 0).first()  # as it is now
    options = lesson_options(session.school, school_class, revision, is_short=session.is_short)
    with edit_session(session):
        if not session.has_started:
            session.options |= options


def assign_lesson(
    school: School,
    teacher: User,
    school_class: Class | None,
    revision: LessonRevision,
    *,
    mode: str = TABLES.slug,
    is_short: bool = False,
    options: dict[str, Any] | None = None,
    **fields: Any,
) -> Session:
    """`options` come from `lesson_options`. `fields` are the session's, such as `planned_for`."""
    options = options or lesson_options(school, school_class, revision, is_short=is_short)
    return assign(
        school,
        teacher,
        school_class,
        game=DEFAULT_KIT.rules.slug,
        options=options,
        age=options["age_limit"],
        summary=revision.words(school.language).title,
        mode=mode,
        lesson_revision=revision,
        is_short=is_short,
        step=StepKind.OPEN,
        **{"table_size": DEFAULT_KIT.table_size, "planned_for": school.today(), **fields},
    )


def start_lesson(
    school: School,
    teacher: User,
    school_class: Class | None,
    revision: LessonRevision,
    *,
    mode: str = TABLES.slug,
    is_short: bool = False,
    **fields: Any,
) -> Session:
    """A class that has this lesson under way, in the same mode and form, goes on with it."""
    same = school.sessions.filter(
        school_class=school_class, lesson_revision=revision, mode=mode, is_short=is_short
    )
    under_way = same.exclude(status=Status.ENDED) if school_class else same.none()
    if not (session := under_way.last()):
        fields["options"] = lesson_options(school, school_class, revision, is_short=is_short)
        with transaction.atomic():
            lock_school(school)
            session = under_way.last() or assign_lesson(
                school, teacher, school_class, revision, mode=mode, is_short=is_short, **fields
            )
    open_lesson(session)
    return session


def open_lesson(session: Session) -> None:
    _pin_again(session)
    prepared = Preparation(session)
    with transaction.atomic():
        lock_school(session.school)
        with lock_session(session):
            was_open = session.is_open
        game_runner(session).open(prepared)
        with edit_session(session):
            if not was_open:
                session.step_started_at = timezone.now()
            rest_screens(session)


def go_to(session: Session, kind: StepKind, *, shows_spread: bool = False) -> None:
    """Asking for the step that it is at changes nothing, so a double press is one step."""
    if kind not in kinds_of(session):
        raise NotPossible(gettext("The short form of a lesson does not have that step."))
    prepared = None
    if kind == StepKind.PLAY:
        _pin_again(session)
        prepared = game_runner(session).prepare_start()
    with edit_session(session, Status.LOBBY, Status.PLAYING):
        if kind != session.step:
            if kind == StepKind.PLAY:
                if not session.has_started:  # now, or each new table would be drawn twice
                    rooms.set_resting(session.room, False)
                game_runner(session).start(prepared)
            elif session.step == StepKind.PLAY:
                game_runner(session).stop()
            session.step, session.step_started_at = kind, timezone.now()
        session.slide = SPREAD if shows_spread and kind == StepKind.TALK else ""
        rest_screens(session)


def end_lesson(session: Session) -> None:
    game_runner(session).end()


def rest_screens(session: Session) -> None:
    """Pupils' screens rest at every step but play. The caller has locked the session."""
    is_counted = VoiceCount.objects.filter(session=session, is_by_hands=True).exists()
    revision = session.lesson_revision
    is_asking = session.step == StepKind.CLOSE and not is_counted
    question = revision.voice if revision and is_asking else ""
    rooms.set_resting(session.room, session.step != StepKind.PLAY, question)
