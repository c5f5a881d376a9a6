"""Bytes to text: the byte-order mark, then strict UTF-8, then the user's code page.

Statistical detection is left out on purpose: a list of names is too short for it.
"""

import codecs
import re
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from .archives import damaged
from .document import SheetError

ENCODINGS = {
    "utf-8": gettext_lazy("Unicode (UTF-8)"),
    "utf-16-le": gettext_lazy("Unicode (UTF-16)"),
    "utf-16-be": gettext_lazy("Unicode (UTF-16, big-endian)"),
    "cp1252": gettext_lazy("Western European (Windows)"),
    "mac-roman": gettext_lazy("Western European (Mac)"),
    "cp850": gettext_lazy("Western European (DOS)"),
    "cp1250": gettext_lazy("Central European (Windows)"),
    "iso8859-2": gettext_lazy("Central European (ISO)"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1253": gettext_lazy("Greek"),
    "cp1254": gettext_lazy("Turkish"),
    "cp1255": gettext_lazy("Hebrew"),
    "cp1256": gettext_lazy("Arabic"),
    "cp1257": gettext_lazy("Baltic"),
    "cp1258": gettext_lazy("Vietnamese"),
    "cp874": gettext_lazy("Thai"),
    "cp932": gettext_lazy("Japanese"),
    "cp949": gettext_lazy("Korean"),
    "gb18030": gettext_lazy("Simplified Chinese"),
    "cp950": gettext_lazy("Traditional Chinese"),
}

_LANGUAGES_BY_CODE_PAGE = {
    "cp1250": "bs cs hr hu pl ro sk sl sq sr-latn",
    "cp1251": "be bg kk ky mk mn ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
    "cp950": "zh-hant zh-hk zh-tw",
}
_CODE_PAGES = {
    language: code_page
    for code_page, languages in _LANGUAGES_BY_CODE_PAGE.items()
    for language in languages.split()
}
# The mark of UTF-32 begins with that of UTF-16, so it is tried first.
_MARKS = {
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-8": codecs.BOM_UTF8,
}
_LATIN_LETTER_IN_UTF8 = re.compile(rb"[A-Za-z][\xc3-\xc5][\x80-\xbf]|\xc3[\x80-\xbf][a-z]")
# Not NUL, which pads fixed-width exports, nor the escape that starts a terminal colour.
_CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool


def code_page_for(language: str) -> str:
    tag = language.lower().replace("_", "-")
    return _CODE_PAGES.get(tag) or _CODE_PAGES.get(tag.partition("-")[0], "cp1252")


def decode(data: bytes, *, language: str = "en", encoding: str | None = None) -> Decoded:
    """`encoding` overrides detection. Nothing is ever replaced or dropped to make it fit."""
    if encoding:
        chosen = _offered(encoding)
        return Decoded(_strictly(data.removeprefix(codecs.BOM_UTF8), chosen), chosen, False)
    if unicode_form := _marked(data) or _unmarked_utf16(data):
        return Decoded(_strictly(data, unicode_form), unicode_form, False)
    try:
        return Decoded(data.decode("utf-8"), "utf-8", False)
    except UnicodeDecodeError as error:
        check_is_text(data[:4096].decode("latin-1"))
        code_page = code_page_for(language)
        if code_page in {"cp1250", "cp1252"} and _LATIN_LETTER_IN_UTF8.search(data):
            raise SheetError(
                _("The file mixes UTF-8 with another encoding (line %(line)d). Save it as UTF-8.")
                % {"line": _line_of(error)}
            ) from None
        return Decoded(_strictly(data, code_page), code_page, True)


def check_is_text(text: str) -> None:
    start = text[:4096]
    if len(_CONTROL_CHARACTER.findall(start)) > 1 + len(start) // 100:
        raise SheetError(_("This is not text or a spreadsheet. Save the list as CSV or xlsx."))


def _offered(encoding: str) -> str:
    aliases = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "iso8859-1": "cp1252"}
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        name = encoding
    name = aliases.get(name, name)
    if name not in ENCODINGS and name not in _MARKS:
        raise SheetError(
            _("“%(encoding)s” is not a known encoding. Choose one of: %(choices)s.")
            % {"encoding": encoding, "choices": ", ".join(ENCODINGS)}
        )
    return name


def _marked(data: bytes) -> str | None:
    return next((name for name, mark in _MARKS.items() if data.startswith(mark)), None)


def _unmarked_utf16(data: bytes) -> str | None:
    """In UTF-16, every separator, digit and Latin letter has a zero byte on the same side."""
    start = data[:4096]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) * 16 < len(start) or min(even, odd) * 8 >= max(even, odd):
        return None
    if len(data) % 2 or max(even, odd) < 3:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        if error.reason == "truncated data" and _marked(data):
            raise damaged() from None
        raise SheetError(
            _(
                "Line %(line)d cannot be read in the encoding %(encoding)s. "
                "Choose another encoding, or save the file as UTF-8."
            )
            % {"line": _line_of(error), "encoding": encoding}
        ) from None


def _line_of(error: UnicodeDecodeError) -> int:
    before = error.object[: error.start]
    return max(before.count(b"\n"), before.count(b"\r")) + 1
