"""A class with the projector alone, through the commands that its two screens send."""

from random import Random

import pytest
from django.urls import reverse
from django.utils.html import escape

from classrooms.lessons.running.actions import steps
from classrooms.models import Attendance, Participant, Session
from classrooms.modes import WHOLE_CLASS
from classrooms.reports.actions.participants import children_by_class
from classrooms.reports.periods import month_period
from classrooms.sessions.running.runners import game_runner
from classrooms.sessions.whole_class.games import game_of
from content import texts
from content.models import Revision, StepKind
from content.programme import catalogue
from games.models import Device
from tests import factories
from tests.classrooms.reports.playing import play_until


class Teacher:
    def __init__(self, client, session):
        self.client, self.session = client, session
        client.force_login(session.teacher)

    def do(self, command, text=""):
        """Answers with what she is told."""
        url = reverse("session-command", args=[self.session.pk])
        said = self.client.post(url, {"do": command, "text": text}, headers={"HX-Request": "true"})
        self.session = Session.objects.get(pk=self.session.pk)
        return said.text.partition(">")[2].removesuffix("</div>")

    def next(self, text=""):
        return self.do(game_runner(self.session).onward().command, text)

    def round(self, hands="", right=""):
        """As far as the spread."""
        assert [self.next(text) for text in ("", "", hands, right)] == [""] * 4

    def sees(self, route="projector"):
        return self.client.get(reverse(route, args=[self.session.pk])).text

    @property
    def state(self):
        return game_of(self.session).state


@pytest.fixture
def plain(client, teacher):
    def open_game(school_class=None, **options):
        session = factories.assigned(teacher, school_class, **{"rounds": 2, **options})
        session.mode = WHOLE_CLASS.slug
        session.save()
        she = Teacher(client, session)
        assert she.do("open") == ""
        return she

    return open_game


def lesson(teacher, school_class, mode):
    school = school_class.school
    revision = catalogue.lessons(school.library, "10-11")[0].revision
    return steps.start_lesson(school, teacher, school_class, revision, mode=mode, table_size=3)


def reached(school):
    period = month_period(school.today())
    return {pk: len(keys) for pk, keys in children_by_class(school, period).items()}


def test_with_no_class_list_it_counts_for_stars_and_spreads_but_not_insight(plain):
    she = plain()
    assert she.session.code is None
    she.round("0=12 1=9 4=8", "0=20")
    assert "How we felt" in she.sees()
    felt = she.state.current.choices
    she.next()
    she.round("2=27", "0=23")
    she.next()
    assert "Together you got 43 out of 56." in she.sees()
    she.do("end")
    held, rounds = she.session.sums, she.session.round_sums.order_by("pk")
    result = she.session.table_sums.get().result
    assert list(map(sum, zip(*result.pop("rounds"), strict=True))) == [43, 56]
    assert result == {"score": 43, "guesses": 56, "stars": 4}
    assert rounds[0].spread == {felt[0]: 12, felt[1]: 9, felt[4]: 8}
    assert (held.pupils, held.guesses, held.insight, held.is_reviewable) == (29, 0, None, False)
    assert held.themes.get().rounds == 2
    assert "43 of 56" in she.sees("session-report")


def test_it_is_a_choice_on_the_assign_page(client, school, teacher):
    client.force_login(teacher)
    url = reverse("assign", args=[school.pk]) + "?quick"
    assert 'value="whole-class"' in client.get(url).text
    assert 'value="whole-class"' not in client.get(url + "&game=felix").text
    game = {"themes": [factories.theme("school")], "rounds": 3, "fitted": "on"}
    who = {"mode": "whole-class", "age": 10, "table_size": 5, "seating": "random"}
    answer = client.post(url, {**game, **who, "now": ""})
    assert answer.url == Session.objects.get().get_absolute_url()
    wall = Teacher(client, Session.objects.get()).sees()
    for words in ("Round 1 of 3", "Something else", 'data-key="next"'):
        assert words in wall


def test_fewer_than_five_hands_draw_no_spread(plain):
    she = plain()
    she.round("0=3 1=1")
    assert "class-spread" not in she.sees()
    assert "the feelings stay private" in she.sees("session")


def test_both_counts_can_be_skipped_and_later_put_in(plain):
    she = plain(rounds=1)
    she.round()
    she.next()
    assert "Thank you for playing!" in she.sees()
    for _screen in range(3):
        she.do(game_runner(she.session).backward().command)
    she.next("0=6 1=60")
    she.do(game_runner(she.session).backward().command)
    she.next("1=")
    she.next("0=2")
    assert game_of(she.session).result().items() >= {"score": 2, "guesses": 6, "stars": 2}.items()


def test_a_second_press_or_a_screen_that_is_behind_changes_nothing(plain):
    she = plain()
    she.next()
    she.next()
    step = she.state.step
    for command, text in (("on", "0=9"), ("on", "0=1"), ("count", "0=2"), ("back", "")):
        assert she.do(f"{command} {step}", text) == ""
    she.do("open")
    assert (she.state.phase, she.state.current.hands[0]) == ("score", 9)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0=-1", "whole number"),
        ("0=2.5", "whole number"),
        ("0=120", "too many hands"),
        ("8=1", "did not arrive properly"),
    ],
)
def test_a_wrong_count_is_refused_and_the_screen_stays(plain, text, reason):
    she = plain()
    she.next()
    she.next()
    assert reason in she.next(text)
    assert she.state.phase == "count"


def test_a_situation_that_is_ruled_out_in_mid_game_is_not_dealt(plain):
    she = plain(themes=[], pinned=[[41, 1], [42, 1], [43, 1], [44, 2]], rounds=4)
    second = Revision.objects.filter(situation__card__number=42, situation__position=1).get()
    she.do(f"flag {second.pk}")
    for _press in range(2):
        she.do("withdraw 41")
    assert she.state.current.situation.card == 43
    assert "Round 1 of 2" in she.sees()


def test_a_card_that_she_must_approve_is_on_her_phone_alone(plain):
    she = plain(approve=True)
    text = escape(texts.wording(she.state.current.situation.revision, "en").text[:15])
    assert text in she.sees("session")
    assert text not in she.sees()
    she.next()
    assert text in she.sees()


def test_when_time_is_up_this_round_is_the_last(plain):
    she = plain(rounds=8)
    she.do("time 1")
    she.round()
    she.next()
    assert she.state.phase == "over"


def test_without_a_register_nobody_is_named_present_or_absent(plain, teacher, school):
    otters = factories.school_class(teacher, 10)
    she = plain(otters)
    she.round("0=8")
    she.do("end")
    assert (she.session.sums.pupils, she.session.sums.absent) == (8, 0)
    assert not Participant.objects.exists()
    assert reached(school) == {otters.pk: 8}

    away, *present = she.session.attendances.values_list("pk", flat=True)
    assert "saved" in she.do("register", " ".join(map(str, present)))
    assert (she.session.sums.pupils, she.session.sums.absent) == (9, 1)
    assert Attendance.objects.get(pk=away).status == "absent"
    assert reached(school) == {otters.pk: 9}


def test_a_join_card_opens_nothing(plain, teacher, client):
    otters = factories.school_class(teacher)
    otters.uses_join_cards = True
    otters.save()
    otters.pupils().filter(pk=otters.pupils()[0].pk).update(card_code="BCDFGHJK")
    plain(otters)
    assert "opens no game" in client.get(reverse("join-card", args=["BCDFGHJK"])).text


def test_when_the_wifi_fails_the_lesson_goes_on_with_what_the_tables_played(client, teacher):
    session = lesson(teacher, factories.school_class(teacher, 6), "tables")
    factories.join_all(session)
    steps.go_to(session, StepKind.PLAY)
    for table in session.room.tables.all():
        play_until(table, lambda state: state.round == 2, Random(1))
    she = Teacher(client, session)
    assert 'value="whole-class"' in she.sees("session")
    for _press in range(2):
        she.do("whole-class")
    assert (she.session.step, she.session.code, she.state.rounds) == ("play", None, 3)
    assert not Device.objects.exists()
    assert she.state.current.situation.card == session.options["pinned"][1][0]
    she.round("0=3 1=3", "0=4")
    assert [votes.total() for votes in game_runner(she.session).votes().values()] == [6, 6]
    she.do("end")
    guesses = {each.number: each.result["guesses"] for each in she.session.table_sums.all()}
    assert guesses == {0: 6, 1: 3, 2: 3}
    assert (she.session.sums.guesses, she.session.sums.pupils) == (6, 6)
    assert "no register to take" in she.do("register")
    assert "Table 0" not in she.sees("session-report")


@pytest.mark.parametrize("step", [StepKind.OPEN, StepKind.TALK, StepKind.CLOSE])
def test_it_can_change_at_any_step_and_stays_there(client, teacher, step):
    session = lesson(teacher, factories.school_class(teacher), "tables")
    factories.join_all(session)
    steps.go_to(session, step)
    she = Teacher(client, session)
    assert 'value="whole-class"' in she.sees("session")
    she.do("whole-class")
    assert (she.session.mode, she.session.step) == (WHOLE_CLASS.slug, step)
    assert "type the code" not in she.sees()
    assert reverse("talk-in-person", args=[session.pk]) in she.sees("session")
    she.do("end")
    assert she.session.sums.pupils == 5


def test_another_game_cannot_change_to_it(client, teacher):
    she = Teacher(client, factories.playing(teacher, game="felix"))
    assert "cannot be played without devices" in she.do("whole-class")
    assert she.session.mode == "tables"


def test_a_colleague_who_does_not_teach_the_class_cannot_count(plain, teacher, school, client):
    she = plain(factories.school_class(teacher))
    client.force_login(factories.member(school, "teacher"))
    url = reverse("session-command", args=[she.session.pk])
    assert client.post(url, {"do": f"on {she.state.step}"}).status_code == 404
    assert she.state.phase == "choose"
