"""Generates a report's file, and queues it again if its worker or its message was lost."""

import logging
import tempfile
from contextlib import suppress
from typing import IO

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from classrooms.leases.actions import LEASE_TIME, Superseded
from classrooms.models import Report
from classrooms.reports.exports import pdf, records, rights, sheets
from classrooms.reports.exports.actions import files, leases
from classrooms.reports.exports.actions.leases import ReportLease
from classrooms.reports.exports.actions.lifecycle import expiry_date
from content.lib.errors import NotPossible
from content.lib.sheets import SheetError

logger = logging.getLogger(__name__)

Status = Report.Status
WRITERS = {
    Report.Format.PDF.value: pdf.write,
    Report.Format.XLSX.value: sheets.write_workbook,
    Report.Format.CSV.value: sheets.write_flat,
    Report.Format.RECORDS.value: records.write,
}


def make(report_id: int) -> None:
    """Safe to call any number of times, from any number of workers."""
    lease = leases.take(report_id)
    if lease is None:
        return
    report = lease.report
    with (
        suppress(Superseded),
        lease.renewing(),
        translation.override(report.language),
        timezone.override(report.reader.school.zone),
    ):
        try:
            # It has no name on disk, so not even a killed worker leaves it behind.
            with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
                _write(lease, file)
                size = files.store(lease, file)
        except (Superseded, OperationalError, InterfaceError):
            raise  # if the database is away, the lease lapses and the report is queued again
        except (NotPossible, SheetError) as refusal:
            _finish(lease, Status.FAILED, failure=str(refusal))
        except Exception as error:
            logger.exception("Report %s failed", report_id)
            _finish(lease, Status.FAILED, failure=_cause(error))
        else:
            _finish(lease, Status.READY, size=size, progress=100)


def _write(lease: ReportLease, file: IO[bytes]) -> None:
    report = lease.report
    if not rights.may_read(report.reader, report.school_class, report.format):
        raise NotPossible(_("You no longer have the right to read this report."))
    WRITERS[report.format](report, file, lease.progress)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return _("The server could not write the file (%(cause)s).") % {"cause": error.strerror}
    return _("Something went wrong on the server. Its log has the details.")


@transaction.atomic
def _finish(lease: ReportLease, status: Status, **fields: object) -> None:
    report = lease.report
    announce = report.schedule_id and settings.MAIL_CONFIGURED
    lease.update(
        status=status,
        expires_at=expiry_date(report.format),
        email_due_at=timezone.now() if announce else None,
        **fields,
    )
    if status == Status.FAILED:
        report.pieces.all().delete()


def overdue() -> list[int]:
    """The reports to queue again. One that keeps killing its worker fails instead."""
    now = timezone.now()
    late = Report.objects.filter(status__in=[Status.WAITING, Status.MAKING], deadline__lte=now)
    again = []
    for report in list(late):
        if report.attempts_left == 0:
            with suppress(Superseded), translation.override(report.language):
                failure = _("The server stopped each time that it tried to make this report.")
                _finish(ReportLease(report), Status.FAILED, failure=failure)
        elif late.filter(pk=report.pk, attempt=report.attempt).update(
            status=Status.WAITING, progress=0, deadline=now + LEASE_TIME
        ):
            again.append(report.pk)
    return again
