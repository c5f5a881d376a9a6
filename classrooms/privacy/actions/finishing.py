"""Deleting the rows of a class or a school that has been erased, and so is hidden already."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session as SignIn
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from classrooms.leases.actions import Lease, Superseded, claim
from classrooms.models import Class, Erasure, School, User
from classrooms.privacy import write_ahead_log
from classrooms.privacy.actions import deleting, ledger
from classrooms.privacy.actions.ledger import Record
from content import texts
from content.models import Card, Library
from games.models import Player, Room, Table

Progress = Callable[[float], None]


def finish_due() -> None:
    """Take up each erasure that no worker holds. Safe to run in any number of workers at once."""
    due = Erasure.objects.filter(deadline__lte=timezone.now())
    for erasure in due.order_by("deadline"):
        if claim(due.filter(pk=erasure.pk, attempt=erasure.attempt)):
            _finish(erasure)


def _finish(erasure: Erasure) -> None:
    unfinished = Erasure.objects.exclude(deadline=None)
    lease = Lease(unfinished.filter(pk=erasure.pk, attempt=erasure.attempt + 1))
    earlier = erasure.progress / 100

    def progress(share: float) -> None:
        lease.progress(earlier + (1 - earlier) * share)

    with suppress(Superseded), lease.renewing():
        delete_rest(ledger.record_of(erasure), erasure.accounts, progress)
        lease.update(deadline=None, progress=100, accounts=[])


def delete_rest(
    record: Record, accounts: list[int], progress: Progress = lambda share: None
) -> None:
    if school := School.with_erased.filter(uid=record.school).first():
        if record.is_whole_school:
            _delete_school(school, accounts, progress)
        elif record.school_class:
            _delete_play(school.classes.filter(uid=record.school_class), progress)
    write_ahead_log.empty_after_commit()


def _delete_play(classes: QuerySet[Class], progress: Progress) -> None:
    rooms = classes.values("sessions__room")
    parts = [model.objects.filter(room__in=rooms) for model in (Table, Player)]
    _delete_all(parts, progress)


def _delete_school(school: School, accounts: list[int], progress: Progress) -> None:
    library = school.library
    rooms = Room.objects.filter(Q(pk__in=school.sessions.values("room")) | Q(library=library))
    # These go first, because they keep the library's lessons and themes from being deleted.
    _delete_all([rooms, Card.objects.filter(library=library)], lambda share: progress(0.9 * share))
    deleting.empty(School, [school.pk])
    deleting.empty(Library, [library.pk])
    _delete_accounts(accounts)
    with transaction.atomic():
        school.delete()
        library.delete()
        transaction.on_commit(texts.forget)


def _delete_all(parts: list[QuerySet[Any]], progress: Progress) -> None:
    total, done = sum(rows.count() for rows in parts), 0

    def deleted(count: int) -> None:
        nonlocal done
        done += count
        progress(done / max(done, total))

    for rows in parts:
        deleting.delete(rows, deleted)


def _delete_accounts(ids: list[int]) -> None:
    """An operator's account stays, or nobody could create a school again."""
    users = User.objects.filter(pk__in=ids, memberships=None, is_operator=False)
    going = {str(pk) for pk in users.values_list("pk", flat=True)}
    # allauth notes in a sign-in the address that was used.
    signed_in = [
        each.pk for each in SignIn.objects.all() if each.get_decoded().get(SESSION_KEY) in going
    ]
    deleting.delete(SignIn.objects.filter(pk__in=signed_in))
    deleting.delete(users)
