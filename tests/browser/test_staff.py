"""An admin's day, under the content security policy."""

from django.urls import reverse
from playwright.sync_api import expect

from tests import factories
from tests.browser.steps import follow, look, press
from tests.classrooms.privacy import traces
from tests.classrooms.staff.provider import running_provider


def test_an_invited_teacher_comes_in_by_single_sign_on(site, signed_in, device, school, settings):
    admin = signed_in(factories.member(school, "admin"))
    follow(admin, "Staff")
    admin.get_by_label("Email addresses").fill("new@example.org")
    press(admin, "Invite")
    press(admin, "Copy the link")
    expect(admin.get_by_role("button", name="Copied")).to_be_visible()
    look(admin, "staff")
    with running_provider(settings) as provider:
        provider.claims = {"sub": "7", "email": "new@example.org", "email_verified": True}
        teacher = device()
        teacher.goto(admin.get_by_label("Link for new@example.org").input_value())
        look(teacher, "invitation")
        follow(teacher, "Sign in with District ID")
        expect(teacher.get_by_role("heading", name="Hill School")).to_be_visible()


def test_an_admin_exports_and_erases_a_pupil(signed_in, school, teacher):
    traces.played(teacher, traces.wombats(teacher)[0])
    admin = signed_in(factories.member(school, "admin"))
    follow(admin, "Privacy")
    admin.get_by_label("Name or pupil ID").fill("xanthe")
    press(admin, "Find the pupil")
    look(admin, "privacy")
    follow(admin, "Xanthé Quillfeather")
    with admin.expect_download() as download:
        press(admin, "Export to read or print")
    assert "Would feel" in download.value.path().read_text()
    admin.get_by_label("To confirm").fill("Xanthé Quillfeather")
    press(admin, "Erase the pupil")
    follow(admin, "Open the audit log")
    expect(admin.get_by_text("Erased a pupil")).to_be_visible()
    expect(admin.get_by_text("Quillfeather")).to_have_count(0)


def test_a_page_that_back_restores_after_signing_out_does_not_stay(signed_in, teacher):
    page = signed_in(teacher, reverse("class", args=[factories.school_class(teacher).pk]))
    expect(page.locator("main")).to_contain_text("Ada")
    page.context.clear_cookies()
    # WebKit keeps such a page for Back. Chromium does not, so it is given WebKit's event.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(page.get_by_role("heading", name="Staff sign-in")).to_be_visible()
