"""What is ticked on one page of cards is still ticked on the next."""

from playwright.sync_api import expect

from content.curation.catalogue import CARDS_PER_PAGE
from content.models import Override
from tests import factories
from tests.browser.steps import follow, look, press


def test_ticks_go_from_page_to_page(school, site, signed_in):
    head, later = factories.member(school, "teacher", "curator"), CARDS_PER_PAGE + 1
    factories.school_class(head)
    page = signed_in(head, f"/libraries/{school.library_id}/")
    page.get_by_role("checkbox", name="Card 2", exact=True).check()
    look(page, "cards-first-page", full_page=False)
    follow(page, "Next")
    page.get_by_role("checkbox", name=f"Card {later}", exact=True).check()
    page.get_by_label("With the ticked cards").select_option("hide")
    press(page, "Apply")
    expect(page.get_by_text("Done, for 2 cards.")).to_be_visible()
    assert set(Override.objects.values_list("situation__card__number", flat=True)) == {2, later}

    page.set_viewport_size({"width": 360, "height": 640})
    look(page, "cards-second-page", full_page=False)
    page.goto(f"{site}/schools/{school.pk}/assign/")
    page.get_by_label("At School").check()
    page.get_by_label("Among Friends").check()
    expect(page.locator("#cards-page option")).to_have_count(2)
    page.locator("#situations summary").click()
    first = page.locator("[name=excluded_cards]").first
    number = first.get_attribute("value")
    with page.expect_response(lambda response: "assign" in response.url):
        first.check()
    page.locator("#cards-page").select_option("2")
    expect(page.locator("[type=hidden][name=excluded_cards]")).to_have_value(number)
    page.locator("#cards-page").scroll_into_view_if_needed()
    look(page, "preview-second-page", full_page=False)
    page.locator("#cards-page").select_option("1")
    expect(page.locator(f"#leave-out-{number}")).to_be_checked()
