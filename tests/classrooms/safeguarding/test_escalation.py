"""Nobody has to remember: by a fake clock, through a real mail server, whatever changes."""

from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from itertools import count

import pytest
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone
from prometheus_client import REGISTRY

from classrooms.classes.actions import merging, pupils, years
from classrooms.models import Pupil, School, TalkMail, TalkRequest
from classrooms.privacy.actions import erasing, finishing, retention
from classrooms.safeguarding import limits
from classrooms.safeguarding.actions import asking, responding
from classrooms.safeguarding.actions.mail import TRY_AGAIN_AFTER
from classrooms.safeguarding.tasks import follow_up_requests
from classrooms.sessions.assigning.actions import cancel
from classrooms.sessions.running.actions import lifecycle
from classrooms.staff.actions.members import set_roles
from config.celery import SCHEDULE
from content.lib.errors import NotPossible
from tests import factories, lesson
from tests.classrooms.privacy.traces import places_holding
from tests.classrooms.safeguarding.helpers import ask, close, kinds, member, signed_in, take_steps
from tests.writes import is_write

LEADS = {"lead", "deputy"}


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "limit", "asked", "due"),
    [
        ("Europe/Paris", "same-day", "2026-01-12 09:00", "2026-01-12 15:00"),
        ("Europe/Paris", "same-day", "2026-06-12 09:00", "2026-06-12 14:00"),
        ("Pacific/Auckland", "same-day", "2026-01-11 21:00", "2026-01-12 03:00"),
        ("Europe/Paris", "same-day", "2026-01-12 16:30", "2026-01-12 17:30"),  # after school
        ("Europe/Paris", "next-day", "2026-03-27 09:00", "2026-03-30 14:00"),  # the clocks change
        ("Europe/Paris", "two-hours", "2026-01-12 09:00", "2026-01-12 11:00"),
    ],
)
def test_the_limit_follows_the_schools_time_zone(zone, limit, asked, due):
    school = School(time_zone=zone, talk_limit=limit, day_ends_at=time(16))
    assert limits.due_at(school, utc(asked)) == utc(due)


def test_the_task_is_scheduled():
    assert SCHEDULE[follow_up_requests.name] <= timedelta(minutes=1)


def test_with_no_talk_it_goes_up_at_the_limit_once(staffed, clock, mailbox):
    asked = ask(staffed.ada, leave_out=[staffed.deputy])
    take_steps(asked, staffed.teacher, "seen")
    lifecycle.end(staffed.session)
    due = limits.due_at(staffed.school, asked.asked_at)
    clock.set(due - timedelta(seconds=1))
    follow_up_requests()
    assert (staffed.alerted(asked), mailbox.received) == ({"teacher"}, [])
    for hours in (0, 0, 48):
        clock.set(due + timedelta(hours=hours))
        follow_up_requests()
    assert kinds(asked) == ["seen", "up-late"]
    assert staffed.alerted(asked) == {"teacher", "lead"}
    [letter] = mailbox.received
    assert letter["To"] == staffed.lead.email
    words = letter["Subject"] + letter.get_content()
    assert not any(each in words for each in ("Ada", "Otters", str(staffed.teacher), str(asked)))


def test_a_talk_or_taking_it_back_stops_it_and_a_reversed_talk_does_not(staffed, clock):
    talked, taken_back, mistaken = (ask(staffed.lesson.pupils[n]) for n in ("Ada", "Ben", "Cleo"))
    for each in (talked, mistaken):
        take_steps(each, staffed.teacher, "seen", "talked")
    responding.reverse_step(mistaken, member(staffed.teacher), 2)
    asking.take_back(taken_back)
    lifecycle.end(staffed.session)
    clock.set(timezone.now() + timedelta(days=2))
    follow_up_requests()
    assert list(TalkRequest.objects.exclude(escalated_at=None)) == [mistaken]


@pytest.mark.parametrize("stop", [lifecycle.end, lifecycle.suspend])
def test_unseen_at_the_end_it_is_on_every_page_of_a_lead_without_mail(staffed, stop):
    asked, client = ask(staffed.ada), signed_in(staffed.lead)
    follow_up_requests()
    assert "waiting for you" not in client.get(reverse("account")).text
    stop(staffed.session)
    follow_up_requests()
    assert kinds(asked) == ["up-unseen"]
    for url in (reverse("account"), reverse("school", args=[staffed.school.pk])):
        assert "1 request to talk is waiting for you" in client.get(url).text
    projector = staffed.lesson.client.get(reverse("projector", args=[staffed.session.pk]))
    assert "request" not in projector.text


def test_the_chosen_adult_is_mailed_at_once_and_leads_when_it_is_passed_on(staffed, mailbox):
    asked = ask(staffed.ada, staffed.nurse)
    follow_up_requests()
    take_steps(asked, staffed.nurse, "seen", "passed-on")
    follow_up_requests()
    addresses = [each.email for each in (staffed.nurse, staffed.lead, staffed.deputy)]
    assert sorted(each["To"] for each in mailbox.received) == sorted(addresses)
    assert staffed.alerted(asked) == LEADS


def test_passing_it_on_is_news_even_if_it_went_up_before(staffed, mailbox):
    asked = ask(staffed.ada, leave_out=[staffed.deputy])
    lifecycle.end(staffed.session)
    follow_up_requests()
    take_steps(asked, staffed.teacher, "seen", "talked", "passed-on")
    follow_up_requests()
    assert [each["To"] for each in mailbox.received] == [staffed.lead.email] * 2
    assert staffed.alerted(asked) == {"lead"}


def test_no_log_or_metric_hears_of_it(staffed, mailbox, caplog):
    def counted():
        ours = (each for each in REGISTRY.collect() if each.name.startswith("feelroom"))
        return [each.samples for each in ours]

    before = counted()
    caplog.clear()
    asked = ask(staffed.ada, staffed.nurse)
    follow_up_requests()
    take_steps(asked, staffed.nurse, "seen", "passed-on")
    follow_up_requests()
    assert len(mailbox.received) == 3
    assert counted() == before
    assert [each for each in caplog.records if each.name != "mail.log"] == []  # the test's server


def test_a_mail_is_tried_again_after_an_outage(staffed, clock, mailbox, settings):
    ask(staffed.ada, staffed.nurse)
    password, settings.EMAIL_HOST_PASSWORD = settings.EMAIL_HOST_PASSWORD, "wrong"
    follow_up_requests()
    assert mailbox.received == []
    settings.EMAIL_HOST_PASSWORD = password
    clock.set(timezone.now() + TRY_AGAIN_AFTER)
    follow_up_requests()
    assert len(mailbox.received) == 1


def test_with_no_lead_admins_are_told_and_the_first_lead_gets_it(school, teacher, mailbox):
    admin, session = factories.member(school, "admin"), factories.playing(teacher)
    asked = ask(lesson.Pupil(session.tokens["Ada"]))
    lifecycle.end(session)
    follow_up_requests()
    assert kinds(asked) == []
    assert "no safeguarding lead who may receive it" in signed_in(admin).get("/", follow=True).text
    lead = factories.member(school, "safeguarding_lead")
    follow_up_requests()
    assert [each["To"] for each in mailbox.received] == [lead.email]


class Killed(BaseException):
    pass


def killed_at_write(number, work):
    """Stops `work` just before that write, as a dying process would. False if it got through."""
    writes = count(1)

    def stop(execute, sql, *args):
        if is_write(sql) and next(writes) == number:
            raise Killed
        return execute(sql, *args)

    with suppress(Killed), connection.execute_wrapper(stop):
        work()
        return False
    return True


def test_a_kill_between_any_two_writes_loses_and_doubles_nothing(staffed, clock, mailbox):
    asked = ask(staffed.ada, leave_out=[staffed.deputy])
    lifecycle.suspend(staffed.session)
    for number in count(1):
        mailbox.received.clear()
        with transaction.atomic():
            was_killed = killed_at_write(number, follow_up_requests)
            clock.set(timezone.now() + TRY_AGAIN_AFTER)
            follow_up_requests()
            assert kinds(asked) == ["up-unseen"]
            assert TalkMail.objects.get().sent_at
            assert len({each["Message-ID"] for each in mailbox.received}) == 1
            transaction.set_rollback(True)
        if not was_killed:
            break
    assert number > 5


def test_a_kill_inside_any_step_leaves_all_of_it_or_none(staffed):
    def stored():
        rows = TalkRequest.objects.values_list(
            "state", "escalated_at", "closed_at", "steps", "told"
        )
        return list(rows)

    def step(user, kind):
        return lambda: take_steps(TalkRequest.objects.get(), user, kind)

    path = [step(staffed.teacher, "seen"), step(staffed.teacher, "passed-on")]
    path += [step(staffed.lead, "talked"), step(staffed.lead, "closed")]
    screen_child = asking.Child(staffed.session.pk, 0, "Zed", None, "en", None)
    read = asking.audience(staffed.session, 0).ids
    for work in (lambda: asking.ask(staffed.session, screen_child, 0, (), read=read), *path):
        before, number = stored(), 1
        while killed_at_write(number, work):
            assert stored() == before
            number += 1
        assert number > 2
    assert TalkRequest.objects.get().state == "closed"


def remove_teacher(staffed, pupil):
    set_roles(member(staffed.teacher), [], by=staffed.admin, successor=member(staffed.colleague))


def move_pupil(staffed, pupil):
    seals = factories.school_class(staffed.colleague, name="Seals")
    pupils.move_pupil(pupil, staffed.session.school_class, seals)


def merge_pupil(staffed, pupil):
    kept = Pupil.objects.create(school=staffed.school, given="Ada", family="Tester")
    merging.merge_pupils(member(staffed.admin), kept, pupil)


def archive_class(staffed, pupil):
    years.archive_class(staffed.session.school_class)


def roll_over(staffed, pupil):
    years.start_year([(staffed.session.school_class, years.NextYear("Seals", 11, ""))])


def erase_pupil(staffed, pupil):
    erasing.erase_pupil(pupil, by=staffed.admin)


def erase_class(staffed, pupil):
    erasing.erase_class(staffed.session.school_class, by=staffed.admin)


@pytest.mark.parametrize(
    "change",
    [remove_teacher, move_pupil, merge_pupil, archive_class, roll_over, erase_pupil, erase_class],
)
def test_it_still_arrives(staffed, clock, change):
    asked = ask(staffed.ada)
    take_steps(asked, staffed.teacher, "seen")
    lifecycle.end(staffed.session)
    change(staffed, asked.pupil)
    clock.set(timezone.now() + timedelta(days=2))
    follow_up_requests()
    assert staffed.alerted(asked) >= LEADS
    page = signed_in(staffed.lead).get(asked.get_absolute_url()).text
    assert "Ada Tester" in page
    assert "Otters" in page


def test_when_the_teacher_leaves_it_goes_up_at_once_and_to_her_successor(staffed):
    for_teacher, for_nurse = ask(staffed.ada), ask(staffed.ada, staffed.nurse)
    remove_teacher(staffed, None)
    follow_up_requests()
    assert kinds(for_teacher) == ["up-left"]
    assert staffed.alerted(for_teacher) == {"colleague", *LEADS}
    assert staffed.readers(for_nurse) == {"nurse", *LEADS}


def test_it_outlives_a_cancelled_session(staffed):
    session = factories.lobby(staffed.teacher)
    asked = ask(lesson.Pupil(factories.join_all(session)["Ada"]))
    lifecycle.close_lobby(session)
    cancel(session)
    follow_up_requests()
    assert staffed.alerted(asked) == {"teacher", *LEADS}


def test_erasure_says_that_it_keeps_an_open_request_and_closing_finishes_it(staffed):
    Pupil.objects.filter(given="Ada").update(family="Quillfeather")
    earlier = ask(staffed.ada)
    close(earlier, staffed.teacher)
    asked = ask(staffed.ada)
    url = reverse("privacy-pupil", args=[staffed.school.pk, asked.pupil_id])
    assert "until it is closed" in signed_in(staffed.admin).get(url).text
    erase_pupil(staffed, asked.pupil)
    assert [each.child for each in TalkRequest.objects.all()] == ["A pupil", "Ada Quillfeather"]
    assert kinds(asked) == ["erased"]
    with pytest.raises(NotPossible, match="still open"):
        erasing.erase_school(staffed.school, by=staffed.admin)
    close(asked, staffed.lead)
    assert places_holding("Quillfeather") == set()
    erasing.erase_school(staffed.school, by=staffed.admin)
    finishing.finish_due()
    assert not TalkRequest.objects.exists()


def test_retention_unlinks_only_closed_requests(staffed, clock):
    closed, still_open = ask(staffed.ada), ask(staffed.lesson.pupils["Ben"])
    take_steps(closed, staffed.teacher, "seen", "talked")
    responding.take_step(closed, member(staffed.teacher), "closed", "20/17")
    lifecycle.end(staffed.session)
    retention.unlink_old_answers(staffed.school)
    assert TalkRequest.objects.get(pk=closed.pk).child == "Ada Tester"
    clock.set(timezone.now() + timedelta(days=500))
    retention.unlink_old_answers(staffed.school)
    assert [each.child for each in TalkRequest.objects.all()] == ["A pupil", "Ben Tester"]
    assert [step.reference for step in closed.steps.all()] == ["", "", ""]
    assert "lead" in staffed.alerted(still_open)
