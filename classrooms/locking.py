"""The lock that every change to a school's pupils, classes or staff takes first.

The order is always the school, then its sessions, then their tables.
"""

from django.utils.translation import gettext

from classrooms.models import Class, Pupil, School
from content.lib import transactions
from content.lib.errors import NotPossible
from content.lib.transactions import Versions
from content.models import Library


def lock_school(school: School, *rows: Pupil | Class) -> None:
    """Wait for other changes to the school, then read `rows` again. Needs a transaction.

    Unsaved changes to `rows` are lost. If one was erased or merged meanwhile, this refuses.
    """
    _read_again(rows, school_exists=transactions.lock(school))


def read_school(school: School, *rows: Pupil | Class) -> Versions:
    """In place of `lock_school`, for a change that is worked out before the lock is taken.

    Write it inside the result's `unchanged()`.
    """
    versions = Versions(school, Library(pk=school.library_id))
    _read_again(rows, school_exists=School.objects.filter(pk=school.pk).exists())
    return versions


def _read_again(rows: tuple[Pupil | Class, ...], *, school_exists: bool) -> None:
    if not school_exists:
        raise NotPossible(gettext("This school has just been erased."))
    for row in rows:
        if isinstance(row, Pupil):
            try:
                row.refresh_from_db()
            except Pupil.DoesNotExist:
                message = gettext(
                    "Nothing was changed: this pupil has just been erased, "
                    "or merged with another record."
                )
                raise NotPossible(message) from None
        else:
            row.refresh_from_db()
            if row.is_erased:
                raise NotPossible(gettext("This class has just been erased."))
