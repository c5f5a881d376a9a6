"""Asking for reports, and removing them."""

from django.db import transaction

from classrooms.models import Report, School


def discard_reports(school: School) -> None:
    """Delete the school's stored reports and their files. One being made is never stored."""

    @transaction.atomic
    def discard() -> None:
        reports = Report.objects.filter(reader__school=school)
        list(reports.select_for_update(of=["self"]).values("pk"))  # waits for a piece being stored
        reports.delete()

    discard()
    # Until the caller commits, a report asked for meanwhile could still read what is being erased.
    transaction.on_commit(discard)
