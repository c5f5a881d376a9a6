import pytest

from content import texts
from games import taps
from games.screens.devices import device_screen
from games.tables import store
from tests import factories
from tests.content.curation.pages import pupils_read

URDU = {"s1_text": "آپ کو کلاس میں کچھوا ملتا ہے۔", "s1_question": "اب کیا ہوگا؟"}


def test_an_edit_outdates_translations_until_someone_looks(curator):
    french = pupils_read(curator.library, 41, "fr")
    curator.open("card", 41)(s1_tags=["money"])
    assert pupils_read(curator.library, 41, "fr") == french

    assert "Translation outdated" in curator.open("card", 41)(s1_text="New.").text
    curator.open("card-translate", 41, "fr")()
    assert pupils_read(curator.library, 41, "fr") == "New."

    curator.open("card-translate", 41, "fr")(s1_confirm="on")
    curator.open("card-translate", 41, "es")(s1_text="Nuevo.")
    assert [pupils_read(curator.library, 41, code) for code in ("fr", "es")] == [french, "Nuevo."]


def test_undoing_one_translation_keeps_a_later_one(curator):
    french = pupils_read(curator.library, 41, "fr")
    first = curator.open("card-translate", 41, "fr")(s1_text="Raté.").context["events"][0].change
    page = curator.open("card-translate", 41, "es")(s1_text="Mejor.")
    curator.post("card-undo", first.pk, version=page.context["entry"].version)
    assert [pupils_read(curator.library, 41, code) for code in ("fr", "es")] == [french, "Mejor."]


def test_two_translators_keep_each_others_work(curator, colleague):
    mine = curator.open("card-translate", 41, "fr")
    colleague.open("card-translate", 41, "fr")(s1_text="Un.")
    curator.form_on(mine(s2_text="Deux."))()
    assert [pupils_read(curator.library, 41, "fr", n) for n in (1, 2)] == ["Un.", "Deux."]


@pytest.mark.parametrize(
    ("code", "message"), [("FR", "already on the list"), ("../x", "not a language code")]
)
def test_a_language_that_cannot_be_added(curator, code, message):
    assert message in curator.open("card-languages")(name="Other", code=code).text


def test_translating_moves_on_and_outlasts_removing_the_language(curator):
    curator.open("card-languages")(name="اردو", code="ur")
    page = curator.open("card-translate", 41, "ur")(**URDU, next="")
    assert page.context["entry"].card.number == 42
    curator.post("language-remove", "ur")
    assert "ur" not in dict(texts.languages(curator.library.pk))
    curator.open("card-languages")(name="اردو", code="ur")
    assert pupils_read(curator.library, 41, "ur") == URDU["s1_text"]


def test_a_pupil_reads_an_added_language_and_the_rest_in_the_schools(school, curator, teacher):
    school.language = "fr"
    school.save()
    curator.open("card-languages")(name="اردو", code="ur")
    curator.open("card-translate", 41, "ur")(**URDU)
    curator.open("new-collection")(name="One card", cards="41")
    only = [curator.library.collection_set.get().pk]
    session = factories.playing(teacher, themes=[], collections=only, rounds=1)
    table_id = session.room.tables.get().pk
    [seat] = session.kit.rules.waiting((context := store.load(table_id)).state)
    pupil = next(each for each in context.seated() if each.number == seat)

    def tap(number, **data):
        step = store.load(table_id).state.step
        form = {"seat": pupil.seat_id, "step": step, "n": number, **data}
        return taps.take(pupil.device_id, taps.Tap.parse(form))

    assert tap(1, aside=f"language {pupil.player_id} cs") != ""
    assert tap(1, aside=f"language {pupil.player_id} ur") == ""
    tap(1, tap=f"swap {context.state.emotions()[0]}")
    tap(2, tap=f"draw {factories.theme('school')}")
    parts = device_screen(pupil.device_id, "en").parts
    assert f'lang="ur" dir="auto">{URDU["s1_text"]}' in parts["stage"]
    assert parts["stage"].count('lang="fr"') == 2
    assert 'lang="fr"' in parts["turn"]
    assert "اردو" in parts["aside"]
