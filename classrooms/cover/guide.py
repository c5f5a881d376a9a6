"""What an adult who has never seen Feelroom needs, on the printed sheet and on the day."""

from typing import Any

from classrooms.models import Session
from classrooms.safeguarding import access, audience
from content.lib.languages import current_language


def guide_context(session: Session) -> dict[str, Any]:
    context: dict[str, Any] = {
        "session": session,
        "leads": audience.names(access.leads(session.school)),
    }
    if session.lesson_revision:
        words = session.lesson_revision.words(current_language())
        context |= {"words": words, "steps": words.short_steps if session.is_short else words.steps}
    return context
