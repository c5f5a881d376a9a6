import pytest

from tests import factories


@pytest.fixture
def admin(school, client):
    """Signed in on `client`."""
    user = factories.member(school, "admin", name="Test Admin")
    client.force_login(user)
    return user


@pytest.fixture
def broken_mail(settings, monkeypatch):
    def refuse(*args):
        raise ConnectionRefusedError

    settings.MAIL_CONFIGURED = True
    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
