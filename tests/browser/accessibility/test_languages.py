"""One table in several languages, and text that runs from right to left."""

from playwright.sync_api import expect

from content.models import Revision
from tests.browser.accessibility.audit import NAMES, NARROW
from tests.browser.accessibility.tables import Table
from tests.browser.steps import look, press

ARABIC = "تجد سلحفاة صغيرة في الصف، ولا يعرف أحد من أين جاءت ولا ماذا تأكل!"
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
    school.library.languages.create(code="ar", name="العربية")
    table = Table(monkeypatch, teacher, "feelinks")
    table.until("vote")
    card = Revision.objects.get(pk=table.rules.view(table.state, None).revision)
    card.translations.create(library=card.library, language="ar", text=ARABIC, question="لماذا؟")
    english, french, arabic = (seated(table.token(seat), NARROW) for seat in range(3))
    choose(french, "Français")
    choose(arabic, "العربية")

    in_french = card.translations.get(language="fr").text
    for page, code, text in (french, "fr", in_french), (arabic, "ar", ARABIC):
        expect(page.locator(f".situation [lang={code}]")).to_have_text(text)
    expect(english.locator(".situation [lang=en]")).to_have_text(card.text)
    in_order = [
        page.locator("button.emotion").evaluate_all("all => all.map(each => each.value)")
        for page in (english, french, arabic)
    ]
    assert in_order[0] == in_order[1] == in_order[2] != []
    assert french.locator(".emotions").inner_text() != english.locator(".emotions").inner_text()

    # The sentence ends on the left, mark and all, inside a page that runs the other way.
    assert left_to_right(arabic.locator(".situation"), "تأكل", "!") == ["!", "تأكل"]
    audit.check(arabic, "arabic-card")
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
