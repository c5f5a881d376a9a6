"""What a curator has ticked or typed outlasts her next step."""

from playwright.sync_api import expect

from content.curation.actions import cards
from content.curation.actions.revisions import Words
from tests import factories
from tests.browser.steps import follow, look, press
from tests.browser.test_paper_and_spreadsheets import look_at_both_sizes
from tests.content.curation.pages import situation
from tests.content.exchange.files import as_csv
from tests.content.pictures.packs import image_bytes, pack_of


def test_ticks_descriptions_and_newer_wordings_are_kept(school, signed_in):
    pack, library = pack_of(school, 1), school.library
    page = signed_in(factories.member(school, "curator"))
    follow(page, "Cards")
    for number in (41, 42):
        page.get_by_role("searchbox").fill(str(number))
        expect(page.locator("#results .deck").first).to_contain_text(f"Card {number}")
        expect(page.locator("#found")).to_have_text("1 card")
        page.get_by_role("checkbox", name=f"Card {number}").check()
    look_at_both_sizes(page, "ticks")
    page.get_by_label("With the ticked cards").select_option("hide")
    press(page, "Apply")
    expect(page.get_by_text("Done, for 2 cards.")).to_be_visible()

    row = (43, 1, situation(43).current.text, "What would you do?")
    cards.reword(library, None, situation(43), Words("The bell rings.", "Why?"))
    follow(page, "Spreadsheets")
    sheet = as_csv(("number", "position", "text", "question"), row)
    file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": sheet}
    page.get_by_label("File", exact=True).set_input_files(file)
    press(page, "Preview the import")
    look_at_both_sizes(page, "import-left-out")
    press(page, "Preview with what was left out")
    expect(page.get_by_text("would undo a later change")).to_have_count(0)
    press(page, "Import 1 row")
    page.get_by_role("searchbox").fill("43")
    expect(page.get_by_text(row[2])).to_be_visible()

    follow(page, "Picture packs")
    follow(page, pack.name)
    file = {"name": "kite.jpg", "mimeType": "image/jpeg", "buffer": image_bytes()}
    for typed in (None, "A kite."):
        if typed:
            page.get_by_label("Description").fill(typed)
        page.get_by_label("Pictures", exact=True).set_input_files(file)
        press(page, "Upload")
    expect(page.get_by_text("A kite.")).to_be_visible()
    look(page, "pack")
