"""29 ten-year-olds, two absent, one late, 20 tablets, an upsetting card and a fire drill."""

import pytest
from playwright.sync_api import expect

from classrooms.models import Session
from tests import factories
from tests.browser import steps
from tests.browser.conftest import LAN_NAME, PHONE
from tests.browser.steps import look, press

TABLET = {"width": 820, "height": 1100}


def menu(page, name, action):
    row = page.locator(".pupil-row").filter(has=page.get_by_text(name, exact=True))
    row.locator("summary").click()
    row.get_by_role("button", name=action).click()


@pytest.mark.whole_lesson
def test_the_whole_lesson(site, teacher, signed_in, device):
    factories.school_class(teacher, 29)
    *early, late, absent_1, absent_2 = factories.NAMES[:29]
    room = site.replace("127.0.0.1", LAN_NAME)

    laptop = signed_in(teacher)
    code = steps.play_now(laptop, rounds=2)
    path = Session.objects.get().get_absolute_url()
    phone, projector = signed_in(teacher, path, PHONE), signed_in(teacher, f"{path}projector/")
    for name in (absent_1, absent_2):
        menu(laptop, name, "Mark absent")
    expect(phone.locator("#roll")).to_contain_text("Absent (2)")

    groups = [early[n : n + 2] for n in range(0, 14, 2)] + [[name] for name in early[14:]]
    tablets = [steps.join(device(TABLET), room, code, *names) for names in groups]
    assert not tablets[0].evaluate("isSecureContext")
    press(laptop, "Start with 26 pupils")
    expect(projector.locator(".seating section")).to_have_count(5)
    look(projector, "projector-seating")

    tablets.append(steps.join(device(TABLET), room, code, late))
    expect(tablets[-1].locator("#say")).to_contain_text("You join in when their next round begins")
    assert len(tablets) == 20

    upset, upset_name = tablets[10], groups[10][0]
    steps.play_until(tablets, lambda: upset.locator("#focus .situation").count())
    look(upset, "tablet")
    card = upset.locator("#focus .situation").inner_text()
    press(upset, "Pass")
    expect(upset.locator("#stage")).to_contain_text("sitting this round out")
    press(upset, "I’d like to talk to an adult")
    expect(phone.locator("#help")).to_contain_text(f"{upset_name} would like to talk to an adult")
    expect(projector.locator("main")).not_to_contain_text("adult")
    look(phone, "dashboard-phone")
    look(laptop, "dashboard-class")
    phone.locator(".tile", has_text="asked for help").get_by_role("button", name="Withdraw").click()
    expect(upset.locator("main")).not_to_contain_text(card)

    press(phone, "Pause all")
    for page in (*tablets, projector):
        expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    for page in tablets[:3]:  # carried out to the playground
        page.context.set_offline(True)
    press(laptop, "Resume all")
    for page in tablets[:3]:
        page.context.set_offline(False)

    steps.play_until(tablets, lambda: all(page.locator(".result").count() for page in tablets))
    expect(laptop.locator(".outcome")).to_have_count(5)
    press(laptop, "The class’s total")
    expect(projector.locator("#room")).to_contain_text("out of 53")  # 26 guesses, then 27
    look(projector, "projector-total")
    look(laptop, "dashboard-debrief")
    press(laptop, "Questions to talk about")
    expect(projector.locator(".questions li")).to_have_count(5)
    look(projector, "projector-questions")

    press(laptop, "End the session")
    for page in tablets:
        expect(page.locator("#say")).to_contain_text("signed out")
    press(phone, "Acknowledge")
    expect(laptop.locator("#help")).to_be_empty()
