"""Deletes what is past its retention period. Each step can safely run twice at once."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from classrooms.audit import actions as audit
from classrooms.locking import lock_school
from classrooms.models import Attendance, Invitation, School, Session
from classrooms.privacy import write_ahead_log
from classrooms.privacy.actions import clock, deleting, leavers
from classrooms.privacy.actions.pupils import unlink
from classrooms.privacy.months import months_before
from classrooms.reports.actions.participants import unlink_past_years
from classrooms.safeguarding.actions.forgetting import unlink_closed_before
from classrooms.sessions.actions import edit_session
from classrooms.sessions.running.actions import lifecycle
from content.lib.errors import NotPossible
from content.lib.transactions import then_pause
from content.models import StepKind
from games.models import Player, Room
from games.tables.actions import practice

Status = Session.Status

MAX_SESSIONS_AT_ONCE = 3
MAX_OPEN = timedelta(hours=12)
MAX_EXPIRED_INVITATION_AGE = timedelta(days=30)  # so that an admin can see and renew them


def apply() -> None:
    if clock.check():
        for school in School.objects.all():
            with suppress(NotPossible):  # it changed meanwhile, and the next run will see how
                unlink_old_answers(school)
                leavers.erase_due(school)
        delete_leftovers()
    write_ahead_log.empty()


def close_forgotten_sessions() -> None:
    """Their codes die. An unfinished game is only suspended, so its teacher can resume it."""
    cutoff = timezone.now() - MAX_OPEN
    is_open = Q(status__in=(Status.LOBBY, Status.PLAYING))
    for session in Session.objects.filter(is_open, opened_at__lt=cutoff):
        with then_pause(), edit_session(session):
            if not (session.is_open and session.opened_at and session.opened_at < cutoff):
                continue
            is_finished = session.has_started and not lifecycle.playing_tables(session)
            if session.step:  # a lesson was taught once the class got past its game
                is_finished = session.step in (StepKind.TALK, StepKind.PRACTISE, StepKind.CLOSE)
            (lifecycle.end if is_finished else lifecycle.suspend)(session)


def unlink_old_answers(school: School) -> None:
    cutoff = months_before(timezone.now(), school.retention_months)
    old = school.sessions.filter(Q(opened_at__lt=cutoff) | Q(ended_at__lt=cutoff))
    for session in old.filter(status=Status.SUSPENDED):
        with then_pause(), edit_session(session):
            if session.status == Status.SUSPENDED:
                lifecycle.end(session)
    over = old.filter(status=Status.ENDED)
    # A quick session that never got past its lobby holds no answers, but names were typed in it.
    never_played = old.filter(status=Status.ASSIGNED, school_class=None)
    deleting.delete(Player.objects.filter(attendance__session__in=never_played))
    tells_who = (
        Q(pupil__isnull=False)
        | Q(player__name__gt="")
        | Q(player__clues__text__gt="")
        | Q(sums__isnull=False)
    )
    due = Attendance.objects.filter(tells_who, session__in=over)
    unlinked = 0
    ids = sorted(set(due.values_list("session", flat=True)))
    for start in range(0, len(ids), MAX_SESSIONS_AT_ONCE):
        some = Attendance.objects.filter(session__in=ids[start : start + MAX_SESSIONS_AT_ONCE])
        with then_pause(), transaction.atomic():
            lock_school(school)
            unlinked += unlink(some)
    unlink_closed_before(school, cutoff)
    unlink_past_years(school, cutoff.date())
    deleting.update(over.exclude(note=""), note="")
    deleting.delete(school.withheld_texts.filter(Q(session__in=over) | Q(withheld_at__lt=cutoff)))
    if unlinked:
        audit.log(school, None, "answers-unlinked", attendances=unlinked)


def delete_leftovers() -> None:
    now = timezone.now()
    Invitation.objects.filter(expires_at__lt=now - MAX_EXPIRED_INVITATION_AGE).delete()
    deleting.delete(Room.objects.filter(is_practice=True, created_at__lt=now - practice.MAX_AGE))
    SessionStore.clear_expired()
