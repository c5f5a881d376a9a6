"""Every request here goes to the test's own server, on loopback."""

import ssl
import time
from contextlib import suppress

import pytest
import trustme

from classrooms.lti import fetching
from content.lib.errors import NotPossible
from tests.classrooms.lti.platform import reply, serving


@pytest.fixture(autouse=True)
def _localhost_allowed(settings):
    settings.LTI_PRIVATE_HOSTS = ["LocalHost"]


def get(url, seconds=None):
    return fetching.GuardedSession(seconds).get(url)


def test_which_addresses_are_public():
    private = "127.0.0.1 10.1.2.3 192.168.0.9 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 :: "
    private += "fd00::1 fe80::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert not [each for each in private.split() if fetching.is_public(each)]
    assert all(map(fetching.is_public, ["8.8.8.8", "2606:4700::1111"]))


def test_a_private_host_is_refused_by_any_spelling_and_through_a_redirect(settings):
    asked = []

    def redirect(handler):
        asked.append(handler.path)
        reply(handler, "", {"Location": f"https://127.0.0.1:{port}/inside"}, 302)

    with serving(redirect) as port:
        with pytest.raises(NotPossible, match="private network"):
            get(f"http://localhost:{port}/")
        settings.LTI_PRIVATE_HOSTS = []
        for host in ("localhost", "127.0.0.1", "127.1", "[::ffff:127.0.0.1]"):
            with pytest.raises(NotPossible, match="private network"):
                get(f"https://{host}:{port}/")
    assert asked == ["/"]


def test_an_answer_that_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(fetching, "MAX_BYTES", 100)
    with serving(lambda handler: reply(handler, "x" * int(handler.path[1:]))) as port:
        assert len(get(f"http://localhost:{port}/100").content) == 100
        with pytest.raises(NotPossible, match="too large"):
            get(f"http://localhost:{port}/5000")


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nName: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_an_answer_that_trickles_is_cut_off(start):
    finished = []

    def trickle(handler):
        with suppress(OSError):
            handler.wfile.write(start)
            for _ in range(200):
                handler.wfile.write(b"x")
                time.sleep(0.02)
            finished.append(True)

    with serving(trickle) as port, pytest.raises(NotPossible, match="took too long"):
        get(f"http://localhost:{port}/", 0.1)
    assert not finished


def test_a_certificate_is_checked_against_the_name(monkeypatch, settings):
    authority, ours = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    theirs = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost").configure_cert(theirs)
    monkeypatch.setattr(fetching, "_tls", lambda: ours)
    settings.LTI_PRIVATE_HOSTS = ["localhost", "127.0.0.1"]
    with serving(lambda handler: reply(handler, handler.headers["Host"]), theirs) as port:
        with pytest.raises(NotPossible, match="not trusted"):
            get(f"https://localhost:{port}/")
        authority.configure_trust(ours)
        assert get(f"https://localhost:{port}/").text == f"localhost:{port}"
        with pytest.raises(NotPossible, match="not trusted"):
            get(f"https://127.0.0.1:{port}/")
