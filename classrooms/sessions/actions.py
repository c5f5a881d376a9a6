"""Locking and saving a session, in any mode. It is always locked before any of its tables."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext

from classrooms.models import Session
from content.lib.errors import NotPossible
from content.models import Language
from games.realtime import announce


@contextmanager
def lock_session(session: Session, *statuses: Session.Status) -> Iterator[None]:
    """Lock the session and bring it up to date. With `statuses`, it must be in one of them."""
    with transaction.atomic():
        locked = Session.objects.select_for_update(no_key=True, of=["self"])
        try:
            session.refresh_from_db(from_queryset=locked)
        except Session.DoesNotExist:
            raise NotPossible(gettext("That session has just been cancelled.")) from None
        if statuses and session.status not in statuses:
            message = gettext("That cannot be done now. The session’s state is: %(state)s.")
            raise NotPossible(message % {"state": session.get_status_display()})
        yield


@contextmanager
def edit_session(session: Session, *statuses: Session.Status) -> Iterator[None]:
    """Lock the session; afterwards save it and redraw its staff screens."""
    with lock_session(session, *statuses):
        yield
        session.save()
        announce.refresh(announce.room_group(session.room_id))


def show_second_language(session: Session, code: str) -> None:
    """Under the first, on the projector. An empty code takes it away."""
    if code and code not in Language.offered(session.room.library_id):
        raise NotPossible(gettext("That choice is no longer on the list. Choose again."))
    with edit_session(session):
        session.second_language = code
