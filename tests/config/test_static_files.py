import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.asgi import NotFoundASGI

from config.server.static_files import STYLESHEET, Finder, StaticFiles

STYLE = b"p { color: teal }" * 20


@pytest.fixture
def ask(tmp_path):
    (tmp_path / "site.css").write_bytes(STYLE)
    (tmp_path / "site.css.gz").write_bytes(gzip.compress(STYLE))
    files = StaticFiles(NotFoundASGI(), root=tmp_path, prefix="/static/")

    async def send(method, path, headers):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(files)) as client:
            return await client.request(method, f"http://localhost{path}", headers=headers)

    def ask(method="GET", path="/static/site.css", **headers):
        request = send(method, path, {"accept-encoding": "identity", **headers})
        with ThreadPoolExecutor(1) as apart:  # Playwright may have a loop running in this thread
            return apart.submit(asyncio.run, request).result()

    return ask


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_a_file_is_sent_packed_only_to_a_browser_that_can_unpack_it(ask, encoding):
    answer = ask(**{"accept-encoding": encoding})
    assert answer.content == STYLE
    assert answer.headers.get("content-encoding", "identity") == encoding
    assert answer.headers["content-type"].startswith("text/css")


def test_no_more_is_sent_than_was_asked_for(ask):
    assert ask(**{"if-none-match": ask().headers["etag"]}).status_code == 304
    assert ask(range="bytes=4-8").content == b"color"
    assert ask("HEAD").headers["content-length"] == str(len(STYLE))
    assert ask("POST").status_code == 405


def test_any_other_address_goes_to_the_site(ask):
    assert ask(path="/static/site.css.gz").status_code == 404


def test_styles_are_joined_in_order_of_name(settings, tmp_path):
    settings.PACKAGE_DIR = tmp_path
    (folder := tmp_path / "static/css").mkdir(parents=True)
    for name in ("50-new.css", "90-last.css", "00-first.css", "notes.txt"):
        (folder / name).write_text(f"/* {name} */")
    finder = Finder()
    joined = Path(finder.find(STYLESHEET)).read_text()
    assert joined == "/* 00-first.css */\n/* 50-new.css */\n/* 90-last.css */"


def test_only_the_joined_stylesheet_is_collected(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    call_command("collectstatic", interactive=False, verbosity=0)
    [collected] = (tmp_path / "css").iterdir()
    assert collected.read_bytes() == Path(finders.find(STYLESHEET)).read_bytes()
    assert b"--ink:" in collected.read_bytes()
    assert (tmp_path / "js/every_page.js").exists()
    assert not (tmp_path / "js/page.js").exists()
