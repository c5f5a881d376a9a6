from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classrooms.classes.actions import years
from classrooms.leases.actions import Superseded
from classrooms.models import AuditEntry, Membership, Report, ReportPiece, Term
from classrooms.reports.exports.actions import generate, leases, lifecycle
from tests import factories
from tests.classrooms.exports.helpers import ask, content, ready

FORM = {"school_class": "school", "period": "recent", "format": "csv"}


def url(name, school, *args):
    return reverse(name, args=[school.pk, *args])


def lapse():
    Report.objects.update(deadline=timezone.now())


def test_asking_then_progress_then_the_download(client, school, reviewer):
    client.force_login(reviewer)
    for _double_click in range(2):
        page = client.post(url("downloads", school), FORM, follow=True)
    report = Report.objects.get()
    assert "<progress" in page.text
    poll = f"{url('downloads-progress', school)}?seen={page.context['state']}"
    assert poll in page.text
    assert client.get(poll).status_code == 204
    assert "not ready" in client.get(url("download", school, report.pk), follow=True).text

    generate.make(report.pk)
    news = client.get(poll).text
    assert url("download", school, report.pk) in news
    assert "hx-get" not in news
    file = client.get(url("download", school, report.pk))
    assert file.getvalue() == content(report)
    assert "feelroom-hill-school-the-last-12-months.csv" in file["Content-Disposition"]
    assert "no-store" in file["Cache-Control"]
    assert AuditEntry.objects.get(kind="export").event == "report-downloaded"


def test_last_years_class_is_told_from_this_years(client, school, teacher):
    old = factories.school_class(teacher)
    years.carry_forward(old, years.NextYear(old.name, 11))
    client.force_login(teacher)
    offered = client.get(url("downloads", school)).context["report_form"].fields["school_class"]
    assert [name for _key, name in offered.choices] == [old.name, f"{old.name} (archived)"]


def test_nobody_can_ask_for_more_than_their_pages_show(client, school, teacher, reviewer, otters):
    colleague = factories.member(school, "teacher")
    factories.school_class(colleague, 1)
    for user, change, message in [
        (teacher, {}, "one of your own classes"),
        (colleague, {"school_class": otters.pk}, "one of your own classes"),
        (reviewer, {"school_class": otters.pk}, "one of your own classes"),
        (reviewer, {"format": "jsonl"}, "valid choice"),
        (reviewer, {"period": "week-2020-01-06"}, "a period from the list"),
    ]:
        client.force_login(user)
        assert message in client.post(url("downloads", school), FORM | change).text
    assert not Report.objects.exists()


def test_an_export_of_records_is_logged(client, school, admin):
    client.force_login(admin)
    client.post(url("ask-for-records", school), {"period": "all"})
    report = Report.objects.get()
    generate.make(report.pk)
    assert client.get(url("download", school, report.pk)).getvalue() == b""
    events = AuditEntry.objects.filter(kind="export", actor=admin).values_list("event", flat=True)
    assert list(events) == ["records-downloaded", "records-exported"]


@pytest.mark.parametrize("lost", ["class", "teacher", "reviewer", "admin"])
def test_whoever_has_lost_the_right_gets_nothing(client, school, lost):
    user = factories.member(school, "teacher", "reviewer", "admin")
    own = factories.school_class(user, 1)
    subject = {"reviewer": (None, "csv"), "admin": (None, "jsonl")}.get(lost, (own, "csv"))
    made, waiting = ready(user, *subject), ask(user, *subject)
    if lost == "class":
        own.teachers.clear()
    else:
        Membership.objects.update(**{f"is_{lost}": False})
    client.force_login(user)
    assert client.get(url("download", school, made.pk)).status_code == 404
    assert client.get(url("downloads", school)).context["reports"] == []
    generate.make(waiting.pk)
    assert "no longer have the right" in Report.objects.get(pk=waiting.pk).failure


def test_a_failure_names_its_cause_and_can_be_retried(client, school, reviewer, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    report = ask(reviewer)
    with monkeypatch.context() as patch:
        patch.setitem(generate.WRITERS, "csv", disk_full)
        generate.make(report.pk)
    client.force_login(reviewer)
    assert "No space left on device" in client.get(url("downloads", school)).text
    client.post(url("download-retry", school, report.pk))
    generate.make(report.pk)
    assert client.get(url("download", school, report.pk)).status_code == 200


def test_a_term_that_was_deleted_meanwhile_is_named(client, school, reviewer):
    day = school.today()
    term = Term.objects.create(school=school, name="Spring", first_day=day, last_day=day)
    client.force_login(reviewer)
    client.post(url("downloads", school), FORM | {"period": f"term-{term.pk}"})
    term.delete()
    generate.make(Report.objects.get().pk)
    assert Report.objects.get().failure.startswith("“Spring")


def test_one_reader_cannot_fill_the_queue(client, school, reviewer, monkeypatch):
    monkeypatch.setattr(lifecycle, "MAX_UNFINISHED", 2)
    ask(reviewer, format="pdf"), ask(reviewer, format="xlsx")
    client.force_login(reviewer)
    assert "2 reports on the way" in client.post(url("downloads", school), FORM).text


def test_a_long_wait_is_explained(client, school, reviewer):
    ask(reviewer)
    Report.objects.update(asked_at=timezone.now() - timedelta(minutes=5))
    client.force_login(reviewer)
    assert "longer than usual" in client.get(url("downloads", school)).text


def test_reports_expire(client, school, reviewer):
    old, new = ready(reviewer), ready(reviewer)
    Report.objects.filter(pk=old.pk).update(expires_at=timezone.now())
    client.force_login(reviewer)
    assert client.get(url("download", school, old.pk)).status_code == 404
    lifecycle.delete_expired()
    assert Report.objects.get() == ReportPiece.objects.get().report == new


def test_discarding_also_stops_a_report_being_made(school, reviewer, monkeypatch):
    def erased_meanwhile(report, file, progress):
        file.write(b"read before the erasure")
        lifecycle.discard_reports(school)

    elsewhere = ready(factories.member(factories.school("Other"), "reviewer"))
    ready(reviewer)
    monkeypatch.setitem(generate.WRITERS, "csv", erased_meanwhile)
    generate.make(ask(reviewer).pk)
    assert Report.objects.get() == ReportPiece.objects.get().report == elsewhere


def test_a_repeated_message_makes_nothing_twice(reviewer):
    report = ready(reviewer)
    generate.make(report.pk)
    assert (Report.objects.get().attempt, ReportPiece.objects.count()) == (1, 1)


def test_a_worker_that_was_taken_for_dead_can_no_longer_write(reviewer):
    report = ask(reviewer)
    slow = leases.take(report.pk)
    ReportPiece.objects.create(report=report, compressed=b"half a file")
    assert leases.take(report.pk) is None
    assert generate.overdue() == []
    lapse()
    assert generate.overdue() == [report.pk]
    assert generate.overdue() == []
    assert leases.take(report.pk)
    assert not ReportPiece.objects.exists()
    with pytest.raises(Superseded):
        slow.update(status="ready")


def test_a_report_that_keeps_killing_its_worker_fails(reviewer):
    report = ask(reviewer)
    for _ in range(3):
        assert leases.take(report.pk)
        lapse()
        generate.overdue()
    assert "stopped each time" in Report.objects.get(status="failed").failure
