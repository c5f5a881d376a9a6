"""Names and codes keep their own direction, and a browser's translation leaves them alone."""

import re

import pytest
from django.urls import reverse
from lxml import html

from classrooms.sessions.running.actions import lifecycle
from games.kits import KITS
from tests import factories
from tests.browser.accessibility.tables import CLUE, Table
from tests.browser.screens import draw, fullest, interruptions, moments
from tests.classrooms.safeguarding.helpers import HelpScreen
from tests.lesson import Lesson, Pupil

NAMES = ["Rose", "Joy-Anne", "نور"]
ISOLATED = "ancestor-or-self::*[self::bdi or @dir]"
UNTRANSLATED = "ancestor-or-self::*[@translate='no']"


def unmarked(page, words, marks=(ISOLATED, UNTRANSLATED)):
    """The elements whose own text has one of these words, and lacks a mark. Some must have one."""
    pattern = re.compile("|".join(rf"\b{re.escape(word)}\b" for word in words))
    holders = [
        text.getparent().getparent() if text.is_tail else text.getparent()
        for text in html.fromstring(f"<div>{page}</div>").xpath("//text()[not(parent::title)]")
        if pattern.search(text)
    ]
    assert holders
    return {each.text_content() for each in holders if not all(map(each.xpath, marks))}


def test_a_bare_name_is_noticed():
    page = '<p>Hi <bdi>Rose</bdi></p><p><bdi translate="no">Rose</bdi>, Rose!</p>'
    assert unmarked(page, NAMES) == {"Rose", "Rose, Rose!"}


@pytest.mark.parametrize("game", KITS)
def test_in_every_phase(monkeypatch, teacher, game):
    options = {"feelinks": {"rounds": 1}, "felix": {"tellings": 1}}.get(game, {})
    found = fullest(moments(Table(monkeypatch, teacher, game, NAMES, **options)))
    page = "".join(
        "".join(draw(context, seats, **changes).values())
        for _name, (context, seats, changes) in [*found.items(), *interruptions(found)]
    )
    assert unmarked(page, NAMES) == set()
    if game == "felix":
        assert unmarked(page, [CLUE], [ISOLATED]) == set()


def test_from_the_door_to_the_dashboard(teacher):
    session = factories.assigned(teacher, factories.school_class(teacher, names=NAMES))
    lifecycle.open_lobby(session)
    session.refresh_from_db()
    lesson, rose = Lesson(teacher, session), Pupil()
    words = [*NAMES, str(teacher), f"{session.code[:3]} {session.code[3:]}"]

    def staff_pages():
        for route in ("session-screen", "projector-screen"):
            yield lesson.client.get(reverse(route, args=[session.pk])).text

    rose.join(session, "Rose")
    Pupil().join(session, NAMES[1])
    pages = [rose.client.get(reverse(route), follow=True).text for route in ("join", "join-share")]
    pages += [rose.client.get(reverse("play-screen")).text, *staff_pages()]
    pages.append(Pupil().join(session, "Rose"))
    assert "already playing" in pages[-1]
    lesson.do("start")
    pages += staff_pages()
    help_screen = HelpScreen(rose)
    for label in ("Teaches your class", "Send"):
        pages.append(html.tostring(help_screen.press(label).page, encoding="unicode"))
    pages.append(lesson.client.get(reverse("talk-requests-waiting", args=[session.school_id])).text)
    assert unmarked("".join(pages), words) == set()
