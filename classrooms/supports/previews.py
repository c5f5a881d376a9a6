"""Which situations a class will meet, and for whom to print them beforehand."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext

from classrooms.lessons.running.actions.steps import lesson_options
from classrooms.models import Class, Session, Support
from classrooms.sessions.options import as_dealt
from classrooms.supports.sheet import sheet
from content.lib.errors import NotPossible
from content.lib.pdf import render_pdf
from content.models import LessonRevision
from content.selection import Selection, pinned_ids


def wanted_in(school_class: Class) -> QuerySet[Support]:
    pupils = school_class.pupils().filter(opted_out=False)
    supports = Support.objects.filter(preview=True, pupil__in=pupils)
    return supports.select_related("pupil__school").order_by("pupil__given", "pk")


def of_lesson(school_class: Class, revision: LessonRevision, paper: str) -> bytes:
    """The short form plays some of the same situations."""
    options = lesson_options(school_class.school, school_class, revision, is_short=False)
    return _pdf(school_class, options, paper)


def of_session(school_class: Class, session: Session, paper: str) -> bytes:
    if session.lesson_revision and not session.has_started:  # it is pinned again at the start
        return of_lesson(school_class, session.lesson_revision, paper)
    return _pdf(school_class, as_dealt(session, session.options), paper)


def _pdf(school_class: Class, options: dict[str, Any], paper: str) -> bytes:
    """A page for each pupil. Only pinned situations are known beforehand."""
    pinned = pinned_ids(school_class.school.library, Selection.from_options(options))
    revisions = [pk for each in pinned for pk in each.revisions.values()]
    if not revisions:
        raise NotPossible(
            gettext("Tables draw these cards by chance. To print a preview, pin some situations.")
        )
    has_more = options.get("rounds", 0) > len(revisions)
    sheets = [sheet(each, revisions, has_more=has_more) for each in wanted_in(school_class)]
    if not sheets:
        raise NotPossible(gettext("No pupil in this class gets a preview. Set it on their page."))
    return render_pdf("previews.typ", {"paper": paper, "sheets": sheets})
