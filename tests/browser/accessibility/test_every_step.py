"""Every step of a lesson, on the teacher's phone and on the projector, which both stay open."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from classrooms.sessions.whole_class.games import game_of
from content.models import StepKind
from tests.browser.accessibility.audit import NARROW
from tests.classrooms.lessons.teaching import Teaching

IN_EVERY_THEME = {"open-0", "count", "spread", "talk-1", "close-0"}
COUNTS = {"count": "0=3 1=2", "score": "0=3"}  # what the teacher types in these phases


@pytest.fixture
def screens(signed_in, teacher, audit):
    """Gives a function that audits both screens, once they have followed the lesson."""

    def open_both(teaching):
        routes = {"phone": teaching.session.get_absolute_url()}
        routes["projector"] = reverse("projector", args=[teaching.session.pk])
        pages = {kind: signed_in(teacher, url, NARROW) for kind, url in routes.items()}

        def check(name):
            for kind, page in pages.items():
                expect(page.locator("#step-next")).to_have_attribute(
                    "value", teaching.offered("next")
                )
                themes = name in IN_EVERY_THEME
                audit.check(page, f"{teaching.session.mode}-{name}-{kind}", themes=themes)

        return check

    return open_both


def test_a_lesson_for_the_whole_class_with_arabic_under_english(teacher, screens, audit):
    teaching = Teaching(teacher, (), size=5, mode="whole-class")
    teaching.do("second-language", text="ar")
    assert teaching.session.second_language == "ar"
    check, seen = screens(teaching), []
    while (session := teaching.session).is_open:
        phase = game_of(session).state.phase if session.step == StepKind.PLAY else ""
        name = phase or f"{session.step}-{seen.count(f'{session.step}-0')}"
        if name == "spread":
            teaching.do("finish")  # one round shows them all
        check(name)
        seen.append(name)
        assert teaching.do(teaching.offered("next"), text=COUNTS.get(phase, "")) == ""
    audit.assert_clean()
    steps = {f"{kind}-0" for kind in StepKind if kind != StepKind.PLAY}
    assert set(seen) >= {*steps, "talk-1", "choose", "guess", "count", "score", "spread", "over"}


def test_the_steps_that_differ_at_tables(teacher, screens, audit):
    teaching = Teaching(teacher)
    check = screens(teaching)
    for step in (StepKind.OPEN, StepKind.PLAY, StepKind.CLOSE):
        teaching.reach(step)
        check(step)
    audit.assert_clean()
