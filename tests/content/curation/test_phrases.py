"""A curator's own language gets the emotions and the pupil's buttons."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.translation import gettext, ngettext, override

from content import texts
from content.lib import sheets
from content.models.phrases import Phrasebook
from content.phrases import actions
from games.jinja import macros


@pytest.fixture
def somali(curator):
    curator.library.languages.create(code="so", name="Soomaali")
    return curator


def stored(person):
    return Phrasebook.in_force(person.library.pk, "so")


def opened(person, part):
    """Returns a function that sends that part's page, with some phrases typed."""
    url = f"{person.url('phrases', 'so')}?part={part}"
    form = person.client.get(url).context["form"]
    shown = {name: form[name].value() for name in form.fields}
    shown |= {f"initial-{name}": value for name, value in shown.items()}
    names = {english: name for name, english in form.originals.items()}
    return lambda typed: person.client.post(url, shown | {names[e]: t for e, t in typed.items()})


def upload(person, data):
    file = SimpleUploadedFile("phrases.csv", data.encode() if isinstance(data, str) else data)
    return person.post("phrases-sheet", "so", file=file).text


def test_two_curators_at_once_keep_each_others_phrases(somali):
    first, second = opened(somali, "feelings"), opened(somali, "feelings")
    first({"Joy": "Farxad"})
    second({"Sadness": "Murugo"})
    assert stored(somali) == {"Joy": "Farxad", "Sadness": "Murugo"}
    opened(somali, "feelings")({"Joy": ""})
    assert stored(somali) == {"Sadness": "Murugo"}


@pytest.mark.parametrize("typed", ["Miiska", "Miiska {lambar}", "Miiska {number} {", "x" * 501])
def test_a_wrong_placeholder_saves_nothing_and_keeps_what_was_typed(somali, typed):
    page = opened(somali, "table")({"Table {number}": typed, "Pass": "Gudub"})
    assert len(page.context["form"].errors) == 1
    assert "Gudub" in page.text
    assert stored(somali) == {}


def test_phrases_stay_text_and_stay_in_their_school(somali, outsider):
    outsider.library.languages.create(code="so", name="Soomaali")
    actions.save(outsider.library, "so", {"Pass": "Theirs"})
    typed = {"Table {number}": '<i x="%s">{number} 5%', "Joy": "<Farxad>", "{num} points": "{num}!"}
    actions.save(somali.library, "so", typed)
    ours, theirs = (texts.screen_language("so", "fr", p.library.pk) for p in (somali, outsider))

    top = macros("play/every_game.jinja", ours).top(3, "", (), ())
    assert "<b>‹i x=”％s”›3 5％</b>" in top
    assert "&lt;Farxad&gt;" in macros("play/pieces.jinja", ours).face(texts.emotions(ours)["joy"])
    assert texts.emotions(theirs)["joy"].name == "Joie"
    with override(ours):
        assert gettext("Pass") == "Passer"
        assert ngettext("%(num)s point", "%(num)s points", 2) == "%(num)s!"
    with override(theirs):
        assert gettext("Pass") == "Theirs"


def test_a_downloaded_sheet_comes_back_as_it_went(somali):
    actions.save(somali.library, "so", {"Joy": "=Farxad", "Table {number}": "Miiska {number}"})
    before, data = stored(somali), somali.get("phrases-sheet", "so", download="").content
    [sheet] = sheets.read_sheets(data).sheets
    assert sheet.rows[1].cells == ("Joy", "=Farxad")
    somali.library.phrasebooks.all().delete()
    assert "2 translations are saved" in upload(somali, data)
    assert stored(somali) == before


def test_a_sheet_is_read_as_people_save_it(somali):
    page = upload(somali, "Our words\n\nTRANSLATION;english\nFarxad;joy\n;Pass\nHaa;Nonsense\n")
    assert stored(somali) == {"Joy": "Farxad"}
    assert "their English: 6" in page


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("English,Translation\nJoy,Farxad\nTable {number},Miis\n", "Row 3: It needs {number}"),
        ("English,Translation\nJoy,Farxad\nJoy,Rayn\n", "Row 3: An earlier row"),
        ("English,Translation\nJoy,\n", "No row has a translation"),
        ("Joy,Farxad\n", "one column headed"),
    ],
)
def test_a_bad_sheet_names_its_cause_and_saves_nothing(somali, text, cause):
    assert cause in upload(somali, text)
    assert stored(somali) == {}


def test_a_shipped_language_has_no_phrasebook_even_if_the_school_had_added_it(somali):
    somali.library.languages.create(code="ar", name="Arabic")
    page = somali.get("card-languages").text
    assert somali.url("phrases", "so") in page
    assert somali.url("language-remove", "ar") not in page
    assert somali.get("phrases", "ar").status_code == 404


def test_the_letter_has_blanks_to_type_over_in_the_language_asked_for(curator):
    page = curator.get("letter", **{"in": "es"}).text
    assert '<article class="panel letter" lang="es" dir="ltr">' in page
    assert 'aria-label="fecha">[fecha]</bdi>' in page
    assert "<b>Qué guardamos.</b>" in page
    assert curator.get("letter", **{"in": "../en"}).status_code == 404
