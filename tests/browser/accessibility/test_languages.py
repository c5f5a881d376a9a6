"""One table in several languages, and text that runs from right to left."""

from playwright.sync_api import expect

from content.models import Revision
from tests import factories
from tests.browser.accessibility.audit import NAMES, NARROW
from tests.browser.accessibility.tables import Table
from tests.browser.steps import look, press

URDU = "جماعت میں ایک چھوٹا کچھوا ملتا ہے، اور کوئی نہیں جانتا کہ وہ کہاں سے آیا!"
# Where on the screen each piece of an element's text begins.
PLACES = """(element, pieces) => pieces.map((piece) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(piece));
  const range = new Range(), start = walker.currentNode.data.indexOf(piece);
  range.setStart(walker.currentNode, start);
  range.setEnd(walker.currentNode, start + 1);
  return range.getBoundingClientRect().left;
})"""


def left_to_right(locator, *pieces):
    places = dict(zip(pieces, locator.evaluate(PLACES, pieces), strict=True))
    return sorted(pieces, key=places.get)


def choose(page, language):
    page.locator("#more summary").click()
    press(page, language)


def test_three_pupils_read_one_card_in_three_languages(
    monkeypatch, school, teacher, seated, signed_in, audit
):
    school.library.languages.create(code="ur", name="اردو")
    table = Table(monkeypatch, teacher, "feelinks")
    table.until("vote")
    card = Revision.objects.get(pk=table.rules.view(table.state, None).revision)
    card.translations.create(library=card.library, language="ur", text=URDU, question="کیوں؟")
    english, french, urdu = (seated(table.token(seat), NARROW) for seat in range(3))
    choose(french, "Français")
    choose(urdu, "اردو")

    in_french = card.translations.get(language="fr").text
    for page, code, text in (french, "fr", in_french), (urdu, "ur", URDU):
        expect(page.locator(f".situation [lang={code}]")).to_have_text(text)
    expect(english.locator(".situation [lang=en]")).to_have_text(card.text)
    in_order = [
        page.locator("button.emotion").evaluate_all("all => all.map(each => each.value)")
        for page in (english, french, urdu)
    ]
    assert in_order[0] == in_order[1] == in_order[2] != []
    assert french.locator(".emotions").inner_text() != english.locator(".emotions").inner_text()

    # The sentence ends on the left, mark and all, inside a page that runs the other way.
    assert left_to_right(urdu.locator(".situation"), "آیا", "!") == ["!", "آیا"]
    audit.check(urdu, "urdu-card")
    audit.assert_clean()


def test_names_keep_their_order_in_a_sentence(monkeypatch, teacher, seated):
    table = Table(monkeypatch, teacher, "feelinks", names=["Ada", NAMES[2], "שרה"])
    table.until("vote")
    me = next(seat for seat in range(3) if table.name(seat) == "Ada")
    table.play(me)
    page = seated(table.token(me), {"width": 900, "height": 700})
    first, second = map(table.name, table.due)
    look(page, "names-right-to-left")
    pieces = ["Waiting", first, ",", second]
    assert left_to_right(page.locator("#say"), *pieces) == pieces


def test_in_arabic_the_track_and_the_arrow_keys_are_mirrored(monkeypatch, teacher, seated):
    table = Table(monkeypatch, teacher, "feelinks")
    page = seated(table.token(0), NARROW)
    assert page.locator(".pawn").bounding_box()["x"] < NARROW["width"] / 4
    choose(page, "العربية")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    assert page.locator(".pawn").bounding_box()["x"] > NARROW["width"] * 3 / 4
    assert page.locator(".pawn text").evaluate("score => score.getScreenCTM().a") > 0  # legible

    table = Table(monkeypatch, teacher, "felix")
    page = seated(table.token(table.due[0]), NARROW)
    choose(page, "العربية")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    first, second, *_ = page.locator(".picture img").all()
    assert second.bounding_box()["x"] < first.bounding_box()["x"]
    first.click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#enlarged-words")).to_have_text(second.get_attribute("alt"))


def test_the_door_and_the_help_screen_in_arabic(site, teacher, device, audit):
    session, page = factories.lobby(teacher), device(NARROW)
    page.goto(f"{site}/join/{session.code}")
    press(page, "العربية")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    audit.check(page, "arabic-names")
    press(page, "Ada")
    for step, control in enumerate(
        ("[value=ready]", "#ask-to-talk", "[name=adult]", "[value=send]")
    ):
        audit.check(page, f"arabic-help-{step}")
        page.locator(f"button{control}").click()
        expect(page.locator(f"button{control}")).to_be_hidden()
    expect(page.locator(".talk")).to_have_attribute("dir", "rtl")
    audit.check(page, "arabic-help-sent")
    audit.assert_clean()
