"""A lesson's one-page plan, and its notes for families. Neither holds anything about a child."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext

from content import texts
from content.lib.languages import current_language
from content.lib.pdf import Paper, is_right_to_left, render_pdf
from content.models import LessonRevision, Library, StepKind
from content.models.lessons import Step
from content.programme.catalogue import Entry
from content.programme.home_notes import home_note
from content.programme.labels import LABELS, STEP_PARTS
from content.programme.situations import Situations


def home_notes_pdf(
    revision: LessonRevision, counts: Mapping[str, int], paper: str = Paper.A4
) -> bytes:
    """Four notes to a page. `counts` says how many in each language."""
    notes = []
    for language, count in counts.items():
        note = home_note(revision, language)
        notes += [vars(note) | {"rtl": is_right_to_left(note.text)}] * count
    data = {
        "paper": paper,
        "title": revision.words(current_language()).title,
        "cut": gettext("Cut along the dashed lines."),
        "notes": notes,
    }
    return render_pdf("home_notes.typ", data)


def plan_pdf(
    library: Library, entry: Entry, paper: str = Paper.A4, without: Collection[str] = ()
) -> bytes:
    """In the active language, with a substitute for each situation that has a tag in `without`."""
    lesson, words, language = entry.lesson, entry.words, current_language()
    situations = [
        {
            "place": f"{each.card.number}.{each.position}",
            "text": _text(each.revision.in_language(language).text),
        }
        for each in Situations(library, None, without).dealt(entry.revision, language)
    ]
    about = (lesson.get_band_display(), lesson.get_unit_display())
    data = {
        "paper": paper,
        "about": " · ".join(map(str, (*about, *(each.label for each in entry.competencies)))),
        "title": _text(words.title),
        "objective": _text(words.objective),
        "steps": [_step(step, entry.revision) for step in words.steps],
        "situations": situations,
        "home": _text(words.home),
        "labels": STEP_PARTS | {name: LABELS[name] for name in ("situations", "home")},
        "footer": gettext("The short form, of 20 minutes, leaves out the steps marked *."),
    }
    return render_pdf("lesson_plan.typ", data)


def added_by_feelroom(kind: StepKind, revision: LessonRevision) -> str:
    """What the projector shows in this step besides the lesson's own text."""
    match kind:
        case StepKind.OPEN:
            return gettext("No feeling is wrong. Anyone may pass. Be kind.")
        case StepKind.WARM_UP if face := texts.emotions(current_language()).get(revision.feeling):
            return face.name
        case StepKind.TALK:
            return gettext("The situation that divided the class most")
        case StepKind.CLOSE:
            return revision.get_voice_display()
    return ""


def _step(step: Step, revision: LessonRevision) -> dict[str, Any]:
    return {
        "name": step.kind.label,
        "minutes": gettext("%(minutes)s min") % {"minutes": step.minutes},
        "is_optional": not step.kind.short_minutes,
        "added": added_by_feelroom(step.kind, revision),
        "show": _text(step.show),
        "notes": _text(step.notes),
    }


def _text(text: str) -> dict[str, Any]:
    return {"lines": text.splitlines(), "rtl": is_right_to_left(text)}
