"""A session's stored choices for its game."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext

from classrooms.models import Session
from classrooms.models.supports import avoided_tags
from content.lib.errors import NotPossible
from games.kits.base import OptionsForm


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


def _checked(session: Session) -> dict[str, Any]:
    """The stored choices with a hand, and any limit that they lack, for every deal to keep to."""
    stored = session.options | {"hand": None}
    form = _form(session, stored)
    for errors in form.errors.values():
        message = gettext("Please edit the session first. %(reason)s")
        raise NotPossible(message % {"reason": errors[0]})
    options: dict[str, Any] = form.options() | stored
    dealt = as_dealt(session, options)
    if dealt != options and _form(session, dealt).errors:
        raise NotPossible(
            gettext(
                "Too few situations are left without the subjects that this class’s pupils are "
                "to avoid. Edit the session, and choose more cards or fewer rounds."
            )
        )
    return options | {"hand": session.kit.hand(session.school.library, dealt, session.room_id)}


class OptionsCheck:
    """Checks a session's choices and picks its hand. Both read every chosen card, so make this
    before locking the session, and call `settle` once it is locked."""

    def __init__(self, session: Session) -> None:
        self.session, self.stored, self.checked = session, dict(session.options), {}
        if not session.has_started:
            with suppress(NotPossible):  # `settle` refuses, if it is still so
                self.checked = _checked(session)

    def settle(self) -> None:
        is_current = self.checked and self.session.options == self.stored
        self.session.options = self.checked if is_current else _checked(self.session)
