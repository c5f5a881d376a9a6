"""Saving a pupil's support, and bringing sessions that are under way into line with it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext

from classrooms.audit import actions as audit
from classrooms.classes.actions.classes import pupils_changed
from classrooms.locking import lock_school
from classrooms.models import Class, KeepApart, Pupil, Session, Support, User
from classrooms.models.supports import avoided_tags
from classrooms.sessions.actions import edit_session
from classrooms.sessions.running.actions import dealing, moderation
from classrooms.sessions.running.actions.lifecycle import playing_tables
from classrooms.sessions.running.projector import contexts_of
from classrooms.sessions.seating.actions import placing
from classrooms.sessions.seating.needs import supports_in
from classrooms.sessions.whole_class import actions as whole_class
from classrooms.sessions.whole_class.games import game_of
from classrooms.supports.choices import chosen
from content.lib.errors import NotPossible
from content.models import Revision

UNDER_WAY = (Session.Status.PLAYING, Session.Status.SUSPENDED)


@transaction.atomic
def save(pupil: Pupil, changes: Mapping[str, Any], *, by: User) -> None:
    """Fields that are not in `changes` keep whatever a colleague has saved meanwhile."""
    buddy = changes.get("buddy")
    lock_school(pupil.school, pupil, *filter(None, [buddy]))
    if not changes:
        return
    if buddy and KeepApart.objects.filter(
        Q(first=pupil, second=buddy) | Q(first=buddy, second=pupil)
    ):
        message = gettext("%(name)s and %(other)s are to be kept apart. Choose another buddy.")
        raise NotPossible(message % {"name": pupil, "other": buddy})
    _store(pupil, changes)
    for school_class in pupil.current_classes():
        pupils_changed(school_class)
    for attendance in pupil.attendances.filter(session__status__in=UNDER_WAY) if buddy else ():
        with edit_session(attendance.session):
            placing.bring_buddy(attendance.session, attendance)
    audit.log(pupil.school, by, "support-changed", pupil=pupil)


def _store(pupil: Pupil, changes: Mapping[str, Any]) -> None:
    support, _is_new = Support.objects.update_or_create(pupil=pupil, defaults=dict(changes))
    if not chosen(support):
        support.delete()


def on_pupils_merging(kept: Pupil, duplicate: Pupil, **kwargs: Any) -> None:
    """The child keeps all the help of both records. Where only one can hold, it is `kept`'s."""
    merged: dict[str, Any] = {}
    for pupil in (duplicate, kept):
        for support in Support.objects.filter(pupil=pupil):
            if support.buddy in (kept, duplicate):
                support.buddy = None
            tags = sorted({*merged.get("avoided_tags", ()), *support.avoided_tags})
            merged |= chosen(support) | {"avoided_tags": tags}
            support.delete()
    _store(kept, merged)


def on_class_changed(school_class: Class, **kwargs: Any) -> None:
    """A support has changed, or a pupil who has one has come or gone."""
    for session in school_class.sessions.filter(status__in=UNDER_WAY):
        with suppress(NotPossible), edit_session(session, *UNDER_WAY):  # it may have just ended
            placing.adapt(session, playing_tables(session), supports_in(session))
            if tags := avoided_tags(school_class):
                dealing.withhold_unplayable(session)
                _withdraw_met(session, tags)


def _withdraw_met(session: Session, tags: set[str]) -> None:
    """A round on such a subject stops, and one that was played stays off the projector."""
    game = game_of(session)
    met = game.cards_met() if game else {}
    for context in contexts_of(session):
        met |= session.kit.cards_met(context.state)
    for pk, own in Revision.objects.filter(pk__in=met).values_list("pk", "tags"):
        if not tags.isdisjoint(own):
            (whole_class if game else moderation).withdraw(session, met[pk])
