"""A passkey, on Chromium's virtual authenticator, and an app, under the content security policy."""

from django.urls import reverse
from playwright.sync_api import expect

from classrooms.second_factor import asking_again
from tests import factories
from tests.browser.accessibility.audit import NARROW, Audit
from tests.browser.steps import follow, press
from tests.classrooms.second_factor.helpers import App

AUTHENTICATOR = {"protocol": "ctap2", "transport": "internal"}
AUTHENTICATOR |= dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True)


def test_a_passkey_signs_in_and_confirms(site, school, device, settings, monkeypatch):
    # Browsers treat "localhost" as they do https.
    settings.PUBLIC_URL, site = "https://localhost", site.replace("127.0.0.1", "localhost")
    admin, page, audit = factories.member(school, "admin"), device(NARROW), Audit()
    chromium = page.context.new_cdp_session(page)
    chromium.send("WebAuthn.enable")
    key = chromium.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})

    def give_password():
        page.context.clear_cookies()
        page.goto(site + reverse("account_login"))
        page.get_by_label("Email").fill(admin.email)
        page.get_by_label("Password").fill(factories.PASSWORD)
        press(page, "Sign in")

    give_password()
    follow(page, "Set up a second factor")
    follow(page, "Add a passkey")
    audit.check(page, "add-passkey")
    page.get_by_label("Name").fill("My laptop")
    page.keyboard.press("Enter")
    expect(page.locator(".recovery-codes li")).to_have_count(10)
    audit.check(page, "recovery-codes")

    give_password()
    audit.check(page, "second-factor-check")
    press(page, "Use a passkey")
    expect(page.locator("h1")).to_have_text("Hill School")

    page.goto(site + reverse("mfa_activate_totp"))
    page.get_by_label("Code", exact=True).fill(App(page.inner_text(".app-key")).code())
    press(page, "Turn it on")
    expect(page.locator("main .list")).to_contain_text("My laptop")
    expect(page.locator("main .list")).to_contain_text("Authenticator app")
    audit.check(page, "second-factors")

    monkeypatch.setattr(asking_again, "MAX_SECONDS", 0)
    page.goto(site + reverse("staff", args=[school.pk]))
    page.get_by_label("Email addresses").fill("new@example.org")
    press(page, "Invite")
    audit.check(page, "ask-again")
    press(page, "Use a passkey")
    expect(page.get_by_role("heading", name="Invited")).to_be_visible()
    assert school.invitations.get().email == "new@example.org"

    chromium.send("WebAuthn.clearCredentials", key)
    give_password()
    press(page, "Use a passkey")
    expect(page.get_by_text("The passkey did not work")).to_be_visible()
    audit.assert_clean()
