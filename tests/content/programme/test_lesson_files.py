"""The built-in lessons, as their files have them."""

from collections import Counter

import pytest
from django.conf import settings

from content.models import Band, Competency, Emotion, Unit, Voice
from content.programme import catalogue, files
from content.programme.situations import Situations
from content.programme.versions import PASSAGES

LESSONS = list(files.rows("en"))
MAX_LENGTHS = {"title": 45, "objective": 100, "home": 330, "show": 200, "notes": 520}


def test_each_band_has_six_units_of_three_lessons():
    units = Counter((row["details"]["band"], row["details"]["unit"]) for row in LESSONS)
    assert units == {(band, unit): 3 for band in Band.values for unit in Unit.values}
    assert len({row["slug"] for row in LESSONS}) == len({row["title"] for row in LESSONS}) == 54


def test_each_lesson_has_an_objective_and_known_tags():
    for row in LESSONS:
        assert row["objective"].startswith("I can "), row["slug"]
        assert 1 <= len(row["competencies"]) <= 2, row["slug"]
        assert set(row["competencies"]) <= set(Competency.values), row["slug"]
        assert row["voice"] in Voice.values, row["slug"]


@pytest.mark.parametrize("band", Band)
def test_a_bands_situations_suit_its_youngest_and_come_once(deck, band):
    revisions = [entry.revision for entry in catalogue.lessons(deck, band)]
    places = [tuple(place) for revision in revisions for place in revision.situations]
    assert len(set(places)) == len(places) == 18 * 4
    assert set(places) == Situations(deck, age=band.ages[0]).playable(places)
    assert all(len(dict(revision.situations)) == 4 for revision in revisions)


@pytest.mark.parametrize("band", Band)
def test_a_bands_warm_ups_are_different_feelings(deck, band):
    feelings = {entry.revision.feeling for entry in catalogue.lessons(deck, band)}
    assert len(feelings) == 18
    assert feelings <= set(Emotion.objects.values_list("slug", flat=True))


@pytest.mark.parametrize("language", dict(settings.LANGUAGES), ids="in_{}".format)
def test_every_passage_is_there_and_fits(language):
    rows = list(files.rows(language))
    assert [row["slug"] for row in rows] == [row["slug"] for row in LESSONS]
    allowance = 1 if language == "en" else 1.25
    is_for_staff = language in dict(settings.STAFF_LANGUAGES)
    promised = {name for name in PASSAGES if is_for_staff or not name.endswith("_notes")}
    for row, original in zip(rows, LESSONS, strict=True):
        passages, english = files.passages(row), files.passages(original)
        assert set(passages) == promised, row["slug"]
        for name, text in passages.items():
            where = (row["slug"], name)
            assert 0 < len(text) <= MAX_LENGTHS[name.rpartition("_")[2]] * allowance, where
            assert text == text.strip(), where
            assert len(text.splitlines()) <= 4, where
            assert language == "en" or text != english[name], where
