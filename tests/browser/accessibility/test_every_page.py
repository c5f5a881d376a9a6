"""Every page in the URL table: a new route is audited without anyone adding it here."""

from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from classrooms.demo.actions.school import IMPROVING
from classrooms.demo.actions.year import add_terms, play_year
from classrooms.models import Enrolment
from classrooms.staff.actions import invitations
from classrooms.staff.actions.password_links import new_password_path
from classrooms.staff.first_account import first_account_path
from tests import factories
from tests.access.test_every_route import ROUTES, client_of
from tests.access.who_may import PAGES
from tests.access.world import World
from tests.browser.accessibility.audit import NAMES, NARROW
from tests.browser.steps import press
from tests.content.exchange.files import as_csv

# The first of these who may see a page is the one who looks at it.
VISITORS = ("anonymous", "curator", "teacher", "admin", "reviewer", "operator", "safeguarding_lead")
IN_EVERY_THEME = {
    *("join", "join-code", "account_login", "school", "assign", "class", "class-cards"),
    *("cards", "card", "pack", "staff", "privacy", "downloads"),
}
BEFORE_THE_START = {"session-seating", "session-edit", "session-cancel"}
# A route that gives no page of its own here must be in one of these sets, or the test fails.
BEHIND_A_SECRET = {"first-account", "invitation", "join-card", "erasure"}
FROM_A_PLATFORM = {"lti-register", "lti-login", "lti-launch", "lti-course"}  # in test_lti.py
BY_A_LINK = {"join-class", "join-launched", "pass", "session-asked"}  # test_links.py audits these
IN_EVERY_PHASE = {"play", "play-screen", "session-screen", "projector-screen", "join-share", "talk"}
LEAD_ELSEWHERE = {
    *("home", "builtin-library", "paper-game", "download", "account_set_password"),
    *("lesson-previews", "session-previews"),  # a PDF, or back with a message
    *("openid_connect_login", "openid_connect_callback"),
    *("mfa_authenticate", "mfa_add_webauthn", "mfa_view_recovery_codes"),  # test_second_factor.py
}
NOT_PAGES = {
    "situation-options",
    "downloads-progress",
    "metrics",
    "calendar-feed",
    "talk-requests-waiting",
}
ON_A_NETWORK = {"other-devices", "room-address"}  # test_lan.py audits the page
EXCUSED = {
    *(*BY_A_LINK, *FROM_A_PLATFORM, *ON_A_NETWORK, *BEHIND_A_SECRET),
    *(*IN_EVERY_PHASE, *LEAD_ELSEWHERE, *NOT_PAGES),
}
SHARES = 2  # so that parallel test processes can share the work


def has_nothing_to_show(answer):
    """It takes only a POST, or gives a file."""
    is_html = answer.get("Content-Type", "").startswith("text/html")
    is_file = answer.has_header("Content-Disposition") or not is_html
    return answer.status_code == 405 or (answer.status_code == 200 and is_file)


def show(page, url, html):
    """Written over the last page, whose window has axe compiled already, which halves the cost.
    Its scripts run as usual. A live page's socket and timers end only with the window."""
    if page.evaluate("!window.axe || Boolean(document.getElementById('live'))"):
        page.goto(url)
    else:
        page.evaluate("url => history.replaceState(null, '', url)", url)
        page.set_content(html)


@pytest.mark.parametrize("share", range(SHARES))
def test_every_page(site, signed_in, device, audit, share):
    world, unseen = World(), []
    pages = {"anonymous": device(NARROW)}
    for name in [each for each in ROUTES if each not in EXCUSED][share::SHARES]:
        visitor = next((each for each in VISITORS if each in PAGES[name]), "anonymous")
        if name in BEFORE_THE_START:
            url = reverse(name, args=[factories.lobby(world.teacher).pk])
        else:
            url = reverse(name, kwargs={each: world.argument(name, each) for each in ROUTES[name]})
        answer = client_of(world, visitor).get(url)
        if has_nothing_to_show(answer):
            continue
        if answer.status_code != 200 or not answer.text.lstrip().startswith("<!doctype html>"):
            unseen.append(name)
            continue
        if visitor not in pages:
            pages[visitor] = signed_in(world.staff[visitor], "/healthz", NARROW)
        show(pages[visitor], site + url, answer.text)
        audit.check(pages[visitor], name, themes=name in IN_EVERY_THEME)
    audit.assert_clean()
    assert not unseen, f"These routes gave no page. Audit them, or say why not above: {unseen}"
    assert set(ROUTES) >= EXCUSED


def test_pages_behind_a_secret_link(site, device, audit):
    page = device(NARROW)
    page.goto(site + first_account_path())
    audit.check(page, "first-account")

    school = factories.school()
    teacher = factories.member(school, "teacher", "admin")
    session = factories.lobby(teacher)
    school_class = session.school_class
    school_class.uses_join_cards = True
    school_class.save()
    invitation = invitations.invite(school, teacher, "new@example.org", ["teacher"])
    for name, path in {
        "invitation": invitations.path_of(invitation),
        "new-password": new_password_path(teacher),
        "join-card": reverse("join-card", args=[school_class.pupils().first().card_code]),
        "join-with-card": reverse("join-code", args=[session.code]),
        "wrong-code": reverse("join-code", args=["AAAAAA"]),
        "not-found": "/nowhere/",
    }.items():
        page.goto(site + path)
        audit.check(page, name)
    audit.assert_clean()


def test_reports_with_figures_in_them(site, school, signed_in, audit):
    teacher = factories.member(school, "teacher", "reviewer", "curator")
    school_class = factories.school_class(teacher, names=[*NAMES, *factories.NAMES[5:10]])
    days = add_terms(school)
    Enrolment.objects.update(joined_on=days[0])
    play_year(school_class, teacher, replace(IMPROVING, sessions=5), days)
    page = signed_in(teacher, "/healthz", NARROW)
    for name, args in {
        "session-report": [school_class.sessions.first().pk],
        "class-report": [school_class.pk],
        "pupil-report": [school_class.pk, school_class.pupils().first().pk],
        "school-overview": [school.pk],
        "card-evidence": [school.library_id],
    }.items():
        assert page.goto(site + reverse(name, args=args)).ok
        audit.check(page, f"{name}-filled", themes=True)
    audit.assert_clean()


def test_previews_errors_and_menus(site, school, signed_in, audit):
    page = signed_in(factories.member(school, "teacher", "curator"), viewport=NARROW)
    for menu in ("language", "display"):
        page.locator(f"#{menu} summary").click()
        audit.check(page, f"{menu}-menu", themes=True, within=f"#{menu}")

    page.goto(site + reverse("new-class", args=[school.pk]))
    page.get_by_label("Class name").fill("Otters")
    page.get_by_label("Age of the youngest").fill("10")
    page.get_by_label("Pupils", exact=True).fill("\n".join(NAMES))
    press(page, "Preview")
    expect(page.locator("#preview")).to_contain_text("Nothing is saved yet")
    audit.check(page, "class-preview")

    page.goto(site + reverse("card-spreadsheets", args=[school.library_id]))
    rows = as_csv(("theme", "text"), ("school", "You wait."), ("space", "You float."))
    file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": rows}
    page.get_by_label("File", exact=True).set_input_files(file)
    press(page, "Preview the import")
    expect(page.get_by_text("“space” is not known")).to_be_visible()
    audit.check(page, "cards-preview", themes=True)

    page.goto(site + reverse("account_change_password"))
    page.locator("main form").evaluate("form => form.submit()")
    expect(page.locator(".errorlist").first).to_be_visible()
    audit.check(page, "form-errors", themes=True)
    audit.assert_clean()
