"""From registration to the lobby, in another site's frames, with third-party cookies blocked."""

from django.urls import reverse
from playwright.sync_api import expect

from tests import factories
from tests.browser.accessibility.audit import NARROW, Audit
from tests.browser.steps import follow, look, press
from tests.classrooms.lti.platform import Lms

NO_THIRD_PARTY_COOKIES = {
    "enableThirdPartyCookieRestriction": True,
    "disableThirdPartyCookieMetadata": True,
    "disableThirdPartyCookieHeuristics": True,
}


def blocking_cookies(page):
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.setCookieControls", NO_THIRD_PARTY_COOKIES)
    return page


def open_from_frame(page, lms, user, **hint):
    page.goto(lms.framed(lms.login_url(user, **hint)))
    look(page, "lti-frame")
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Open Feelroom").click()
    return opened.value


def test_from_registration_to_the_lobby(site, school, signed_in, device, settings):
    settings.LTI_PRIVATE_HOSTS = ["localhost"]
    teacher, audit = factories.member(school, "teacher", "admin"), Audit()
    otters = factories.school_class(teacher, names=["Ada", "Ben"])
    with Lms().running() as lms:
        page = blocking_cookies(signed_in(teacher, reverse("platforms", args=[school.pk]), NARROW))
        page.get_by_label("Name of the platform").fill("Moodle")
        press(page, "Add a platform")
        look(page, "lti-platform")
        page.goto(lms.framed(lms.registering(page.get_by_label("Registration URL").input_value())))
        look(page, "lti-register")
        page.frame_locator("iframe").get_by_role("button", name="Register").click()
        expect(page).to_have_title("org.imsglobal.lti.close")

        window = open_from_frame(page, lms, "t1", pick=True)
        window.get_by_label("Class", exact=True).select_option(label="Otters")
        window.get_by_label("Lesson").select_option(index=1)
        audit.check(window, "lti-course")
        press(window, "Add the link")
        press(window, "Preview")
        expect(window.locator("#preview")).to_contain_text("Already known: 2")
        look(window, "lti-import")
        press(window, "Import")
        expect(window.get_by_text("Pupils added: 1")).to_be_visible()
        expect(page.frame_locator("iframe").get_by_text("Added Feelroom: ")).to_be_visible()

        page.context.clear_cookies()
        window = open_from_frame(page, lms, "t1")
        window.get_by_label("Email").fill(teacher.email)
        window.get_by_label("Password", exact=True).fill(factories.PASSWORD)
        press(window, "Sign in")
        expect(window.get_by_role("link", name="Teach this lesson")).to_be_visible()
        look(window, "lti-teacher")
        follow(window, "Teach this lesson")
        press(window, "Start the lesson")

        tablet = blocking_cookies(device(NARROW))
        window = open_from_frame(tablet, lms, "p4")
        expect(window).to_have_url(f"{site}/play/")
        look(window, "lti-lobby")
        joined = otters.sessions.get().attendances.exclude(player__device=None)
        assert [each.pupil.given for each in joined] == ["Zoé"]

        for url, text in [
            (f"{lms.url}/replay", "used already"),
            (lms.login_url("p1", seconds=-60), "has expired"),
            (lms.login_url("p1", key="forger"), "not signed with"),
            (lms.login_url("stranger"), "not on the list yet"),
        ]:
            tablet.goto(url, wait_until="commit")
            expect(tablet.get_by_text(text)).to_be_visible()
        tablet.wait_for_load_state()
        audit.check(tablet, "lti-stop")
        assert joined.count() == 1
    audit.assert_clean()
