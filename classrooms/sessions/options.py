"""A session's stored choices for its game."""

from collections.abc import Callable
from copy import copy
from typing import Any, TypeVar, cast

from django.db.models import Q
from django.utils.translation import gettext

from classrooms.models import Session
from classrooms.models.supports import avoided_tags
from content.lib.errors import NotPossible
from content.lib.feedback import catching
from content.models import Library
from games.kits.base import OptionsForm

T = TypeVar("T")


def options_form(session: Session) -> OptionsForm:
    """The stored choices, checked against today's content and the class's age."""
    return _form(session, as_dealt(session, session.options))


def as_dealt(session: Session, options: dict[str, Any]) -> dict[str, Any]:
    """Without the subjects that its pupils are to avoid, which a session never stores."""
    tags = avoided_tags(session.school_class)
    return session.kit.avoiding(session.school.library, options, tags) if tags else options


def material(session: Session) -> dict[str, Any]:
    """What may be dealt now, in any mode."""
    options = as_dealt(session, session.options)
    left_out = [*options.get("excluded_cards", ()), *session.withdrawn_cards]
    return session.kit.material(session.school.library, options | {"excluded_cards": left_out})


def _form(session: Session, options: dict[str, Any]) -> OptionsForm:
    return session.kit.options_form(
        options,
        library=session.school.library,
        age=session.school_class.age if session.school_class else session.age,
        seats=session.table_size,
    )


def _require_valid(form: OptionsForm) -> None:
    for errors in form.errors.values():
        message = gettext("Please edit the session first. %(reason)s")
        raise NotPossible(message % {"reason": errors[0]})


def _checked(session: Session) -> dict[str, Any]:
    """The stored choices with a hand, and any limit that they lack, for every deal to keep to."""
    stored = session.options | {"hand": None}
    form = _form(session, stored)
    _require_valid(form)
    options: dict[str, Any] = form.options() | stored
    dealt = as_dealt(session, options)
    if dealt != options and (stricter := _form(session, dealt)).errors:
        if session.held_pass:  # whoever holds it is not to learn of subjects to avoid
            _require_valid(stricter)
        raise NotPossible(
            gettext(
                "Too few situations are left without the subjects that this class’s pupils are "
                "to avoid. Edit the session, and choose more cards or fewer rounds."
            )
        )
    return options | {"hand": session.kit.hand(session.school.library, dealt, session.room_id)}


def material_sources(session: Session) -> object:
    """A value that changes whenever `material` may."""
    libraries = Library.objects.filter(Q(pk=session.school.library_id) | Q(is_builtin=True))
    versions = dict(libraries.values_list("pk", "version"))
    return session.options, session.withdrawn_cards, avoided_tags(session.school_class), versions


class Preparation:
    """The slow part of opening or starting a session. Make it before the session is locked.

    It checks the choices and picks the hand, both of which read every chosen card. Then it does
    `work`, whose result holds for as long as that of `sources` stays the same.
    """

    def __init__(
        self,
        session: Session,
        work: Callable[[Session], object] | None = None,
        sources: Callable[[Session], object] = material_sources,
    ) -> None:
        self._session, self._stored, self._sources = session, dict(session.options), sources
        self._checked: dict[str, Any] = {}
        self._done: tuple[object, object] | None = None
        if session.has_started:
            return
        with catching():  # it is refused under the lock, if it is still so
            draft = copy(session)
            draft.options = self._checked = _checked(session)
            if work:
                self._done = (work, sources(draft)), work(draft)

    def settle(self) -> None:
        """Give the locked session its checked choices."""
        is_current = self._checked and self._session.options in (self._stored, self._checked)
        self._session.options = self._checked if is_current else _checked(self._session)

    def result(self, work: Callable[[Session], T]) -> T:
        """Once the choices are settled. The work is done again if it is out of date."""
        if self._done and self._done[0] == (work, self._sources(self._session)):
            return cast(T, self._done[1])
        return work(self._session)
