"""Brings the interface's catalogues up to date with the source, and compiles them.

There are two. A string is in the pupils' catalogue if any file that has it is one of
`PUPILS_FILES`, and otherwise in the staff's, which has fewer languages.

Django's own commands cannot read the Jinja macros, and need the gettext programs.
"""

import argparse
import json
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import to_locale
from django.utils.translation.template import templatize
from jinja2.ext import babel_extract

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "config" / "locale"
SOURCES = ("classrooms", "config", "content", "games", "templates")
PUPILS, STAFF = "pupils", "staff"
# What a pupil or her family reads. The first pattern that fits a file counts, and ! excludes it.
PUPILS_FILES = (
    "!templates/play/dashboard*",
    "!templates/play/*_teacher.jinja",
    "!templates/games/*_options.html",
    "!templates/games/*_pins.html",
    "!templates/games/*_preview.html",
    "!templates/choices/account.html",
    "templates/play/*",
    "templates/games/*",
    "templates/choices/*",
    "templates/*/projector.*",
    "templates/feelinks_class/counts.jinja",
    "templates/classrooms/join/*",
    "templates/classrooms/lti/open.html",
    "templates/classrooms/lti/stop.html",
    "templates/classrooms/safeguarding/child/*",
    "templates/[45]*.html",
    "templates/base.html",
    "templates/error_page_links.html",
    "classrooms/join_codes.py",
    "classrooms/lti/views/launches.py",
    "classrooms/safeguarding/actions/asking.py",
    "classrooms/safeguarding/audience.py",
    "classrooms/safeguarding/signposts.py",
    "classrooms/sessions/joining/*",
    "classrooms/sessions/roll/names.py",
    "classrooms/supports/sheet.py",
    "content/lib/feedback.py",
    "content/models/steps.py",
    "content/programme/home_notes.py",
    "content/texts.py",
    "games/kits/*/__init__.py",
    "games/kits/base.py",
    "games/taps.py",
    "games/views.py",
)
# The same strings in parts, for curators to translate into a language of their own.
PHRASES = LOCALE / PUPILS / "phrases.json"
PHRASE_PARTS = {
    "table": (
        "templates/play/every_game.jinja",
        "templates/play/feelinks.jinja",
        "templates/play/feelinks_talk.jinja",
        "templates/play/pieces.jinja",
        "templates/play/resting.jinja",
        "templates/games/*",
        "templates/choices/display.html",
        "content/texts.py",
        "content/models/steps.py",
        "games/kits/base.py",
        "games/taps.py",
        "games/views.py",
    ),
    "help": ("*/safeguarding/*", "content/lib/feedback.py"),
    "games": ("*/felix*", "*/feelings*"),
    "class": (
        "*/projector.*",
        "*_debrief.jinja",
        "*/join/*",
        "*/joining/*",
        "*/door.jinja",
        "templates/choices/*",
        "*/sheet.py",
    ),
}
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": arguments for name, arguments in DEFAULT_KEYWORDS.items()},
    "gettext_noop": None,
}
HEADER = "# Feelroom's interface, model-translated. Run `make messages` after an edit."


class SteadyCatalog(Catalog):
    """Has no dates or tool versions in its header, so its files change only with its text."""

    def __init__(self, known: Catalog) -> None:
        super().__init__(known.locale, header_comment=HEADER, fuzzy=False)
        self._num_plurals, self._plural_expr = known.num_plurals, known.plural_expr

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        kept = ("Language", "Plural-Forms", "Content-Type")
        return [header for header in super().mime_headers if header[0] in kept]


def strings_in(path: Path) -> Iterator[tuple[Any, ...]]:
    method: Any = "python"
    if path.suffix == ".py":
        source = path.read_bytes()
    elif path.suffix == ".jinja":
        source, method = path.read_bytes(), babel_extract
    elif path.is_file() and path.is_relative_to(ROOT / "templates"):
        # Django turns a template into Python, all but the indentation.
        lines = templatize(path.read_text("utf-8")).splitlines()
        source = "\n".join(line.strip() for line in lines).encode()
    else:
        return
    yield from extract(method, BytesIO(source), KEYWORDS, ["Translators"], {"silent": "false"})


def source_strings() -> Catalog:
    found = Catalog()
    for path in sorted(path for folder in SOURCES for path in (ROOT / folder).rglob("*")):
        place = [(path.relative_to(ROOT).as_posix(), None)]
        for _line, text, comments, context in strings_in(path):
            found.add(text, locations=place, auto_comments=comments, context=context)
    return found


def is_read_by_pupils(path: str) -> bool:
    fitting = (pattern for pattern in PUPILS_FILES if fnmatch(path, pattern.lstrip("!")))
    return not next(fitting, "!").startswith("!")


def audience_of(message: Message) -> str:
    return PUPILS if any(is_read_by_pupils(path) for path, _line in message.locations) else STAFF


def catalogues() -> list[tuple[str, str]]:
    """The audience and the language of each one that has a folder."""
    folders = sorted(path for path in LOCALE.glob("*/*") if path.is_dir())
    return [(path.parent.name, path.name.replace("_", "-").lower()) for path in folders]


def po_path(audience: str, language: str) -> Path:
    return LOCALE / audience / to_locale(language) / "LC_MESSAGES" / "django.po"


def stored(audience: str, language: str) -> Catalog:
    path = po_path(audience, language)
    return pofile.read_po(BytesIO(path.read_bytes() if path.exists() else b""), to_locale(language))


def updated(audience: str, language: str, strings: Catalog) -> Catalog:
    """The audience's strings, each with the translation that the language has for it."""
    known = stored(audience, language)
    others = stored(STAFF if audience == PUPILS else PUPILS, language)  # a string may have moved
    catalogue = SteadyCatalog(known)
    for message in (each for each in entries(strings) if audience_of(each) == audience):
        old = known.get(message.id, message.context) or others.get(message.id, message.context)
        usable = old and not old.fuzzy and old.pluralizable == message.pluralizable
        blank = ("",) * catalogue.num_plurals if message.pluralizable else None
        catalogue.add(
            message.id,
            old.string if old and usable else blank,
            locations=message.locations,
            auto_comments=message.auto_comments,
            context=message.context,
        )
    return catalogue


def entries(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if message.id]


def forms(text: Any) -> tuple[str, ...]:
    """A message's text or translation as its plural forms, of which most have one."""
    return tuple(text) if isinstance(text, list | tuple) else (text or "",)


def untranslated(catalogue: Catalog) -> list[Message]:
    return [message for message in entries(catalogue) if not all(forms(message.string))]


def as_po(catalogue: Catalog) -> bytes:
    file = BytesIO()
    pofile.write_po(file, catalogue, width=0, sort_output=True, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    file = BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def phrases(strings: Catalog) -> bytes:
    """The contents of `PHRASES`. A date's format has no word in it, and is left out."""
    theirs = [
        (path, text)
        for message in entries(strings)
        for path, _line in message.locations
        for text in forms(message.id)
        if is_read_by_pupils(path) and re.search(r"[A-Za-z]{2}", text)
    ]
    parts = {
        part: list({text: 0 for each in patterns for path, text in theirs if fnmatch(path, each)})
        for part, patterns in PHRASE_PARTS.items()
    }
    return json.dumps(parts, ensure_ascii=False, indent=2).encode() + b"\n"


def save(audience: str, language: str, catalogue: Catalog) -> None:
    path = po_path(audience, language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_po(catalogue))
    path.with_suffix(".mo").write_bytes(as_mo(catalogue))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="*", help="such as fr; all of them by default")
    parser.add_argument("--list", action="store_true", help="show what is left to translate")
    options = parser.parse_args()
    strings = source_strings()
    PHRASES.write_bytes(phrases(strings))
    wanted = {each for each in catalogues() if each[1] in options.language or not options.language}
    wanted |= {(PUPILS, language) for language in options.language}
    # All are read before any is written, or a string that has moved would lose its translation.
    found = {each: updated(*each, strings) for each in sorted(wanted)}
    for (audience, language), catalogue in found.items():
        save(audience, language, catalogue)
        left = untranslated(catalogue)
        for message in left if options.list else ():
            context = f"[{message.context}] " if message.context else ""
            print(f"{message.locations[0][0]}: {context}{message.id!r}")
        print(f"{language}, {audience}: {len(left)} of {len(catalogue)} strings left to translate")


if __name__ == "__main__":
    main()
