"""The real settings, with a shorter wait for a silent socket and nothing slow to prepare."""

from config.settings import *  # noqa: F403
from config.settings import STORAGES

SOCKET_SILENCE_SECONDS = 6
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATICFILES_FINDERS = []
