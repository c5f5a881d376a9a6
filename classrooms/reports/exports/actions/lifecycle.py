"""Asking for reports, and removing them."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from classrooms.audit import actions as audit
from classrooms.background import run_soon
from classrooms.leases.actions import LEASE_TIME
from classrooms.models import Class, Membership, Report, ReportSchedule, School
from classrooms.models.reports import MAX_ATTEMPTS
from classrooms.reports.periods import Period
from content.lib.errors import NotPossible
from content.lib.languages import current_language

MAKE_REPORT = "classrooms.reports.exports.tasks.make_report"
MAX_UNFINISHED = 5  # for one reader, so that nobody can keep the workers to themselves
MAX_NAME_LENGTH = 120
Status = Report.Status


def expiry_date(format: str) -> datetime:
    """When a report made now is deleted. Game records show single votes, so they go sooner."""
    return timezone.now() + timedelta(days=7 if format == Report.Format.RECORDS else 30)


@transaction.atomic
def ask(
    reader: Membership,
    *,
    school_class: Class | None,
    period: Period,
    format: str,
    choices: str = "",
) -> Report:
    """The caller has checked `rights.may_read`. A second click gets the first one's report."""
    Membership.objects.select_for_update().get(pk=reader.pk)
    unfinished = reader.reports.filter(status__in=[Status.WAITING, Status.MAKING])
    same = unfinished.filter(
        school_class=school_class,
        period=period.key,
        format=format,
        language=current_language(),
        choices=choices,
    )
    if report := same.first():
        return report
    if unfinished.count() >= MAX_UNFINISHED:
        message = _("You have %(count)s reports on the way. Wait for one to finish, or cancel it.")
        raise NotPossible(message % {"count": unfinished.count()})
    report = create(reader, school_class, period, format, choices=choices)
    if format == Report.Format.RECORDS:
        _log(report, "records-exported")
    run_soon(MAKE_REPORT, report.pk)
    return report


def create(
    reader: Membership,
    school_class: Class | None,
    period: Period,
    format: str,
    schedule: ReportSchedule | None = None,
    choices: str = "",
) -> Report:
    return Report.objects.create(
        reader=reader,
        school_class=school_class,
        period=period.key,
        period_name=Truncator(period.name).chars(MAX_NAME_LENGTH),
        choices=choices,
        format=format,
        language=current_language(),
        schedule=schedule,
        deadline=timezone.now() + LEASE_TIME,
        expires_at=expiry_date(format),
    )


def retry(report: Report) -> None:
    now = timezone.now()
    if Report.objects.filter(pk=report.pk, status=Status.FAILED).update(
        status=Status.WAITING,
        progress=0,
        failure="",
        attempts_left=MAX_ATTEMPTS,
        asked_at=now,
        deadline=now + LEASE_TIME,
        email_due_at=None,
        expires_at=expiry_date(report.format),
    ):
        run_soon(MAKE_REPORT, report.pk)


def note_download(report: Report) -> None:
    is_records = report.format == Report.Format.RECORDS
    _log(report, "records-downloaded" if is_records else "report-downloaded")


def _log(report: Report, event: str) -> None:
    audit.log(
        report.reader.school,
        report.reader.user,
        event,
        school_class=report.school_class,
        format=report.format,
        period=report.period_name,
    )


def delete(report: Report) -> None:
    _delete(Report.objects.filter(pk=report.pk))


def delete_expired() -> None:
    for report in list(Report.objects.filter(expires_at__lte=timezone.now())):
        delete(report)  # one at a time, to keep each write lock short


def discard_reports(school: School) -> None:
    """Delete the school's stored reports and their files. One being made is never stored."""
    reports = Report.objects.filter(reader__school=school)
    _delete(reports)
    # Until the caller commits, a report asked for meanwhile could still read what is being erased.
    transaction.on_commit(lambda: _delete(reports))


@transaction.atomic
def _delete(reports: QuerySet[Report]) -> None:
    # The lock waits for a worker that is storing a piece, and keeps it from storing another.
    locked = list(reports.select_for_update(of=["self"]).values_list("pk", flat=True))
    Report.objects.filter(pk__in=locked).delete()
