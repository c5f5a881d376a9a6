from playwright.sync_api import expect

from classrooms.models import Erasure, User
from classrooms.privacy.actions import finishing
from tests import factories
from tests.browser.conftest import PHONE
from tests.browser.steps import look, press


def test_the_bar_fills_although_the_admins_account_goes_with_her_school(signed_in, school):
    page = signed_in(factories.member(school, "admin"), f"/schools/{school.pk}/privacy/erase/")
    page.locator("[name=name]").fill(school.name)
    press(page, "Erase the school")
    bar = page.get_by_role("progressbar", name="Deleted so far")
    expect(bar).to_have_attribute("value", "0")
    Erasure.objects.update(progress=40)
    expect(bar).to_have_attribute("value", "40")
    page.set_viewport_size(PHONE)
    look(page, "erasure-under-way")

    finishing.finish_due()
    expect(page.get_by_role("status")).to_have_text("The school has been erased.")
    expect(bar).to_have_attribute("value", "100")
    assert not User.objects.exists()
