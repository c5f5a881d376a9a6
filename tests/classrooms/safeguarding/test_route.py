"""Each state against each role, the record, and what the other pages give away."""

import csv
import io
import subprocess
from datetime import timedelta
from shutil import which

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils.html import strip_tags

from classrooms.models import TalkRequest, TalkStep
from classrooms.safeguarding import limits
from classrooms.safeguarding.actions import asking, responding
from classrooms.safeguarding.figures import Times, by_period
from classrooms.sessions.running.actions import lifecycle
from content.lib.errors import NotPossible
from tests import factories
from tests.classrooms.safeguarding.helpers import ask, close, kinds, member, signed_in, take_steps

# How the teacher reaches each state; then what she, and what a lead, may do from it.
STATES = {
    "new": ([], {"seen"}, {"seen"}),
    "seen": (["seen"], {"talked", "passed-on"}, {"talked", "passed-on"}),
    "talked": (["seen", "talked"], {"passed-on", "closed"}, {"passed-on", "closed"}),
    "passed-on": (["seen", "passed-on"], {"talked"}, {"talked", "closed"}),
    "taken-back": ([], {"talked", "passed-on", "closed"}, {"talked", "passed-on", "closed"}),
    "closed": (["seen", "talked", "closed"], set(), set()),
}


def test_each_state_against_each_role(staffed):
    outsider = factories.member(factories.school("Other"), "safeguarding_lead", "admin")
    clients = {name: signed_in(user) for name, user in staffed.adults.items()}
    clients["outsider"] = signed_in(outsider)
    for state, (path, by_teacher, by_lead) in STATES.items():
        TalkRequest.objects.all().delete()
        asked = ask(staffed.ada, leave_out=[staffed.deputy])
        take_steps(asked, staffed.teacher, *path)
        if state == "taken-back":
            asking.take_back(asked)
        assert asked.state == state
        url, allowed = asked.get_absolute_url(), {"teacher": by_teacher, "lead": by_lead}
        for name, client in clients.items():
            assert client.get(url).status_code == (200 if name in allowed else 404), (state, name)
            export = client.post(f"{url}export/", {"format": "csv"})
            assert export.status_code == (200 if name == "lead" else 404), (state, name)
            done = set()
            for kind in TalkStep.Kind.values if name in allowed else by_lead:
                with transaction.atomic():
                    if client.post(url, {"step": kind}).status_code == 302:
                        done.add(kind)
                    transaction.set_rollback(True)
            assert done == allowed.get(name, set()), (state, name)


def test_a_step_is_never_edited_but_reversed(staffed):
    asked = ask(staffed.ada)
    take_steps(asked, staffed.lead, "seen")
    with pytest.raises(NotPossible):
        responding.reverse_step(asked, member(staffed.teacher), 1)
    take_steps(asked, staffed.teacher, "talked")
    for _double_tap in range(2):
        signed_in(staffed.teacher).post(f"{asked.get_absolute_url()}reverse/", {"number": 2})
    asked.refresh_from_db()
    assert (asked.state, kinds(asked)) == ("seen", ["seen", "talked", "reversed"])
    assert [step.by for step in asked.steps.all()] == [staffed.lead, *[staffed.teacher] * 2]
    with pytest.raises(TypeError):
        asked.steps.first().save()


def test_it_takes_a_reference_and_no_notes(staffed):
    asked, client = ask(staffed.ada), signed_in(staffed.teacher)
    take_steps(asked, staffed.teacher, "seen")
    page = client.post(asked.get_absolute_url(), {"step": "talked", "reference": "She is scared"})
    assert "Notes are not kept here" in page.text
    client.post(asked.get_absolute_url(), {"step": "talked", "reference": "CPOMS 20/17"})
    assert [step.reference for step in asked.steps.all()] == ["", "CPOMS 20/17"]


def test_the_leads_page_has_the_oldest_first_and_earlier_requests(staffed):
    close(ask(staffed.ada), staffed.teacher)
    ask(staffed.lesson.pupils["Ben"])
    ask(staffed.ada)
    page = signed_in(staffed.lead).get(reverse("safeguarding", args=[staffed.school.pk])).text
    assert page.index("Ben Tester") < page.index("Ada Tester") < page.index("1 other request")


def test_a_teacher_who_has_every_role_finds_no_trace_of_a_request_kept_from_her(staffed):
    roles = {"is_admin": True, "is_reviewer": True, "is_safeguarding_lead": True}
    staffed.teacher.memberships.update(**roles)
    client, school = signed_in(staffed.teacher), staffed.school.pk
    asked = ask(staffed.ada, staffed.nurse)
    lifecycle.end(staffed.session)
    signed_in(staffed.lead).get(asked.get_absolute_url())
    urls = [reverse("session-report", args=[staffed.session.pk])]
    urls += [reverse("privacy-pupil", args=[school, asked.pupil_id])]
    names = "school", "school-overview", "safeguarding", "safeguarding-figures"
    urls += [reverse(name, args=[school]) for name in (*names, "talk-requests-waiting")]

    def pages():
        export = client.post(reverse("privacy-export", args=[school, asked.pupil_id])).json()
        texts = [client.get(url).text.splitlines() for url in urls]
        return [[line for line in text if "csrf" not in line] for text in texts], export["sessions"]

    assert str(asked) not in client.get(reverse("audit-log", args=[school])).text
    with_it = pages()
    asked.delete()
    assert pages() == with_it


def test_exports_hold_the_steps_and_are_logged_without_the_child(staffed):
    first = ask(staffed.ada)
    close(first, staffed.teacher)
    hidden = ask(staffed.ada, staffed.nurse, leave_out=[staffed.lead])
    second = ask(staffed.ada)
    url = f"{second.get_absolute_url()}export-child/"
    text = signed_in(staffed.lead).post(url, {"format": "csv"}).content.decode("utf-8-sig")
    rows = [(row["Request"], row["What"], row["By"]) for row in csv.DictReader(io.StringIO(text))]
    by = str(staffed.teacher)
    assert rows == [
        (str(first), "Asked on a device", ""),
        (str(first), "Seen", by),
        (str(first), "Talked with the child", by),
        (str(first), "Closed", by),
        (str(second), "Asked on a device", ""),
    ]
    log = signed_in(staffed.admin).get(reverse("audit-log", args=[staffed.school.pk])).text
    assert [str(each) in log for each in (first, second, hidden, "Ada")] == [1, 1, 0, 0]


@pytest.mark.skipif(not which("pdftotext"), reason="Poppler is not installed")
def test_the_pdf(staffed):
    asked = ask(staffed.ada)
    take_steps(asked, staffed.teacher, "seen")
    responding.take_step(asked, member(staffed.teacher), "passed-on", "#20/17")
    pdf = signed_in(staffed.lead).post(f"{asked.get_absolute_url()}export/").content
    text = subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode()
    assert all(each in text for each in ("Ada Tester", "Passed on", "#20/17", "Mx Lead"))


def test_reviewers_get_counts_and_times(staffed):
    for name, minutes in (("Ada", 2), ("Ben", 4), ("Cleo", 90)):
        asked = ask(staffed.lesson.pupils[name])
        take_steps(asked, staffed.teacher, "seen")
        asked.steps.update(at=asked.asked_at + timedelta(minutes=minutes))
    [year] = by_period(member(staffed.reviewer))
    assert (year.asked, year.until_seen, year.until_talk) == (3, Times("4 min", "1 h 30 min"), None)
    url = reverse("safeguarding-figures", args=[staffed.school.pk])
    page = signed_in(staffed.reviewer).get(url).text
    assert "1 h 30 min" in page
    assert not any(each in page for each in ("Ada", "Otters", str(staffed.teacher)))


def test_a_request_made_in_person(staffed):
    client, school_class = signed_in(staffed.teacher), staffed.session.school_class
    url = reverse("talk-in-person", args=[factories.paper_game(staffed.teacher, school_class).pk])
    assert "Say which child" in client.post(url, {"name": " "}).text
    client.post(url, {"pupil": school_class.pupils()[0].pk, "kept_from": [staffed.deputy.pk]})
    url = reverse("talk-in-person", args=[factories.assigned(staffed.teacher, None).pk])
    client.post(url, {"name": "Zed", "class_name": "4B"})
    listed, typed = TalkRequest.objects.all()
    assert (listed.child, listed.state) == ("Ada Tester", "seen")
    assert staffed.readers(listed) == {"teacher", "lead"}
    assert (typed.child, typed.class_name) == ("Zed", "4B")


def test_a_request_is_taken_during_a_paper_game_and_kept_from_a_co_teacher(staffed):
    client, school_class = signed_in(staffed.teacher), staffed.session.school_class
    school_class.teachers.add(staffed.colleague)
    url = reverse("talk-on-paper", args=[school_class.pk])
    assert url in client.get(reverse("paper-new", args=[school_class.pk])).text
    client.post(url, {"pupil": school_class.pupils()[0].pk, "kept_from": [staffed.colleague.pk]})
    asked = TalkRequest.objects.get()
    assert (asked.class_name, limits.reason_to_go_up(asked)) == ("Otters", None)
    staffed.teacher.memberships.all().delete()
    assert staffed.readers(asked) == {"lead", "deputy"}


def test_what_was_passed_on_waits_for_a_lead_and_asking_again_is_a_new_request(staffed):
    first = ask(staffed.ada)
    take_steps(first, staffed.teacher, "seen", "passed-on")
    second = ask(staffed.ada)
    assert (second != first, staffed.alerted(second)) == (True, {"teacher"})
    asking.take_back(first)
    assert staffed.alerted(first) == {"lead", "deputy"}
    take_steps(first, staffed.lead, "closed")
    assert staffed.alerted(first) == set()


def test_admins_are_asked_for_a_lead_at_each_sign_in_until_there_is_one(school, teacher):
    admin = factories.member(school, "admin")

    def is_asked(client):
        return "needs a safeguarding lead" in client.get(reverse("account")).text

    client = signed_in(admin)
    assert is_asked(client)
    assert not is_asked(signed_in(teacher))
    client.post(reverse("safeguarding-later", args=[school.pk]))
    assert not is_asked(client)
    client = signed_in(admin)
    assert is_asked(client)
    roles = ["teacher", "safeguarding_lead"]
    client.post(reverse("member", args=[school.pk, member(teacher).pk]), {"roles": roles})
    assert not is_asked(client)
    assert "Safeguarding lead" in client.get(reverse("audit-log", args=[school.pk])).text


def test_a_page_is_sent_its_rows_only_when_they_change(staffed):
    url, client = reverse("talk-requests-waiting", args=[staffed.school.pk]), staffed.lesson.client
    dashboard = {"session": staffed.session.pk}
    assert client.get(url).status_code == 204
    asked = ask(staffed.ada)
    assert "Ada Tester would like to talk" in strip_tags(client.get(url, dashboard).text)
    assert client.get(url, {"have": f"{asked}:new"}).status_code == 204
    assert signed_in(staffed.colleague).get(url).status_code == 204
    client.post(f"{asked.get_absolute_url()}seen/")
    assert client.get(url, dashboard).status_code == 204
    assert "Ada Tester" in client.get(url).text
