"""The interface is whole in every language. `make messages ARGS=--list` shows what is left."""

import fnmatch
import gettext
import re
from collections import Counter

import pytest
from babel.messages.plurals import get_plural
from django.conf import settings
from django.utils.translation import to_locale

from tests.config.unmarked import FINDERS
from tools import messages
from tools.messages import PUPILS, STAFF, stored

PROMISED = [
    (audience, code)
    for audience, languages in ((PUPILS, settings.LANGUAGES), (STAFF, settings.STAFF_LANGUAGES))
    for code, _name in languages
    if code != settings.LANGUAGE_CODE
]
# A lone % is listed too, because it breaks the formatting of the string that holds it.
PLACEHOLDERS_AND_MARKUP = re.compile(r"%%|%\(\w+\)[.\d]*[a-z]|%[sd]?|\{\w*\}|<[^>]*>|&\w+;")
COUNT = re.compile(r"%\((num|count)\)s")

each_catalogue = pytest.mark.parametrize(
    "catalogue", PROMISED, ids=[f"{audience}_in_{code}" for audience, code in PROMISED]
)


@pytest.fixture(scope="module")
def source():
    return messages.source_strings()


def keys(catalogue):
    return {(each.context, messages.forms(each.id)) for each in messages.entries(catalogue)}


def pieces(text):
    return Counter(PLACEHOLDERS_AND_MARKUP.findall(text))


def keeps_pieces(translation, originals, numbers):
    """`numbers` take this plural form. One that says "one" or "two" in words may drop the count."""
    if len(originals) > 1 and max(numbers) <= 2:
        translation, *originals = (COUNT.sub("", each) for each in (translation, *originals))
        return pieces(translation) in map(pieces, originals)
    return pieces(translation) == pieces(originals[-1])


def test_every_catalogue_is_offered_and_every_language_has_its_own():
    assert sorted(messages.catalogues()) == sorted(PROMISED)


@pytest.mark.parametrize(
    ("path", "is_theirs"),
    [
        ("templates/play/new_game.jinja", True),
        ("templates/classrooms/lessons/projector.jinja", True),
        ("templates/404.html", True),
        ("templates/play/dashboard.jinja", False),
        ("classrooms/reports/views.py", False),
    ],
)
def test_a_strings_file_says_whether_pupils_read_it(path, is_theirs):
    assert messages.is_read_by_pupils(path) == is_theirs


def test_every_pattern_of_the_pupils_files_fits_one(source):
    paths = {path for each in messages.entries(source) for path, _line in each.locations}
    patterns = (each.lstrip("!") for each in messages.PUPILS_FILES)
    assert [each for each in patterns if not fnmatch.filter(paths, each)] == []


def test_curators_are_offered_todays_phrases(source):
    assert messages.PHRASES.read_bytes() == messages.phrases(source), "Run `make messages`."


@each_catalogue
def test_every_string_is_translated(catalogue, source):
    current = messages.updated(*catalogue, source)
    assert [each.id for each in messages.untranslated(current)] == []
    assert keys(stored(*catalogue)) == keys(current), "Run `make messages`."


@each_catalogue
def test_the_compiled_catalogue_says_what_its_source_says(catalogue):
    compiled = messages.po_path(*catalogue).with_suffix(".mo").read_bytes()
    is_current = compiled == messages.as_mo(messages.updated(*catalogue, stored(*catalogue)))
    assert is_current, "Run `make messages`."


@each_catalogue
def test_translations_have_every_plural_form_and_keep_placeholders_and_markup(catalogue):
    found, (_audience, language) = stored(*catalogue), catalogue
    form_of = gettext.c2py(found.plural_expr)
    numbers = [[n for n in range(200) if form_of(n) == form] for form in range(found.num_plurals)]
    usual_form_of = gettext.c2py(get_plural(to_locale(language)).plural_expr)
    assert found.num_plurals == len(set(map(usual_form_of, range(200))))
    changed = [
        translation
        for message in messages.entries(found)
        for form, translation in enumerate(messages.forms(message.string))
        if translation and not keeps_pieces(translation, messages.forms(message.id), numbers[form])
    ]
    assert changed == []


def test_french_punctuation_never_starts_a_line():
    french = [*messages.entries(stored(PUPILS, "fr")), *messages.entries(stored(STAFF, "fr"))]
    texts = [text for each in french for text in messages.forms(each.string)]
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
