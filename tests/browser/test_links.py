"""A lesson with no code and no account: the class's link, a launch, cover and a phone."""

from django.urls import reverse
from playwright.sync_api import expect

from classrooms.sessions.joining.launches import COOKIE, send_to_class
from content.programme import catalogue
from tests import factories
from tests.browser.accessibility.audit import Audit
from tests.browser.conftest import LAPTOP
from tests.browser.steps import follow, look, press
from tests.classrooms.links.helpers import class_link


def test_cover_opens_the_lobby_and_the_class_comes_in(site, school, teacher, device, signed_in):
    otters, audit = factories.school_class(teacher), Audit()
    lesson = catalogue.lessons(school.library)[0].lesson
    hers = signed_in(teacher, reverse("class-lesson", args=[otters.pk, lesson.pk]))
    follow(hers, "Hand it to cover")
    press(hers, "Make the link")
    link = hers.get_by_label("The link", exact=True).input_value()
    look(hers, "cover-sheet")

    ben, ada, cover = device(), device(), device(LAPTOP)
    ben.goto(site + class_link(otters))
    launch = send_to_class(otters, otters.pupils().get(given="Ada")).cookies[COOKIE].value
    ada.context.add_cookies([{"name": COOKIE, "value": launch, "url": site}])
    ada.goto(site + reverse("join-launched"))
    audit.check(ada, "waiting")
    look(ada, "waiting")

    cover.goto(site + link[link.index("/run/") :])
    audit.check(cover, "pass")
    press(cover, "I am covering this class")
    follow(cover, "Go to the dashboard")
    press(cover, "Open the lobby")
    ada.wait_for_url("**/play/")
    press(ben, "Ben")
    expect(cover.locator("#roll")).to_contain_text("Joined (2)")
    look(cover, "cover-dashboard")

    hers.on("dialog", lambda dialog: dialog.accept())
    press(hers, "Revoke the link")
    expect(cover.locator("main")).to_contain_text("It may have been revoked")
    audit.check(cover, "pass-revoked")

    follow(hers, "Otters")
    look(hers, "dashboard-with-links")
    follow(hers, "Use my phone")
    press(hers, "Show the code")
    link = hers.get_by_label("The link", exact=True).input_value()
    look(hers, "phone-code")
    phone = device()
    phone.goto(site + link[link.index("/run/") :])
    press(phone, "Use this phone")
    expect(phone.locator("#step-next")).to_be_visible()
    look(phone, "phone-dashboard")
    expect(hers.locator("main")).to_contain_text("A phone was connected")
    audit.assert_clean()
