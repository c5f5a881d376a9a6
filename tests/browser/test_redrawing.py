"""A live screen changes while somebody is using it."""

import re

from playwright.sync_api import expect

from tests import factories
from tests.lesson import Lesson

LISTEN = """document.addEventListener("htmx:wsBeforeMessage", (event) => {
  document.body.dataset.heard += event.detail.message;
})"""
# However slow the machine is, the press stays a short one.
STOP_THE_CLOCK = """() => {
  const later = setTimeout;
  window.setTimeout = (work, ms, ...rest) => ms ? 0 : later(work, 0, ...rest);
}"""


def pressing_pause(teacher, signed_in, *scripts):
    """The mouse is down on a table's Pause button when that table moves on."""
    lesson = Lesson(teacher, factories.playing(teacher, 2))
    page = signed_in(teacher, lesson.session.get_absolute_url())
    page.get_by_role("button", name="Pause", exact=True).hover()
    for script in (LISTEN, *scripts):
        page.evaluate(script)
    page.mouse.down()
    lesson.until("draw")
    return page


def test_a_press_counts_although_its_tile_changed_meanwhile(teacher, signed_in):
    page = pressing_pause(teacher, signed_in, STOP_THE_CLOCK)
    expect(page.locator("body")).to_have_attribute("data-heard", re.compile("Drawing"))
    page.mouse.up()
    expect(page.locator(".tile")).to_contain_text("Paused")


def test_a_finger_that_rests_on_a_button_does_not_freeze_the_screen(teacher, signed_in):
    page = pressing_pause(teacher, signed_in)
    expect(page.locator(".tile")).to_contain_text("Drawing")
