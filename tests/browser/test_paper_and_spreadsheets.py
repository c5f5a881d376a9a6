from playwright.sync_api import expect

from tests import factories
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import follow, look, press
from tests.content.exchange.files import as_csv


def look_at_both_sizes(page, name):
    look(page, name)
    page.set_viewport_size(PHONE | {"width": 320})
    look(page, f"{name}-phone")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.set_viewport_size(LAPTOP)


def test_a_teacher_prints_a_game_and_types_in_its_score(signed_in):
    teacher = factories.member(factories.school(), "teacher")
    factories.school_class(teacher, 20)
    page = signed_in(teacher)
    follow(page, "Print and play")
    look_at_both_sizes(page, "print")
    page.get_by_label("Cards", exact=True).select_option(label="Health")
    with page.expect_download() as download:
        press(page, "Download the PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")

    follow(page, "Type in a paper game")
    page.get_by_label("Table 1: guesses made").fill("40")
    page.get_by_label("Table 1: right guesses").fill("23")
    page.get_by_label("Ben Tester").uncheck()
    look_at_both_sizes(page, "paper-form")
    press(page, "Save the paper game")
    expect(page.get_by_text("Took part: 19. Absent: 1.")).to_be_visible()
    look(page, "paper-saved")
    follow(page, "See the report")
    expect(page.get_by_text("23 of 40 right: 3 stars")).to_be_visible()
    look(page, "paper-report")


def test_a_curator_mends_a_file_and_imports_it(signed_in):
    page = signed_in(factories.member(factories.school(), "curator"))
    rows = [
        ("number", "position", "theme", "text", "question"),
        (41, 1, "school", "The bell rings just as you reach the front of the queue.", "What now?"),
        ("", "", "family", "You are sad that the lift is broken.", "Who could help?"),
    ]

    def upload(*rows):
        file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": as_csv(*rows)}
        page.get_by_label("File", exact=True).set_input_files(file)
        press(page, "Preview the import")

    follow(page, "Cards")
    follow(page, "Spreadsheets")
    look_at_both_sizes(page, "spreadsheets")
    upload(*rows, ("", "", "space", "You float.", "Why?"))
    expect(page.get_by_text("“space” is not known")).to_be_visible()
    look_at_both_sizes(page, "import-preview")
    follow(page, "Choose another file")
    upload(*rows)
    press(page, "Import 2 rows")
    expect(page.get_by_text("The file is imported. Added: 1. Changed: 1.")).to_be_visible()
