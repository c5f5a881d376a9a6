"""Encrypting secrets for the database, so that a copy of it is no use without the secret key."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac


class WrongKey(Exception):
    """The text was encrypted under another secret key."""


def _fernet() -> Fernet:
    key = salted_hmac("feelroom.encryption", "", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))


def encrypt(text: str) -> str:
    return _fernet().encrypt(text.encode()).decode()


def decrypt(encrypted: str) -> str:
    try:
        return _fernet().decrypt(encrypted).decode()
    except InvalidToken:
        raise WrongKey from None
