"""An authenticator app that shares no code with allauth, and the pages that it is used on."""

import base64
import time
from unittest.mock import patch

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from lxml import html

from classrooms.second_factor.asking_again import MAX_SECONDS, PROVED_AT
from tests import factories


class App:
    def __init__(self, key):
        self.key = key

    def code(self):
        cache.clear()  # a code works once, and a test cannot wait for the next
        return TOTP(base64.b32decode(self.key), 6, SHA1(), 30).generate(time.time()).decode()


def signed_in(user):
    user.refresh_from_db()
    client = Client(headers={"Accept": "text/html"})
    client.force_login(user)
    return client


def add_app(user, client=None):
    client, url = client or signed_in(user), reverse("mfa_activate_totp")
    app = App(html.fromstring(client.get(url).text).find_class("app-key")[0].text_content())
    # A test's transaction is never committed, so allauth's signal would never be sent.
    with patch("django.db.transaction.on_commit", lambda then, **options: then()):
        codes = client.post(url, {"code": app.code()}).url
    page = html.fromstring(client.get(codes).text)
    app.recovery_codes = [each.text_content() for each in page.find_class("recovery-codes")[0]]
    user.refresh_from_db()
    return app


def give_password(client, user):
    return client.post(
        reverse("account_login"), {"login": user.email, "password": factories.PASSWORD}
    )


def give_code(client, code):
    return client.post(reverse("mfa_authenticate"), {"code": code})


def leave_unattended(client):
    session = client.session
    session[PROVED_AT] -= MAX_SECONDS + 1
    session.save()


def send_on(client, page, **typed):
    """Sends the form of a page that holds one."""
    [form] = html.fromstring(page.text).xpath("//main//form")
    data = {}
    for name, value in form.form_values():
        data.setdefault(name, []).append(value)
    return client.post(form.action, data | {f"again-{name}": typed[name] for name in typed})


def events(school):
    return list(school.audit_entries.order_by("pk").values_list("event", flat=True))
