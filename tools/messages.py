"""Brings the interface's catalogues up to date with the source, and compiles them.

Django's own commands cannot read the Jinja macros, and need the gettext programs.
"""

import argparse
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize
from jinja2.ext import babel_extract

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "config" / "locale"
SOURCES = ("classrooms", "config", "content", "games", "templates")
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


def languages() -> list[str]:
    return sorted(path.name for path in LOCALE.iterdir() if path.is_dir())


def po_path(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / "django.po"


def updated(language: str, strings: Catalog) -> Catalog:
    """The source's strings, each with the translation that the language has for it."""
    path = po_path(language)
    known = pofile.read_po(BytesIO(path.read_bytes() if path.exists() else b""), language)
    catalogue = SteadyCatalog(known)
    for message in entries(strings):
        old = known.get(message.id, message.context)
        usable = old and not old.fuzzy and old.pluralizable == message.pluralizable
        catalogue.add(
            message.id,
            old.string if old and usable else None,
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="*", help="such as fr; all of them by default")
    parser.add_argument("--list", action="store_true", help="show what is left to translate")
    options = parser.parse_args()
    strings = source_strings()
    for language in options.language or languages():
        catalogue = updated(language, strings)
        path = po_path(language)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_po(catalogue))
        path.with_suffix(".mo").write_bytes(as_mo(catalogue))
        left = untranslated(catalogue)
        for message in left if options.list else ():
            context = f"[{message.context}] " if message.context else ""
            print(f"{message.locations[0][0]}: {context}{message.id!r}")
        print(f"{language}: {len(left)} of {len(catalogue)} strings left to translate")


if __name__ == "__main__":
    main()
