"""Playing as a whole class, from the projector, and changing to that when devices fail."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from classrooms.locking import lock_school
from classrooms.models import Attendance, ClassGame, Session
from classrooms.modes import WHOLE_CLASS
from classrooms.sessions.actions import edit_session
from classrooms.sessions.options import Preparation, material
from classrooms.sessions.running.actions import lifecycle
from classrooms.sessions.running.actions.time_limits import start_clock
from classrooms.sessions.running.projector import contexts_of
from classrooms.sessions.whole_class.games import game_of
from classrooms.sessions.whole_class.register import HERE, on_register
from classrooms.signals import session_ended
from content.lib.errors import NotPossible
from content.models import StepKind
from games.kits.whole_class import Numbers, WholeClassGame
from games.rules.protocol import Refused
from games.tables.actions import devices

Status = Session.Status
OPEN = (Status.LOBBY, Status.PLAYING)


def prepare_start(session: Session) -> Preparation:
    return Preparation(session, material if session.kit.whole_class else None)


def open_room(session: Session, prepared: Preparation | None = None) -> None:
    """There is no code, as nobody joins. A game by itself begins at once."""
    prepared = prepared or prepare_start(session)
    with transaction.atomic():
        lifecycle.open_lobby(session, prepared=prepared)
        with edit_session(session):
            _put_devices_away(session)
        if not session.step:
            start(session, prepared)


def start(session: Session, prepared: Preparation | None = None) -> None:
    """A game that has begun is left as it is."""
    prepared = prepared or prepare_start(session)
    with edit_session(session, *OPEN):
        if game_of(session) or not session.kit.whole_class:
            return
        tables = [context.state for context in contexts_of(session)]
        if not session.has_started:
            prepared.settle()
            session.status, session.started_at = Status.PLAYING, timezone.now()
            start_clock(session, session.time_limit)
        game = session.kit.whole_class.start(
            prepared.result(material),
            seed=secrets.token_hex(),
            pupils=on_register(session).filter(status__in=HERE).count(),
            tables=tables,
        )
        ClassGame.objects.create(session=session, state=game.stored())


def switch(session: Session) -> str:
    """Go on without devices, from the same step. The tables' games are scored as they stand."""
    prepared = prepare_start(session)
    with transaction.atomic():
        with edit_session(session, *OPEN):
            if not session.kit.whole_class:
                message = gettext("%(game)s cannot be played without devices.")
                raise NotPossible(message % {"game": session.kit.title})
            _put_devices_away(session)
            lifecycle.tell_every_table(session, "end")
            session.mode = WHOLE_CLASS.slug
        if session.step in ("", StepKind.PLAY):
            start(session, prepared)
    return gettext("The class goes on with the projector alone.")


def _put_devices_away(session: Session) -> None:
    """Whoever had joined is known to be there."""
    expected = session.attendances.filter(status=Attendance.Status.EXPECTED)
    expected.exclude(player__device=None).update(status=Attendance.Status.PRESENT)
    devices.sign_out_all(session.room)
    session.code = None


def go_on(session: Session, step: int, numbers: Numbers) -> None:
    """From `step` only, so that two presses on one screen are one. `numbers` are saved first."""
    with _edit_game(session) as game:
        if game.step != step:
            return
        if numbers:
            game.count(numbers)
        if session.is_last_round_called:
            game.finish()
        game.go_on(material(session))


def go_back(session: Session, step: int) -> None:
    with _edit_game(session) as game:
        if game.step == step:
            game.go_back()


def count(session: Session, step: int, numbers: Numbers) -> None:
    with _edit_game(session) as game:
        if game.step == step:
            game.count(numbers)


def finish(session: Session) -> None:
    with _edit_game(session) as game:
        game.finish()


def withdraw(session: Session, card: int) -> None:
    with _edit_game(session, Status.SUSPENDED) as game:
        if card not in session.withdrawn_cards:
            session.withdrawn_cards.append(card)
        game.withdraw(card, material(session))


@transaction.atomic
def take_register(session: Session, present: Collection[int]) -> str:
    """`present` holds attendances' ids. It can wait until the lesson is over."""
    lock_school(session.school)
    with edit_session(session, *OPEN, Status.ENDED):
        if not (listed := on_register(session)):
            raise NotPossible(gettext("This session has no register to take."))
        listed.filter(pk__in=present).update(status=Attendance.Status.PRESENT)
        listed.exclude(pk__in=present).update(status=Attendance.Status.ABSENT)
        if session.status == Status.ENDED:
            session_ended.send(None, session=session, scores={})
    return gettext("The register is saved.")


@contextmanager
def _edit_game(session: Session, *also: Session.Status) -> Iterator[WholeClassGame]:
    with edit_session(session, Status.PLAYING, *also):
        if not (game := game_of(session)):
            raise NotPossible(session.kit.refusal("not_now"))
        try:
            yield game
        except Refused as refusal:
            raise NotPossible(session.kit.refusal(refusal.reason)) from refusal
        ClassGame.objects.filter(session=session).update(state=game.stored())
