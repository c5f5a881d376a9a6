"""A worker's exclusive right to generate one report."""

from django.db import transaction
from django.db.models import F

from classrooms.leases.actions import Lease, claim
from classrooms.models import Report

Status = Report.Status


class ReportLease(Lease):
    def __init__(self, report: Report) -> None:
        held = Report.objects.filter(pk=report.pk, attempt=report.attempt, status=Status.MAKING)
        super().__init__(held)
        self.report = report


@transaction.atomic
def take(report_id: int) -> ReportLease | None:
    """Of all the workers that are told about a waiting report, one gets it."""
    reports = Report.objects.filter(pk=report_id)
    waiting = reports.filter(status=Status.WAITING)
    if not claim(waiting, status=Status.MAKING, attempts_left=F("attempts_left") - 1, progress=5):
        return None
    report = reports.select_related("reader__school", "reader__user", "school_class").get()
    report.pieces.all().delete()  # left by a worker that died
    return ReportLease(report)
