"""Every screen of every game fits a small phone, at its fullest and wordiest."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from django.conf import settings
from django.utils.html import strip_tags
from playwright.sync_api import expect

from classrooms.sessions.joining import actions as joining
from classrooms.sessions.roll.actions import roll
from classrooms.sessions.running.actions import lifecycle
from content import texts
from content.models import Revision
from games.kits import KITS
from games.models import Device, Player
from games.screens.devices import device_screen
from tests import factories
from tests.browser.accessibility.tables import Table
from tests.browser.screens import SHOW, draw, fullest, interruptions, moments
from tests.browser.steps import look

SMALL = {"width": 360, "height": 640}
SMALLEST = {"width": 320, "height": 568}
FIT = Path(__file__).with_name("fit.js").read_text()
NAMES = [
    *("Maximiliane", "Oluwadamilare", "Anne-Charlotte", "Konstantinos"),
    *("Christopher", "Guadalupe", "Muhammad Ali", "Alessandra"),
]
THEMES = ("family", "friends", "school", "society")
CONFIRMED = {"adult_present": True, "override_age": True}
GAMES = {
    "feelinks": ("feelinks", {"rounds": 1, "approve": True}),
    "fitted": ("feelinks", {"rounds": 1, "fitted": True}),
    "felix": ("felix", {"tellings": 1, "approve": True}),
    "feelings": ("feelings", {}),
}


@pytest.fixture
def _longest_words(monkeypatch, deck):
    """Every situation and question is the deck's longest, and so is every emotion's name."""
    wording, emotions = texts.wording, texts.emotions

    @cache
    def longest_wording(language):
        every = [wording(pk, language) for pk in Revision.objects.values_list("pk", flat=True)]
        text, question = (
            max((getattr(each, field) for each in every), key=len) for field in ("text", "question")
        )
        return texts.Wording(text, question, language)

    @cache
    def longest_emotions(language):
        faces = dict(emotions(language))
        other = faces.pop("other")
        name = max((face.name for face in faces.values()), key=len)
        return {slug: replace(face, name=name) for slug, face in faces.items()} | {"other": other}

    monkeypatch.setattr(texts, "wording", lambda pk, language, *_: longest_wording(language))
    monkeypatch.setattr(texts, "emotions", longest_emotions)


class VariedTable(Table):
    def next_move(self, seat):
        """Votes differ as much as they can, which makes the longest end to a round."""
        if self.state.phase == "vote":
            moves = self.rules.moves(self.state, seat)
            return moves[seat % len(moves)]
        return super().next_move(seat)


def hardest(context, seats, changes):
    """A screen in its two wordiest languages, and right to left. Measuring all would be slow."""
    every = {code: draw(context, seats, code, **changes) for code, _name in settings.LANGUAGES}
    by_length = sorted(every, key=lambda code: len(strip_tags("".join(every[code].values()))))
    return {code: every[code] for code in (*by_length[-2:], "ar")}


def misfits(page, screens, *, large_text):
    """On the smallest phone with large text, a pupil may have to scroll."""
    page.set_viewport_size(SMALLEST if large_text else SMALL)
    page.evaluate("on => document.documentElement.classList.toggle('large-text', on)", large_text)
    measure = f"""async (parts) => {{
      const fit = {FIT}
      const mustShow = {str(not large_text).lower()};
      await ({SHOW})(parts);
      const faults = fit(mustShow), name = document.querySelector(".guess label");
      name?.click();
      return name ? [...faults, ...fit(mustShow)] : faults;
    }}"""
    for name, parts in screens.items():
        label = f"{name}-{'large' if large_text else 'small'}"
        if faults := page.evaluate(measure, parts):
            yield f"{label}: {'; '.join(faults)}"
        look(page, label, full_page=False)


def assert_fit(page, screens):
    faults = [each for large in (False, True) for each in misfits(page, screens, large_text=large)]
    assert not faults, "\n".join(faults)


@pytest.mark.usefixtures("_longest_words")
@pytest.mark.parametrize("variant", GAMES)
def test_every_screen_fits(monkeypatch, teacher, seated, variant):
    game, options = GAMES[variant]
    size = KITS[game].rules.max_seats
    if game == "feelinks":
        options = options | CONFIRMED | {"themes": list(map(factories.theme, THEMES))}
    table = VariedTable(monkeypatch, teacher, game, NAMES[:size], table_size=size, **options)
    found = fullest(moments(table))
    phases = {name.rpartition("-")[0] for name in found}
    assert variant == "fitted" or phases >= set(KITS[game].phases) - {"alone", "empty"}
    screens = {
        f"{variant}-{name}-{language}": parts
        for name, (context, seats, changes) in [*found.items(), *interruptions(found)]
        for language, parts in hardest(context, seats, changes).items()
    }
    assert_fit(seated(table.token(0)), screens)


def test_the_screens_of_a_device_that_is_at_no_table_fit(teacher, seated):
    session = factories.assigned(teacher, factories.school_class(teacher, names=NAMES))
    lifecycle.open_lobby(session)
    first, *others = roll(session)
    token = joining.claim(session, first.pk, None)
    device = Device.objects.get()
    for each in others:
        joining.claim(session, each.pk, device)
    Device.objects.update(briefed=True)
    screens = {}
    for name in ("lobby", "removed"):
        for language, _name in settings.LANGUAGES:
            Player.objects.update(language=language, is_removed=name == "removed")
            screens[f"{name}-{language}"] = device_screen(device.pk, language).parts
    assert_fit(seated(token), screens)


def test_a_phone_brings_back_the_names_that_a_pick_put_away(monkeypatch, teacher, seated):
    table = Table(monkeypatch, teacher, "feelinks", NAMES[:4])
    table.until("guess")
    page = seated(table.token(table.due[0]), SMALL)
    for name in page.locator(".guess label").all()[:2]:
        name.click()
        expect(page.locator(".guess .emotions")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Go back").click()
        expect(page.locator(".guess .emotions")).to_be_hidden()
        expect(page.locator("[name=pick]:focus")).not_to_be_checked()


def test_an_error_leaves_the_clue_box_clear(monkeypatch, teacher, seated):
    table = Table(monkeypatch, teacher, "felix")
    page = seated(table.token(table.due[0]), SMALLEST)
    page.evaluate("document.documentElement.classList.add('large-text')")
    page.locator(".pictures label").last.click()
    page.get_by_label("Your clue").fill("a" * 21)
    page.get_by_role("button", name="Give my clue").click()
    expect(page.locator("#notice")).to_contain_text("too long")
    look(page, "clue-error", full_page=False)
    notice, box, bar = (
        page.locator(each).bounding_box() for each in ("#notice", ".clue-box", "#aside")
    )
    assert notice["y"] + notice["height"] <= box["y"] <= bar["y"] - box["height"]
