from playwright.sync_api import expect

from classrooms.models import Class
from tests.browser.steps import follow, look, press

# A second correction, made the instant that the first one's preview appears.
THEN_FAMILY_FIRST = """preview => new MutationObserver((_, observer) => {
  observer.disconnect();
  const order = preview.querySelector("select:has([value=family_first])");
  order.value = "family_first";
  order.dispatchEvent(new Event("change", { bubbles: true }));
}).observe(preview, { childList: true })"""


def test_a_file_is_previewed_corrected_and_imported(signed_in, teacher):
    page = signed_in(teacher)
    follow(page, "Add a class")
    page.get_by_label("Class name").fill("Otters")
    page.get_by_label("Age of the youngest").fill("10")
    content = "Red Squirrels\nWójcik Łucja\nLee Ada\n".encode("cp1250")
    file = {"name": "list.txt", "mimeType": "text/plain", "buffer": content}
    page.get_by_label("Or upload a list").set_input_files(file)
    press(page, "Preview")
    page.get_by_text("Correct how the list is read").first.click()
    page.locator("#preview").evaluate(THEN_FAMILY_FIRST)
    page.get_by_label("Encoding").select_option("cp1250")
    expect(page.get_by_role("rowheader", name="Łucja")).to_be_visible()
    page.get_by_label("Leave out: Squirrels Red").check()
    expect(page.locator("#preview")).to_contain_text("To add: 2")
    look(page, "class-list-corrected")
    press(page, "Add the class")
    expect(page.get_by_role("link", name="Assign a session")).to_be_visible()
    assert [str(pupil) for pupil in Class.objects.get().pupils()] == ["Ada Lee", "Łucja Wójcik"]
