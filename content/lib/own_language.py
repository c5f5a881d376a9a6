"""Lets Django speak a language that curators have added, from the phrases that they translated.

`register` gives a language tag, such as `so-x-1a2b3c4d-5e6f7a8b`, to activate like any other.
It ends in a digest of the phrases, so whatever is cached by language cannot outlive an edit, or
reach a school that has other words.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from gettext import NullTranslations

from django.utils.translation import trans_real

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_GETTEXT_PLACEHOLDER = re.compile(r"%\((\w+)\)[sd]")
_CONTEXT_OR_TAG = re.compile(r"^.*\x04|<[^>]*>")
# Templates trust a translation, and Python does not. These look-alikes are plain text to both.
_HARMLESS = str.maketrans("<>\"'%", "‹›”’％")


def as_phrase(message: str) -> str:
    """A string of the source as a curator reads it: no markup, and placeholders like {name}."""
    return _GETTEXT_PLACEHOLDER.sub(r"{\1}", _CONTEXT_OR_TAG.sub("", message)).replace("%%", "%")


class OwnLanguage(NullTranslations):
    """`phrases` are by their English. What they lack is said in `fallback`, a shipped language."""

    def __init__(self, code: str, fallback: str, phrases: Mapping[str, str]) -> None:
        super().__init__()
        self.code, self.fallback, self.phrases = code, fallback, phrases
        digest = hashlib.sha256(json.dumps([fallback, phrases], sort_keys=True).encode())
        self.tag = f"{code}-x-{digest.hexdigest()[:8]}-{digest.hexdigest()[8:16]}"
        self.add_fallback(trans_real.translation(fallback))

    def gettext(self, message: str) -> str:
        return self._own(message) or super().gettext(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._own(msgid1 if n == 1 else msgid2) or super().ngettext(msgid1, msgid2, n)

    def to_language(self) -> str:
        return self.tag

    def _own(self, message: str) -> str:
        typed = self.phrases.get(as_phrase(message), "")
        return PLACEHOLDER.sub(r"%(\1)s", typed.translate(_HARMLESS))


# Django has no public way to add a catalogue that is not a file.
_registered: dict[str, NullTranslations] = trans_real._translations  # type: ignore[attr-defined]


def register(code: str, fallback: str, phrases: Mapping[str, str]) -> str:
    language = OwnLanguage(code, fallback, phrases)
    _registered.setdefault(language.tag, language)
    return language.tag


def codes_of(language: str) -> tuple[str, ...]:
    """The codes to look a translation up by, best first."""
    own = _registered.get(language)
    return (own.code, own.fallback) if isinstance(own, OwnLanguage) else (language,)


def own_phrase(language: str, english: str) -> str:
    """As it was typed, for a caller that escapes it. Empty if there is none."""
    own = _registered.get(language)
    return own.phrases.get(english, "") if isinstance(own, OwnLanguage) else ""
