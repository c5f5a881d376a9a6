from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms.lessons.running.actions.steps import assign_lesson
from classrooms.models import Class, Session, SessionSums
from classrooms.privacy.actions.retention import close_forgotten_sessions
from classrooms.sessions.running.actions import dealing
from content.models import Card, Status
from content.programme import catalogue
from content.programme.situations import Situations
from games.models import Room
from tests import factories
from tests.classrooms.lessons.teaching import Teaching, first_lesson
from tests.lesson import Lesson


def shows(screen, text):
    return all(" ".join(line.split()) in screen.text() for line in text.splitlines())


@pytest.mark.parametrize(
    ("is_short", "expected"),
    [
        (False, ["open", "warm-up", "play", "play", "talk", "practise", "close"]),
        (True, ["open", "play", "play", "talk", "close"]),
    ],
)
def test_next_alone_teaches_a_lesson(teacher, is_short, expected):
    lesson, seen = Teaching(teacher, (1, 1), is_short=is_short), []
    while lesson.session.is_open:
        step = lesson.entry.words.step(lesson.session.step)
        seen.append(step.kind)
        wall, pupil = lesson.projector, lesson.pupils["Ada"].screen
        assert shows(wall, step.show)
        assert not shows(wall, step.notes)
        phone = lesson.dashboard
        assert shows(phone, step.notes)
        assert lesson.entry.words.title in phone.text()
        assert "minutes left" in phone.text()
        assert "minutes left" not in wall.text()
        has_code = lesson.session.code in wall.text().replace(" ", "")
        assert has_code == (step.kind in ("open", "warm-up", "play"))
        assert "talk to an adult" in pupil.text("aside")
        assert bool(pupil.buttons()) == (step.kind == "play")
        assert ("resting" in pupil.text()) == (step.kind not in ("play", "close"))
        lesson.press()
    assert seen == expected
    assert SessionSums.objects.get().pupils == 2


def test_a_double_press_is_one_step_and_a_co_teacher_finds_it(school, teacher):
    lesson = Teaching(teacher, (1, 1))
    command = lesson.offered("next")
    lesson.do(command)
    since = lesson.session.step_started_at
    lesson.do(command)
    assert (lesson.session.step, lesson.session.step_started_at) == ("warm-up", since)
    colleague = factories.member(school, "teacher")
    lesson.session.school_class.teachers.add(colleague)
    theirs = Lesson(colleague, Session.objects.get())
    assert shows(theirs.dashboard, lesson.entry.words.step("warm-up").notes)


def test_play_says_what_is_missing_and_can_be_skipped(teacher):
    lesson = Teaching(teacher, (1,), size=6, is_short=True)
    assert "At least two pupils must join" in lesson.press()
    assert lesson.session.step == "open"
    assert Room.objects.get().is_resting
    assert "does not have that step" in lesson.do("step 1")
    lesson.press("skip")
    assert "no spread to show" in lesson.dashboard.text()
    assert lesson.offered("back") == "step 0"
    lesson.reach("close")
    lesson.press()
    assert lesson.session.status == "ended"
    assert lesson.session.has_started
    assert SessionSums.objects.get().absent == 0  # nobody took a register


def test_leaving_play_calls_the_last_round_and_back_loses_nothing(teacher):
    lesson = Teaching(teacher, (1, 1))
    lesson.reach("play")
    lesson.pupils["Ada"].tap("vote")
    lesson.press()
    assert (lesson.session.step, lesson.context().state.rounds) == ("play", 1)
    assert not lesson.context().paused
    lesson.press()
    assert lesson.context().paused
    lesson.press("back")
    assert lesson.due() == ["Ben"]
    lesson.play_round()
    assert lesson.context().state.over


def test_talk_has_the_class_guess_the_spread_and_then_see_it(teacher):
    lesson = Teaching(teacher)
    lesson.reach("play")
    lesson.play_round()
    wall = lesson.projector.text("room")
    assert "How far we have come" in wall
    assert "Table" not in wall
    assert "Ada" not in wall
    lesson.reach("talk")
    situation = Situations(lesson.session.school.library).dealt(lesson.entry.revision)[0].revision
    assert situation.text in lesson.projector.text()
    assert "votes" not in lesson.projector.text()
    lesson.press()
    assert lesson.session.step == "talk"
    assert "3 votes" in lesson.projector.text()
    assert "2 votes" in lesson.projector.text()
    lesson.press("back")
    assert lesson.session.step == "talk"
    assert "votes" not in lesson.projector.text()
    dealing.flag(lesson.session, teacher, situation.pk)
    assert situation.text not in lesson.projector.text()


def test_four_votes_make_no_spread(teacher):
    lesson = Teaching(teacher, (1,) * 4)
    lesson.reach("play")
    lesson.play_round()
    lesson.do("step 3 1")
    assert "Questions to talk about" in lesson.projector.text()
    assert "votes" not in lesson.projector.text()


def test_a_suspended_lesson_resumes_at_its_step(teacher):
    lesson = Teaching(teacher, (1, 1))
    lesson.reach("talk")
    lesson.do("suspend")
    assert lesson.offered("next") is None
    lesson.do("open")
    assert lesson.pupils["Ada"].join(lesson.session, "Ada") == ""
    assert lesson.session.step == "talk"
    assert "resting" in lesson.pupils["Ada"].screen.text()


def test_a_subject_that_the_class_leaves_out_is_not_pinned(school, teacher):
    cards = Situations(school.library)
    entry, tagged = next(
        (entry, each)
        for entry in catalogue.lessons(school.library, "10-11")
        for each in cards.dealt(entry.revision)
        if each.revision.tags
    )
    otters = factories.school_class(teacher)
    otters.excluded_tags = tagged.revision.tags
    otters.save()
    options = assign_lesson(school, teacher, otters, entry.revision).options
    assert options["fitted"]
    assert len(options["pinned"]) == 4
    assert list(tagged.place) not in options["pinned"]


def test_a_card_retired_during_the_opening_gives_way_to_another(teacher):
    lesson = Teaching(teacher, (1, 1), is_short=True)
    number = lesson.session.options["pinned"][0][0]
    Card.objects.filter(number=number).update(status=Status.RETIRED)
    assert lesson.press() == ""
    assert lesson.context().state.current.card not in (None, number)


def test_starting_from_the_lessons_page(school, teacher):
    otters, entry, client = factories.school_class(teacher), first_lesson(school), Client()
    client.force_login(teacher)
    url = reverse("lesson-start", args=[school.pk, entry.lesson.pk])
    page = client.get(reverse("lesson", args=[school.library.pk, entry.lesson.pk]))
    assert url in page.text
    assert entry.words.title in unescape(client.get(url).text)
    for _ in range(2):  # the second time, she goes on with it
        answer = client.post(url, {"school_class": otters.pk, "length": "short"})
    session = Session.objects.get()
    assert answer.url == session.get_absolute_url()
    assert (session.status, session.step, session.options["rounds"]) == ("lobby", "open", 3)
    assert client.get(reverse("session-edit", args=[session.pk])).url == answer.url

    theirs = factories.school_class(factories.member(school, "teacher"), name="Voles")
    assert client.post(url, {"school_class": theirs.pk}).status_code == 200
    Class.objects.filter(pk=otters.pk).update(is_archived=True)
    assert client.post(url, {"school_class": otters.pk}).status_code == 200
    client.post(url, {"school_class": ""})
    assert [each.school_class for each in Session.objects.all()] == [otters, None]


@pytest.mark.parametrize(("step", "status"), [("play", "suspended"), ("close", "ended")])
def test_a_lesson_left_open_was_taught_if_it_got_past_its_game(teacher, step, status):
    lesson = Teaching(teacher, (1, 1))
    lesson.reach(step)
    Session.objects.update(opened_at=timezone.now() - timedelta(hours=13))
    close_forgotten_sessions()
    assert Session.objects.get().status == status


def test_the_spread_holds_the_votes_shown_in_a_round_that_was_stopped(teacher):
    lesson = Lesson(teacher, factories.playing(teacher, 5))
    lesson.until("talk")
    [votes] = lesson.session.kit.shown_votes([lesson.context().state], ()).values()
    assert votes.total() == 5
