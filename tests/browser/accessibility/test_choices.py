"""Display choices, and a pupil's language, in a browser."""

from django.utils.translation import gettext, override
from playwright.sync_api import expect

from tests import factories
from tests.browser.accessibility.tables import Table
from tests.browser.steps import look, press

# Notes the classes of <html> at the moment that <body> begins, before anything can be painted.
AT_FIRST = """new MutationObserver((_, observer) => {
  if (!document.body) return;
  window.atFirst = document.documentElement.className;
  observer.disconnect();
}).observe(document, { childList: true, subtree: true });"""
# Deals an element afresh, and gives what each frame of its animation changes.
FROM_THE_START = """(old) => {
  const fresh = old.cloneNode(true);
  old.replaceWith(fresh);
  const frames = fresh.getAnimations().flatMap((each) => each.effect.getKeyframes());
  return frames.map(({ offset, computedOffset, easing, composite, ...changes }) => changes);
}"""


def test_choices_follow_the_system_until_the_device_has_its_own(site, device):
    page = device(color_scheme="dark", reduced_motion="no-preference")
    page.add_init_script(AT_FIRST)
    page.goto(f"{site}/join")
    html, dark = page.locator("html"), page.get_by_role("button", name="Dark mode")
    expect(html).to_have_class("dark")
    page.emulate_media(reduced_motion="reduce", contrast="more")
    expect(html).to_contain_class("dark still high-contrast")

    page.locator("#display summary").press("Enter")
    expect(dark).to_have_attribute("aria-pressed", "true")
    look(page, "display-menu")
    dark.press("Space")
    press(page, "Larger text")
    expect(dark).to_have_attribute("aria-pressed", "false")
    page.goto(f"{site}/accounts/login/")
    assert set(page.evaluate("atFirst").split()) == {"large-text", "high-contrast", "still"}
    expect(page.locator("body")).to_have_css("font-size", "20px")


def test_the_whole_page_follows_a_pupils_language(site, teacher, device):
    session = factories.lobby(teacher)
    page = device()
    page.goto(f"{site}/join/{session.code}")
    press(page, "Español")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    press(page, "Ada")

    for code, next_choice in ("es", "Français"), ("fr", "English"):
        with override(code):
            expect(page.locator("#more")).to_contain_text(gettext("More"))
            expect(page.locator("html")).to_have_attribute("lang", code)
            expect(page).to_have_title(f"{gettext('Play')} · Feelroom")
            expect(page.locator("#display")).to_contain_text(gettext("Larger text"))
            offline = gettext("No connection. Trying again…")
            expect(page.locator("#offline")).to_have_attribute("data-text", offline)
        page.locator("#more summary").click()
        press(page, next_choice)


def test_less_movement_still_guards_against_a_double_tap(monkeypatch, teacher, seated):
    table = Table(monkeypatch, teacher, "feelinks")
    page = seated(table.token(table.due[0]), has_touch=True)
    expect(page.locator("html")).to_have_class("still")
    frames = page.locator("#stage > *").evaluate(FROM_THE_START)
    assert frames == [{"pointerEvents": "none"}] * 2
