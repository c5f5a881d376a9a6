"""Takes situations out of running games when they are flagged, edited or unpublished."""

from contextlib import suppress
from typing import Any

from classrooms.models import Session, User
from classrooms.sessions import options
from classrooms.sessions.actions import edit_session, lock_session
from content.curation.actions import suggestions
from content.lib.errors import NotPossible
from content.models import Library, Revision
from games.tables import store
from games.tables.actions import tables

# A lobby is included so that a start which is under way is waited for, not missed.
AFFECTED = (Session.Status.LOBBY, Session.Status.PLAYING, Session.Status.SUSPENDED)


def on_playable_changed(sender: Any, library: Library, **kwargs: Any) -> None:
    sessions = Session.objects.filter(status__in=AFFECTED)
    if not library.is_builtin:
        sessions = sessions.filter(school__library=library)
    for session in sessions:
        with suppress(NotPossible), lock_session(session, *AFFECTED):  # it may have just ended
            withhold_unplayable(session)


def flag(session: Session, teacher: User | None, revision_id: int) -> str:
    """Tell the curators, and deal the situation no more in this session."""
    answer = suggestions.flag(session.school.library, teacher, revision_id)
    situation_id = Revision.objects.get(pk=revision_id).situation_id
    with edit_session(session):
        excluded = {*session.options.get("excluded_situations", ()), situation_id}
        session.options["excluded_situations"] = sorted(excluded)
        withhold_unplayable(session)
    return answer


def withhold_unplayable(session: Session) -> None:
    """Stop each table dealing what is no longer allowed. The caller has locked the session."""
    contexts = store.load_all(session.room.tables.filter(over=False))
    if not contexts:
        return
    kit = session.kit
    material = options.material(session)
    for unlocked in contexts:
        if kit.moves_to_withhold(unlocked.state, material):
            with tables.edit_table(unlocked.table_id) as context:
                for move in kit.moves_to_withhold(context.state, material):
                    if not context.state.over:
                        tables.apply(context, move)
