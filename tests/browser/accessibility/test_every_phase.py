"""Every phase of every game, as the pupil who is asked, a pupil who waits, and the teacher."""

from itertools import repeat

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from classrooms.sessions.joining import actions as joining
from classrooms.sessions.roll.actions import roll
from games.kits import KITS
from games.models import Device
from tests import factories
from tests.browser.accessibility.audit import NAMES, NARROW
from tests.browser.accessibility.tables import Table
from tests.browser.screens import SHOW, draw, fullest, interruptions, moments
from tests.browser.steps import press
from tests.classrooms.safeguarding.helpers import ask
from tests.lesson import Lesson, Pupil

SHORT_GAMES = {
    "feelinks": {"rounds": 1, "approve": True},
    "felix": {"tellings": 1, "approve": True},
}
TABLET = {"width": 1024, "height": 768}
IN_EVERY_THEME = {
    *(f"{phase}-asked" for phase in ("vote", "why", "talk", "reveal", "put-back", "lay")),
    *("over-waiting", "restarted"),
}
INTERRUPTED = {"feelinks": {"resting", "voice", "practice", "restarted"}, "felix": {"practice"}}
ON_THE_DASHBOARD = {"approve", "vote", "reveal", "lay", "over"}  # its tile is alike in the others
TOO_FEW_PLAYERS = {"alone", "empty"}  # one line and the mascot, like the lobby


def show(page, site, token):
    page.context.add_cookies([{"name": settings.DEVICE_COOKIE_NAME, "value": token, "url": site}])
    page.goto(f"{site}/play/")


def audit_screens(audit, page, prefix, screens):
    """On one page, since loading a page and axe costs more than the audit does. Each
    phase comes once more in Arabic, for the pupil who is asked if there is one."""
    in_arabic = {name.rpartition("-")[0] or name: name for name in sorted(screens, reverse=True)}
    for name, language in [*zip(screens, repeat("en")), *zip(in_arabic.values(), repeat("ar"))]:
        context, seats, changes = screens[name]
        page.evaluate(SHOW, draw(context, seats, language, **changes))
        page.evaluate("document.querySelector('.guess label')?.click()")
        audit.check(page, f"{prefix}-{name}-{language}", themes=name in IN_EVERY_THEME)
        if name == "tell-asked":
            page.locator(".picture").first.click()
            audit.check(page, f"{prefix}-enlarged-{language}", themes=True)
            page.keyboard.press("Escape")


@pytest.mark.parametrize("game", KITS)
def test_every_phase(monkeypatch, site, teacher, signed_in, audit, game):
    table = Table(monkeypatch, teacher, game, **SHORT_GAMES.get(game, {}))
    page, unseen = signed_in(teacher, "/healthz", NARROW), set(ON_THE_DASHBOARD)

    def watched(context):
        if (phase := context.state.phase) in unseen:
            unseen.remove(phase)
            page.goto(site + table.session.get_absolute_url())
            expect(page.locator(".tile h2")).to_be_visible()
            audit.check(page, f"{game}-{phase}-dashboard", themes=phase == "approve")
            page.goto("about:blank")  # so that nothing is redrawn while the game moves on
        return context

    found = fullest(map(watched, moments(table)))
    screens = {name: each for name, each in found.items() if name.endswith(("asked", "waiting"))}
    extra = {name: each for name, each in interruptions(found) if name in INTERRUPTED.get(game, ())}
    show(page, site, table.token(0))
    audit_screens(audit, page, game, screens | extra)
    audit.assert_clean()
    phases = {name.rpartition("-")[0] for name in screens}
    assert phases >= {*KITS[game].phases, "over"} - TOO_FEW_PLAYERS


def test_fitted_feelings_on_a_shared_tablet(monkeypatch, teacher, seated, audit):
    table = Table(monkeypatch, teacher, "feelinks", NAMES[:4], rounds=1, fitted=True)
    contexts = list(moments(table))
    first, *_, last = (each for each in contexts if each.state.phase == "why")
    screens = {
        "vote-shared": fullest(contexts)["vote-shared"],
        "whom-to-guess": (first, range(4), {}),
        "round-end": (last, range(4), {}),
    }
    audit_screens(audit, seated(table.token(0), TABLET), "fitted", screens)
    audit.assert_clean()


def test_every_state_of_a_session(site, teacher, signed_in, audit):
    school_class = factories.school_class(teacher, names=NAMES)
    session = factories.assigned(teacher, school_class, rounds=1)
    lesson, page = Lesson(teacher, session), signed_in(teacher, "/healthz", NARROW)

    def staff(state, themes=False):
        page.goto(site + session.get_absolute_url())
        expect(page.locator(".facts")).to_be_visible()
        audit.check(page, f"dashboard-{state}", themes=themes)
        projector(state, themes)

    def projector(state, themes=False):
        page.goto(f"{site}/sessions/{session.pk}/projector/")
        audit.check(page, f"projector-{state}", themes=themes)

    def pupil(state, token, themes=False):
        show(page, site, token)
        audit.check(page, f"pupil-{state}", themes=themes)

    staff("assigned")
    lesson.do("open")
    staff("empty-lobby")
    *early, sharer, late = roll(session).order_by("pk")
    tokens = {each.name: joining.claim(session, each.pk, None) for each in early}
    tokens[sharer.name] = shared = tokens[early[0].name]
    early[0].player.refresh_from_db()
    joining.claim(session, sharer.pk, early[0].player.device)
    pupil("how-to-play", shared, themes=True)
    press(page, "Got it!")
    expect(page.locator("#say")).to_contain_text("You’re in!")
    audit.check(page, "pupil-lobby")
    for menu in ("more", "display"):
        page.locator(f"#{menu} summary").click()
        audit.check(page, f"pupil-lobby-{menu}", themes=menu == "more", within=f"#{menu}")
    page.keyboard.press("Escape")
    for step, label in enumerate(("talk to an adult", NAMES[0], "Teaches your class", "Send")):
        page.get_by_role("button", name=label).click()
        expect(page.get_by_role("button", name=label)).to_be_hidden()
        audit.check(page, f"pupil-asks-to-talk-{step}")
    page.goto(site + reverse("join-share"))
    audit.check(page, "join-share")
    staff("lobby", themes=True)

    Device.objects.update(briefed=True)
    lesson.do("start")
    lesson.pupils = {name: Pupil(token) for name, token in tokens.items()}
    lesson.until("vote")
    pupil("pass-the-device", shared)
    late_token = joining.claim(session, late.pk, None)
    Device.objects.update(briefed=True)
    pupil("arriving", late_token)
    ask(Pupil(late_token))
    staff("playing", themes=True)
    lesson.do("remove", late.pk)
    pupil("removed", late_token)
    expect(page.locator("#say")).to_contain_text("taken you out")
    lesson.do("pause-all")
    pupil("paused", shared)
    staff("paused")
    lesson.do("suspend")
    staff("suspended")
    lesson.do("open")
    lesson.do("end")
    staff("ended")
    audit.assert_clean()


def test_the_debrief_and_the_goodbye(site, teacher, signed_in, audit):
    session = factories.playing(teacher, 10, rounds=1)
    lesson, page = Lesson(teacher, session), signed_in(teacher, "/healthz", NARROW)
    for index in range(2):
        lesson.until("vote", index)
        for choice, name in enumerate(lesson.names(index)):
            lesson.pupils[name].tap("vote", choice % 2)
        lesson.until("over", index)
    page.goto(site + session.get_absolute_url())
    expect(page.locator(".slides")).to_be_visible()
    audit.check(page, "dashboard-debrief")
    for slide in page.locator(".slides button").evaluate_all("all => all.map(b => b.dataset.text)"):
        lesson.do("slide", text=slide)
        page.goto(f"{site}/sessions/{session.pk}/projector/")
        audit.check(page, f"projector-{slide}", themes=True)

    show(page, site, session.tokens["Ada"])
    lesson.do("end")
    expect(page.locator("#say")).to_contain_text("Thank you for playing!")
    audit.check(page, "pupil-signed-out")
    audit.assert_clean()
