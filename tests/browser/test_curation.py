"""From a teacher's proposal, through review, to the table."""

from playwright.sync_api import expect

from classrooms.models import Session
from tests import factories
from tests.browser import steps
from tests.browser.steps import follow, look, press

SITUATION = "A heron lands in the playground and follows you about."


def test_a_proposal_is_reviewed_played_and_flagged(school, teacher, signed_in, seated):
    factories.school_class(teacher, 3)
    curator = signed_in(factories.member(school, "curator"))
    follow(curator, "Cards")
    follow(curator, "Themes")
    follow(curator, "New theme")
    curator.get_by_label("Name", exact=True).fill("Visitors")
    press(curator, "Save")

    page = signed_in(teacher)
    follow(page, "Cards")
    follow(page, "Propose a situation")
    page.get_by_label("Situation", exact=True).fill("You are scared of a heron in the playground.")
    expect(page.locator(".preview")).to_contain_text("It names an emotion (scared)")
    page.get_by_label("Theme").select_option(label="Visitors")
    look(page, "propose")
    press(page, "Send to the curators")
    expect(page.locator("main")).to_contain_text("Waiting for a curator")

    follow(curator, "Suggestions")
    follow(curator, "Review")
    expect(curator.locator(".preview")).to_contain_text("It names an emotion")
    curator.get_by_label("Situation", exact=True).fill(SITUATION)
    curator.get_by_label("Question to talk about").fill("Who should deal with it?")
    expect(curator.locator(".preview .situation")).to_have_text(SITUATION)
    expect(curator.locator(".preview .message")).to_have_count(0)
    curator.get_by_label("Reply to the teacher").fill("Thank you. I took the emotion out.")
    look(curator, "review")
    press(curator, "Accept")
    follow(curator, "Cards")
    curator.get_by_role("searchbox").fill("HÉRON playground")
    expect(curator.locator("#found")).to_have_text("1 card")
    curator.get_by_label("Tick all").check()
    expect(curator.get_by_role("checkbox", name="Card 1001")).to_be_checked()

    follow(page, "Hill School")
    follow(page, "A curator has answered")
    expect(page.locator("main")).to_contain_text("I took the emotion out.")
    follow(page, "Hill School")
    follow(page, "Assign a session")
    page.get_by_label("Visitors").check()
    page.get_by_label("Rounds").fill("1")
    expect(page.locator("#preview")).to_contain_text("Read the 1 situation")
    expect(page.locator("#preview")).not_to_contain_text("too few")
    press(page, "Play now")
    expect(page.locator(".code")).to_be_visible()
    tokens = factories.join_all(Session.objects.get())
    pupils = {name: seated(token) for name, token in tokens.items()}
    press(page, "Start with 3 pupils")
    _, leader = steps.whose_turn(pupils, "swap")
    for verb in ("swap", "draw", "choose"):
        steps.tap(leader, verb)
    for pupil in pupils.values():
        expect(pupil.locator("#focus")).to_contain_text(SITUATION)

    press(page, "Flag for the curators")
    expect(page.locator("#notice")).to_contain_text("Flagged")
    look(page, "flagged")
    follow(curator, "Suggestions")
    follow(curator, "Review")
    expect(curator.locator("h1")).to_have_text("A flagged situation")
