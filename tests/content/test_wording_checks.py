import random
import unicodedata

import pytest

from content import wording_checks
from content.duplicates import Texts
from content.lib.text import fold
from content.wording_checks import named_feelings

SEAT = "Your best friend saves the seat next to them for someone else."
PIGEON = "A pigeon flies in during a spelling test and lands on your desk."
EMOTION_NAMES = {
    "en": "joy surprise pride excitement amusement calm gratitude curiosity affection sadness "
    "anger fear worry embarrassment disgust jealousy disappointment guilt",
    "fr": "joie surprise fierté enthousiasme amusement calme gratitude curiosité affection "
    "tristesse colère peur inquiétude gêne dégoût jalousie déception culpabilité",
    "es": "alegría sorpresa orgullo entusiasmo diversión calma gratitud curiosidad cariño "
    "tristeza enfado miedo preocupación vergüenza asco celos decepción culpabilidad",
}


@pytest.mark.parametrize(
    ("text", "folded"),
    [("  ÉCOLE\n d’été ", "ecole d'ete"), ("Sœur", "soeur"), ("Niño", "nino"), ("", "")],
)
def test_fold_drops_case_accents_and_extra_spaces(text, folded):
    assert fold(text) == folded


def test_any_spelling_of_a_text_folds_alike_and_duplicates_it():
    rng = random.Random(1)
    for _ in range(200):
        text = "a" + "".join(rng.choices("abéÈñÜçœß ,’", k=rng.randrange(30)))
        respelt = unicodedata.normalize("NFD", text.upper())
        assert fold(respelt) == fold(text) == fold(fold(text))
        assert Texts({"same": text}).near(respelt) == ["same"]


@pytest.mark.parametrize("language", EMOTION_NAMES)
def test_every_emotion_is_a_named_feeling(language):
    names = EMOTION_NAMES[language]
    assert named_feelings(names, language) == names.split()


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "You are SAD, so sad, and a bit worried.", ["SAD", "worried"]),
        ("en-GB", "You wave proudly.", ["proudly"]),
        ("fr", "Tu es déçue et pleine d’inquiétude.", ["déçue", "inquiétude"]),
        ("fr", unicodedata.normalize("NFD", "Tu es gênée."), ["gênée"]),
        ("es", "¡Estás avergonzada!", ["avergonzada"]),
    ],
)
def test_feelings_are_returned_as_written(language, text, words):
    assert named_feelings(text, language) == words


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "A stranger with a scarf and a joystick happens to cross with a saddle."),
        ("fr", "En général, tu découpes le gâteau."),
        ("es", "Miras el casco cuando el avión aterriza."),
        ("la", "Tristis es."),
    ],
)
def test_look_alike_words_and_unknown_languages_give_no_warning(language, text):
    assert named_feelings(text, language) == []


def test_near_duplicates_come_closest_first():
    others = {1: PIGEON, 2: "Your friend saves the seat beside them for someone else.", 3: SEAT}
    assert Texts(others).near(SEAT) == [3, 2]


@pytest.mark.parametrize("text", ["", "?!", "Your", "Your best friend is moving abroad."])
def test_a_blank_or_a_shared_opening_is_no_duplicate(text):
    assert Texts({1: SEAT, 2: ""}).near(text) == []


@pytest.mark.parametrize(
    ("language", "patterns", "text", "found"),
    [
        ("ar", r"حزن حزين\w* أسف", "تَشعُر بالحُزنِ والأسف، فهي حزينة", ["بالحُزنِ", "والأسف", "حزينة"]),
        ("uk", r"спокій\w* сум", "Ти спокійно рахуєш суму", ["спокійно"]),
        ("pl", r"złość smut\w+", "Złość? Nie, złoto.", ["Złość"]),
        ("zh-hans", "难过 开心", "你很难过，她开门。", ["难过"]),
    ],
)
def test_feeling_words_are_found_in_any_script(
    language, patterns, text, found, tmp_path, monkeypatch
):
    (tmp_path / language).mkdir()
    (tmp_path / language / "feeling_words.txt").write_text(patterns, "utf-8")
    monkeypatch.setattr(wording_checks, "DECK", tmp_path)
    monkeypatch.setattr(wording_checks, "_feeling_words", wording_checks._feeling_words.__wrapped__)
    assert named_feelings(text, language) == found
