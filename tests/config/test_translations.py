"""The interface is whole in every language. `make messages ARGS=--list` shows what is left."""

import re
from collections import Counter
from io import BytesIO

import pytest
from babel.messages import pofile
from django.conf import settings

from tests.config.unmarked import FINDERS
from tools import messages

TRANSLATED = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
# A lone % is listed too, because it breaks the formatting of the string that holds it.
PLACEHOLDERS_AND_MARKUP = re.compile(r"%%|%\(\w+\)[.\d]*[a-z]|%[sd]?|\{\w*\}|<[^>]*>|&\w+;")

each_language = pytest.mark.parametrize("language", TRANSLATED)


@pytest.fixture(scope="module")
def source():
    return messages.source_strings()


def stored(language):
    return pofile.read_po(BytesIO(messages.po_path(language).read_bytes()), language)


def keys(catalogue):
    return {(each.context, messages.forms(each.id)) for each in messages.entries(catalogue)}


def pieces(text):
    return Counter(PLACEHOLDERS_AND_MARKUP.findall(text))


def test_every_catalogue_is_offered_and_every_language_has_one():
    assert messages.languages() == sorted(TRANSLATED)


@each_language
def test_every_string_is_translated(language, source):
    left = messages.untranslated(messages.updated(language, source))
    assert [each.id for each in left] == []


@each_language
def test_no_translation_outlives_its_string(language, source):
    assert keys(stored(language)) - keys(source) == set()


@each_language
def test_the_compiled_catalogue_says_what_its_source_says(language):
    compiled = messages.po_path(language).with_suffix(".mo").read_bytes()
    is_current = compiled == messages.as_mo(messages.updated(language, stored(language)))
    assert is_current, "Run `make messages`."


@each_language
def test_translations_keep_placeholders_and_markup(language):
    changed = [
        translation
        for message in messages.entries(stored(language))
        for translation in messages.forms(message.string)
        if translation and pieces(translation) not in map(pieces, messages.forms(message.id))
    ]
    assert changed == []


def test_french_punctuation_never_starts_a_line():
    texts = [
        text for each in messages.entries(stored("fr")) for text in messages.forms(each.string)
    ]
    assert [text for text in texts if re.search(r"[ \w][?!;»]| :|\w: |«[ \w]", text)] == []


def test_no_visible_text_escapes_translation():
    paths = [*(messages.ROOT / "templates").rglob("*.*"), *messages.ROOT.glob("*/static/**/*.js")]
    assert {path.suffix for path in paths} == set(FINDERS)
    found = {
        path.relative_to(messages.ROOT).as_posix(): texts
        for path in paths
        if (texts := FINDERS[path.suffix](path.read_text("utf-8")))
    }
    assert found == {}


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".html", '<p class="a b">{% translate "Fine" %} {{ name }} Oops</p>'),
        (".html", '<img alt="Oops">{% blocktranslate %}Fine{% endblocktranslate %}'),
        (".html", '{% include "row.html" with title="Oops" hint=_("Fine") %}'),
        (".txt", "{# Fine #}Oops"),
        (".jinja", '<p>{{ _("Fine") }} Oops</p>'),
        (".jinja", '{{ tap("roll", "Oops") }}{{ tap("roll", _("Fine")) }}'),
        (".typ", "// Fine\n#text(size: 9pt)[#data.title Oops]"),
        (".typ", '#text(weight: "bold", "Oops")'),
        (".typ", "#set text(size: 9pt)\nOops"),
        (".js", 'if (event.key === "Escape") note.textContent = `${count} Oops`; // Fine'),
        (".js", 'say("Oops", "polite");'),
    ],
)
def test_unmarked_text_is_noticed(suffix, text):
    assert FINDERS[suffix](text) == ["Oops"]
