"""A whole game in WebKit, the engine of every browser on an iPad."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import common
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from classrooms.sessions.running.actions import lifecycle
from tests import factories
from tests.browser.conftest import PATIENCE_MS
from tests.lesson import Lesson, Pupil

FIT = Path(__file__).with_name("fit.js").read_text()
NOT_YET = (
    common.NoSuchElementException,
    common.StaleElementReferenceException,
    common.ElementClickInterceptedException,
    common.ElementNotInteractableException,
)
TABLET = (810, 1080)
WATCH = """window.faults = [];
for (const name of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(name, (event) => faults.push(`${name}: ${event.message ?? event.reason}`));
window.sent = 0;
addEventListener("htmx:wsAfterSend", () => sent++);"""
IS_STILL = "return document.getAnimations().every((each) => each.playState !== 'running')"
MIDDLE = """const { left, right } = document.querySelector(arguments[0]).getBoundingClientRect();
return (left + right) / 2;"""
LOADED_FONTS = (
    "return [...document.fonts].filter((f) => f.status === 'loaded').map((f) => f.family)"
)


@pytest.fixture
def webkit(tmp_path):
    if missing := [name for name in ("WebKitWebDriver", "Xvfb") if not shutil.which(name)]:
        pytest.skip(f"{' and '.join(missing)} not on PATH")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1200x1200x24"]
        display = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(display.terminate)
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path),
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card to imitate
        }
        service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        browser = stack.enter_context(WebKitGTK(WebKitGTKOptions(), service))
        browser.set_window_size(*TABLET)
        yield browser


def until(browser, check):
    return WebDriverWait(browser, PATIENCE_MS / 1000, 0.05, NOT_YET).until(lambda _: check())


def find(browser, selector):
    return until(browser, lambda: browser.find_element(By.CSS_SELECTOR, selector))


def tap(browser, selector):
    """Again while it is covered: after each tap, the page guards against a double one."""
    until(browser, lambda: browser.find_element(By.CSS_SELECTOR, selector).click() or True)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # within Selenium
def test_a_game_of_feelinks_in_arabic(site, teacher, webkit):
    session = factories.lobby(teacher, 3, rounds=3)
    lesson, others = Lesson(teacher, session), {name: Pupil() for name in ("Ben", "Cleo")}
    assert not any(device.join(session, name) for name, device in others.items())
    webkit.get(f"{site}/join")
    find(webkit, "#code").send_keys(session.code)
    tap(webkit, ".door .big")
    find(webkit, ".name-list")
    tap(webkit, "[name=interface][value=ar]")
    tap(webkit, f"[dir=rtl] [name=pupil][value='{lesson.id_of('Ada')}']")
    find(webkit, "[value=ready]")
    webkit.execute_script(WATCH)
    tap(webkit, "[value=ready]")
    find(webkit, "#stage .mascot")
    lifecycle.start(session)

    played = []
    while not (state := lesson.context().state).over:
        if "Ada" not in (due := lesson.due()):
            assert others[due[0]].tap() == ""
            continue
        find(webkit, f"[name=step][value='{state.step}']")
        until(webkit, lambda: webkit.execute_script(IS_STILL))
        assert webkit.execute_script(f"const fit = {FIT} return fit(true)") == [], state.phase
        if folder := os.environ.get("SCREENSHOTS"):
            webkit.save_screenshot(f"{folder}/webkit-{state.phase}.png")
        version = lesson.context().version
        if state.phase == "guess":
            tap(webkit, ".guess label")
        tap(webkit, "#stage [name=tap]")
        until(webkit, lambda version=version: lesson.context().version > version)
        played.append(state.phase)

    find(webkit, ".result .stars")
    disc, score = (webkit.execute_script(MIDDLE, f".pawn {each}") for each in ("circle", "text"))
    assert score == pytest.approx(disc, abs=2)
    assert set(played) == {"swap", "draw", "choose", "vote", "guess", "why", "talk"}
    assert webkit.execute_script("return faults") == []
    assert webkit.execute_script("return sent") > len(played)  # by socket, not by the fallback
    assert [each.strip('"') for each in webkit.execute_script(LOADED_FONTS)] == ["Feelroom Arabic"]
