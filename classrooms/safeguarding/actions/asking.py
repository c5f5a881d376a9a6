"""What a child does: she asks, looks at her request again, or takes it back."""

import secrets
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import translation
from django.utils.translation import gettext

from classrooms.locking import lock_school
from classrooms.models import Pupil, Session, TalkRequest, TalkStep
from classrooms.safeguarding.actions import mail
from classrooms.safeguarding.actions.steps import add_step, lock_request
from classrooms.safeguarding.audience import Audience, audience, names
from classrooms.safeguarding.child import Child
from classrooms.sessions.actions import lock_session
from content.lib.errors import NotPossible

MAX_REPEATS = 3  # waiting at once, from one name on a shared device to the same adults
MAX_WRONG_TRIES = 5


def create(session: Session, readers: Audience, **fields: Any) -> TalkRequest:
    """The caller has locked the school, so that the pupil is not erased or merged meanwhile."""
    with translation.override(session.school.language):  # adults read these, not the child
        words = {"class_name": str(session), "told_names": names(readers.told)}
    asked = TalkRequest.objects.create(
        school=session.school,
        session=session if session.pk else None,  # a paper game is saved only afterwards
        school_class=session.school_class,
        teacher_name=str(session.teacher or ""),
        is_for_teacher=readers.is_for_teacher,
        **words | fields,
    )
    asked.told.set(readers.told)
    asked.kept_from.set(readers.kept_from)
    return asked


@transaction.atomic
def ask(
    session: Session, child: Child, choice: int, left_out: Collection[int], *, read: str
) -> TalkRequest:
    """`read` is the `Audience.ids` that she was shown. No screen is redrawn, as that tells."""
    lock_school(session.school)
    with lock_session(session):
        readers = audience(session, choice, left_out)
        if readers.ids != read:
            raise NotPossible(gettext("Not sent yet: who will see it has changed. Read it again."))
        same = _waiting_for_the_same_adults(child, readers)
        # On a shared device, the earlier one may be a neighbour's doing, or the other way round.
        if own := [each for each in same if _is_on_own_device(each, child)]:
            return own[0]
        if len(same) >= MAX_REPEATS:
            raise NotPossible(gettext("This has been sent already. You need not send it again."))
        pupil = _pupil(child)
        asked = create(
            session,
            readers,
            pupil=pupil,
            name="" if pupil else child.name,
            table=child.table,
            player_number=child.player_id,
            device_number=child.own_device_id,
            secret=str(100 + secrets.randbelow(900)),
        )
        if readers.is_covered or not readers.is_for_teacher:  # they have no dashboard open
            mail.owe(asked, readers.told, step=0)
        return asked


def _waiting_for_the_same_adults(child: Child, readers: Audience) -> list[TalkRequest]:
    waiting = TalkRequest.objects.filter(
        _as_this_player(child), state__in=(TalkRequest.State.NEW, TalkRequest.State.SEEN)
    )
    return [
        each
        for each in waiting.exclude(is_teacher_only=True)
        if ({*each.told.all()}, {*each.kept_from.all()}) == ({*readers.told}, {*readers.kept_from})
    ]


def _pupil(child: Child) -> Pupil | None:
    return Pupil.objects.filter(attendances__player=child.player_id).first()


def _as_this_player(child: Child) -> Q:
    return Q(session=child.session_id, player_number=child.player_id)


def _is_on_own_device(asked: TalkRequest, child: Child) -> bool:
    return child.own_device_id is not None and asked.device_number == child.own_device_id


def look_up(child: Child, secret: str) -> TalkRequest | None:
    """Her latest request with this secret number. She needs none for one from her own device.

    Anyone at a shared tablet can tap her name, so a wrong number looks just like no request.
    """
    hers = _as_this_player(child)
    if pupil := _pupil(child):
        hers |= Q(pupil=pupil)
    requests = TalkRequest.objects.filter(hers).exclude(secret="").order_by("-asked_at")
    if not secret:
        return next((each for each in requests if _is_on_own_device(each, child)), None)
    guessable = requests.filter(wrong_tries__lt=MAX_WRONG_TRIES)
    if (found := guessable.filter(secret=secret).first()) is None:
        guessable.update(wrong_tries=F("wrong_tries") + 1)
    return found


def take_back(asked: TalkRequest) -> None:
    """It no longer waits for a talk. It stays on the adults' list until one of them closes it."""
    with lock_request(asked):
        if asked.state in TalkRequest.AWAITING_TALK:
            add_step(asked, TalkStep.Kind.TAKEN_BACK)
