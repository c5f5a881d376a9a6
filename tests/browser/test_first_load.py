"""What a pupil's device fetches, from the code to her first screen."""

import gzip
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from lxml import html

from content import texts
from tests import factories
from tests.lesson import Pupil
from tools import messages

MAX_BYTES = 100 * 1024
LANGUAGES = list(dict(settings.LANGUAGES))
# The other languages have Lexend. Chinese is left to the device.
OWN_FONTS = {"ar": ["noto-sans-arabic"], "uk": ["noto-sans-cyrillic"], "zh-hans": []}
FETCHED = "//script/@src | //img/@src | //link/@href"
FONTS_FETCHED = """async () => {
  await document.fonts.ready;
  return performance.getEntriesByType("resource")
    .flatMap(({ name }) => name.match(/[\\w-]+(?=.woff2)/) ?? []);
}"""


def packed_size(content):
    return min(len(content), len(gzip.compress(content)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_stays_small_even_if_the_door_was_in_english(teacher, language):
    session, client = factories.lobby(teacher, 29, game="felix"), Pupil().client
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    door, first = f"/join/{session.code}", session.attendances.first()
    pages = [client.get("/join"), client.get(door)]
    pages.append(client.post(door, {"pupil": first.pk}, follow=True))
    assert f'lang="{language}"' in pages[-1].context["parts"]["turn"]["html"]
    urls = {url for page in pages for url in html.fromstring(page.text).xpath(FETCHED)}
    files = {url.removeprefix(settings.STATIC_URL) for url in urls}
    files |= {f"fonts/{name}.woff2" for name in ["lexend", *OWN_FONTS.get(language, [])]}
    contents = [Path(finders.find(file)).read_bytes() for file in files]
    assert sum(map(packed_size, contents + [page.content for page in pages])) < MAX_BYTES


def letters_of(language):
    """Those of its screens and emotions. A product's name keeps its Latin letters everywhere."""
    words = [face.name + face.meaning for face in texts.emotions(language).values()]
    if language != "en":
        with messages.po_path(messages.PUPILS, language).open("rb") as file:
            catalogue = messages.entries(messages.pofile.read_po(file))
            words += ["".join(messages.forms(each.string)) for each in catalogue]
    letters = {letter for letter in "".join(words) if letter.isalpha()}
    return " ".join(sorted(each for each in letters if language == "en" or not each.isascii()))


def test_a_page_fetches_one_font_which_has_all_its_letters(site, device):
    page = device()
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    for language in LANGUAGES:
        cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": site}
        page.context.add_cookies([cookie])
        page.goto(f"{site}/join")
        page.locator("h1").evaluate(
            "(h1, text) => h1.textContent = `1 ${text}`", letters_of(language)
        )
        fonts = page.evaluate(FONTS_FETCHED)
        assert fonts == OWN_FONTS.get(language, ["lexend"])
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        tools.send("CSS.enable")
        heading = tools.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
        used = tools.send("CSS.getPlatformFontsForNode", heading)["fonts"]
        assert not fonts or [each["isCustomFont"] for each in used] == [True], language
