"""Reading aloud, with a stand-in for the device's voices."""

import json

from playwright.sync_api import expect

from tests.browser.accessibility.tables import CLUE, Table
from tests.browser.steps import look, press

LOCAL_ENGLISH = {"name": "local", "lang": "en-GB", "localService": True}
REMOTE_ENGLISH = {"name": "remote", "lang": "en-US", "localService": False, "default": True}
LOCAL_FRENCH = {"name": "french", "lang": "fr_FR", "localService": True}
STUB = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  speak: (each) => spoken.push([each.voice.name, each.text]),
  cancel: () => spoken.splice(0),
}});
"""


def with_voices(*voices):
    return lambda page: page.add_init_script(f"window.voices = {json.dumps(voices)}; {STUB}")


def read(page, button="#tools [data-read]"):
    """What is said, as pairs of voice and text. A second press stops it."""
    assert page.evaluate("spoken") == []
    page.locator(button).click()
    spoken = page.evaluate("spoken")
    page.locator(button).click()
    return spoken


def texts(spoken):
    return [text for _, text in spoken]


def test_the_button_waits_for_a_local_voice_in_the_language(monkeypatch, teacher, seated):
    table = Table(monkeypatch, teacher, "feelinks")
    page = seated(table.token(0), prepare=with_voices(REMOTE_ENGLISH, LOCAL_FRENCH))
    button = page.locator("#tools [data-read]")
    expect(button).to_be_hidden()
    page.evaluate(
        "voice => { voices.push(voice); speechSynthesis.onvoiceschanged() }", LOCAL_ENGLISH
    )
    expect(button).to_be_visible()
    assert {voice for voice, _ in read(page)} == {"local"}

    page.locator("#more summary").click()
    press(page, "Français")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    assert {voice for voice, _ in read(page)} == {"french"}
    page.locator("#more summary").click()
    press(page, "Español")
    expect(button).to_be_hidden()


def test_feelinks_reads_the_situation_and_emotions_but_no_vote(monkeypatch, teacher, seated):
    table = Table(monkeypatch, teacher, "feelinks")
    table.until("vote")
    page = seated(table.token(0), prepare=with_voices(LOCAL_ENGLISH))
    question, situation, *emotions = page.locator("#say, .situation, .emotion").all_inner_texts()
    assert texts(read(page)) == [question, situation, *emotions]
    look(page, "read-aloud")

    page.locator(".emotion").nth(2).click()
    expect(page.locator("#say")).to_contain_text("Waiting for")
    assert texts(read(page))[1:] == [situation]
    page.get_by_text("Change my card").click()
    assert texts(read(page))[1:] == [situation, *emotions]

    page.locator("#tools [data-read]").click()
    table.until("guess")
    expect(page.locator("#tools [data-read]")).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("spoken") == []


def test_felix_reads_a_hand_only_picture_by_picture(monkeypatch, teacher, seated):
    table = Table(monkeypatch, teacher, "felix")
    table.until("play")
    page = seated(table.token(table.due[0]), prepare=with_voices(LOCAL_ENGLISH))

    def descriptions():
        return page.locator(".picture img").evaluate_all("all => all.map(each => each.alt)")

    assert texts(read(page))[1:] == [CLUE, "Play this picture"]
    page.locator(".picture").nth(1).click()
    look(page, "read-aloud-picture")
    assert texts(read(page, "#enlarged [data-read]")) == [descriptions()[1]]

    table.until("vote")
    expect(page.locator(".mark")).to_have_text("Yours")
    assert texts(read(page))[1:] == [CLUE, *descriptions(), "Vote for this picture"]


def test_feelings_reads_the_question_but_no_hand(monkeypatch, teacher, seated):
    table = Table(monkeypatch, teacher, "feelings")
    table.until("put-back")
    page = seated(table.token(table.due[0]), prepare=with_voices(LOCAL_ENGLISH))
    public = page.locator(".fboard li:last-child, #say > *, #stage .big").all_inner_texts()
    assert texts(read(page)) == public
