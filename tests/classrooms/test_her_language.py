"""No screen of hers has a word of another language.

She reads a curator's language in which every phrase is one Ethiopic letter, so any Latin letter
is a fault: a screen that lost her language, or a string outside the pupils' catalogue.
"""

import re
from itertools import chain

import pytest
from django.db import DatabaseError
from django.urls import reverse
from lxml import html

from classrooms.models import Support
from content.lib.own_language import PLACEHOLDER
from content.models import Picture
from content.phrases import actions, originals
from games.kits import KITS
from games.tables.actions import tables
from tests import factories
from tests.browser.accessibility.tables import Table
from tests.browser.screens import draw, fullest, interruptions, moments
from tests.classrooms.lessons.teaching import Teaching
from tests.lesson import HTMX, Lesson, Pupil
from tests.sockets import Listener

HERS = "ሀ"
READ = "//text()[not(ancestor::*[{}])] | //@title | //@aria-label | //@placeholder | //@alt"
# Names and codes; what she has not chosen; and cards and clues, which are translated elsewhere.
EXEMPT = '@translate="no" or self::template or @dir="auto" and @lang or contains(@class, "clue")'


@pytest.fixture(autouse=True)
def _amharic(school, deck):
    school.library.languages.create(code="am", name="አማርኛ")
    english = chain(
        *originals.by_part().values(), Picture.objects.values_list("description", flat=True)
    )
    phrases = {
        each: " ".join([HERS, *(found[0] for found in PLACEHOLDER.finditer(each))])
        for each in english
    }
    actions.save(school.library, "am", phrases)


def foreign(markup):
    root = html.fromstring(f"<div>{markup}</div>" if "<html" not in markup else markup)
    for template in root.xpath("//template"):
        template.drop_tree()
    text = " ".join(root.xpath(READ.format(EXEMPT)))
    assert HERS in text
    return set(re.findall(r"[A-Za-z]{2,}", text)) - {"Feelroom", *factories.NAMES}


def reads_amharic(session, name="Ada"):
    session.room.players.filter(name=name).update(language="am")


@pytest.mark.parametrize("game", KITS)
def test_every_screen_of_a_game(monkeypatch, teacher, game):
    options = {"feelinks": {"rounds": 1}, "felix": {"tellings": 1}}.get(game, {})
    found = fullest(moments(Table(monkeypatch, teacher, game, factories.NAMES[:3], **options)))
    faults = {
        name: words
        for name, (context, seats, changes) in [*found.items(), *interruptions(found)]
        if (words := foreign("".join(draw(context, seats, "am", **changes).values())))
    }
    assert faults == {}


def test_the_lobby_the_page_the_help_screen_and_adding_someone(teacher):
    session, ada = factories.lobby(teacher, 3), Pupil(headers={"Accept-Language": "es"})
    ada.join(session, "Ada")
    ada.aside(f"language {session.room.players.get(name='Ada').pk} am")
    assert foreign(ada.screen.html) == set()
    assert foreign(ada.client.get("/play/").text) == set()
    assert foreign(ada.client.get("/join/share/", follow=True).text) == set()
    address = re.search(r'hx-get="([^"]+)"', ada.screen.parts["aside"])[1]
    assert foreign(ada.client.get(address).text) - set(str(teacher).split()) == set()


@pytest.mark.parametrize("command", ["release", "end"])
def test_a_device_that_she_has_left(site, teacher, command):
    lesson = Lesson(teacher, factories.playing(teacher, 3))
    reads_amharic(lesson.session)
    ada = lesson.pupils["Ada"]
    form, socket = ada.screen.form(aside="ready"), Listener(site, "/ws/play/", ada.client.cookies)
    lesson.do(command, *[lesson.id_of("Ada")] * (command == "release"))
    socket.until(lambda: "data-signed-out" in socket.parts["turn"])
    socket.socket.close()
    assert foreign(socket.html) == foreign(ada.screen.html) == set()
    assert foreign(ada.post(form | {"aside": "", "tap": "go-on"})) == set()
    assert HERS not in lesson.pupils["Ben"].screen.text()


def test_a_name_taken_by_mistake_leaves_no_language_behind(teacher):
    session, device = factories.lobby(teacher, 3), Pupil()
    device.join(session, "Ada")
    reads_amharic(session)
    device.aside("not-me")
    assert HERS not in device.screen.text()


def test_a_shared_tablet_briefs_each_and_refuses_in_the_language_on_show(teacher, monkeypatch):
    lesson = Teaching(teacher, devices=(3,))
    reads_amharic(lesson.session, "Ben")
    tablet = lesson.pupils["Ben"]
    lesson.reach("play")
    lesson.session.room.devices.update(briefed=False)
    briefing = tablet.screen.text("stage")
    assert "Got it!" in briefing
    assert HERS in briefing
    tablet.send(aside="ready")

    while HERS not in tablet.screen.text("aside"):
        assert tablet.tap() == ""
    assert tablet.send(tap="nonsense") == HERS
    form = tablet.screen.form(tap="go-on")

    def fail(*args, **kwargs):
        raise DatabaseError

    monkeypatch.setattr(tables, "play", fail)
    assert foreign(tablet.client.post("/play/tap/", form, headers=HTMX).text) == set()


@pytest.mark.parametrize("has_played", [False, True])
def test_a_shared_tablet_asks_the_closing_question_in_each_childs_language(teacher, has_played):
    lesson = Teaching(teacher, devices=(3,))
    reads_amharic(lesson.session, "Ben")
    tablet = lesson.pupils["Ben"]
    assert "Look up" in tablet.screen.text("say")
    assert HERS in tablet.screen.text("say")
    if has_played:
        lesson.reach("play")
    lesson.do("step 5")
    assert HERS not in tablet.screen.text()
    tablet.aside("answer")
    assert foreign(tablet.screen.html) == set()


def test_her_join_card(client, teacher):
    otters = factories.school_class(teacher, 2)
    Support.objects.create(pupil=otters.pupils().first(), language="am")
    client.force_login(teacher)
    page = client.post(reverse("class-cards", args=[otters.pk]), {"use": ""}, follow=True)
    hers, his = (each.text_content() for each in html.fromstring(page.text).xpath("//li/div[h2]"))
    assert HERS in hers
    assert "Keep your card" not in hers
    assert "Keep your card" in his
