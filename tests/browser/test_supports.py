"""A pupil's help reaches a shared tablet on her turn, and leaves it with her."""

import re

from playwright.sync_api import expect

from classrooms.models import Pupil
from classrooms.sessions.joining import actions as joining
from classrooms.sessions.roll.actions import roll
from classrooms.sessions.running.actions import lifecycle
from games.models import Device
from tests import factories
from tests.browser.accessibility.test_read_aloud import LOCAL_ENGLISH, LOCAL_FRENCH, with_voices
from tests.browser.steps import look

LARGE = re.compile("large-text")


def test_large_text_and_her_language_read_aloud_are_there_on_her_turn(teacher, signed_in, seated):
    session = factories.lobby(teacher, 2, pinned=[[41, 1]], fitted=True)
    staff = signed_in(teacher, f"/pupils/{Pupil.objects.get(given='Ada').pk}/")
    staff.locator("#support").get_by_label("Language").select_option("fr")
    for label in ("Large text", "Read aloud", "Fewer feelings", "Never first"):
        staff.locator("#support").get_by_label(label).check()
    staff.get_by_role("button", name="Save the help").click()
    expect(staff.get_by_text("The help for Ada Tester is saved.")).to_be_visible()
    look(staff, "support-form")

    ada, ben = roll(session)
    token = joining.claim(session, ada.pk, None)
    joining.claim(session, ben.pk, Device.objects.get())
    Device.objects.update(briefed=True)
    lifecycle.start(session)
    tablet = seated(token, prepare=with_voices(LOCAL_ENGLISH, LOCAL_FRENCH))
    page = tablet.locator("html")

    expect(tablet.locator("#say h1")).to_contain_text("Ben")
    expect(page).not_to_have_class(LARGE)
    assert tablet.evaluate("spoken") == []
    tablet.locator("button.emotion").first.click()

    expect(page).to_have_class(LARGE)
    expect(page).to_have_attribute("lang", "fr")
    situation = tablet.locator("#focus .situation").inner_text()
    assert ["french", " ".join(situation.split())] in tablet.evaluate("spoken")
    look(tablet, "support-her-turn")
    tablet.locator("button.emotion").first.click()

    expect(tablet.locator(".guess")).to_be_visible()  # she guesses, so that Ben says why first
    tablet.locator("button.emotion").first.click()
    expect(tablet.locator("#say h1")).to_contain_text("Ben, would you like to say why?")
    expect(page).not_to_have_class(LARGE)
    assert tablet.evaluate("spoken") == []
    assert tablet.evaluate("localStorage.getItem('feelroom-display')") is None
