"""A situation's fitted feelings, from the deck through curators' hands to a game's record."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from content.curation.actions import cards, revisions, suggestions
from content.curation.actions.revisions import Words
from content.deck.actions.loading import by_place, load_deck
from content.deck.files import DeckFiles
from content.exchange.writing import write_cards
from content.lib.errors import NotPossible
from content.models import Change, Emotion, Revision, Suggestion, Translation
from tests import factories
from tests.content.curation.pages import add_to_evidence, situation
from tests.content.exchange.files import as_csv, preview, take_in

SHIPPED = {place: sorted(row["feelings"]) for place, row in by_place(DeckFiles().cards()).items()}
SIX = ["anger", "boredom", "calm", "fear", "hope", "joy"]
OTHER_SIX = ["anger", "boredom", "calm", "fear", "pride", "relief"]
ONE_DECK = ["calm", "hope", "joy", "pride", "relief", "surprise"]


def feelings(library, number=41):
    return sorted(revisions.in_force(library, situation(number)).feelings)


def test_other_edits_keep_them(curator):
    curator.open("card-translate", 41, "fr")(s1_text="À nous.")
    curator.open("card", 42)(s1_text="Reworded.", s1_tags=["money"])
    take_in(curator.library, as_csv(["number", "position", "text"], [43, 1, "From a sheet."]))
    assert Change.objects.count() == 3
    for number in (41, 42, 43):
        assert feelings(curator.library, number) == SHIPPED[number, 1]


def test_saving_a_card_as_it_is_changes_nothing(curator):
    curator.open("card", 41)()
    assert not Change.objects.exists()


def test_a_curator_changes_them_for_her_school_and_undoes_it(curator, outsider, class_teacher):
    page = curator.open("card", 41)(s1_feelings=SIX)
    assert feelings(curator.library) == SIX
    assert feelings(outsider.library) == SHIPPED[41, 1]
    assert [each.label for each in page.context["events"][0].differences] == ["Fitted feelings"]
    assert not Translation.objects.filter(is_outdated=True).exists()
    assert "Anger, Boredom, Calm, Fear, Hope, Joy" in class_teacher.get("card", 41).text
    curator.undo_last(41)
    assert revisions.in_force(curator.library, situation(41)) == situation(41).current
    curator.open("card", 41)(s1_feelings=[])
    assert feelings(curator.library) == []


def test_undoing_a_rewording_keeps_later_feelings(curator):
    curator.open("card", 41)(s1_text="Reworded.")
    page = curator.open("card", 41)(s1_feelings=SIX)
    rewording, version = page.context["events"][1].change, page.context["entry"].version
    curator.post("card-undo", rewording.pk, version=version)
    assert revisions.in_force(curator.library, situation(41)).text == situation(41).current.text
    assert feelings(curator.library) == SIX


@pytest.mark.parametrize(
    ("ticked", "said"),
    [
        (SIX[:5], "You have given 5"),
        ([*SIX, "pride"], "You have given 7"),
        (ONE_DECK, "from each deck"),
        ([*SIX[:5], "other"], "valid choice"),
    ],
)
def test_a_wrong_six_is_refused(curator, ticked, said):
    assert said in curator.open("card", 41)(s1_feelings=ticked).text
    with pytest.raises(NotPossible):
        cards.reword(curator.library, None, situation(41), Words("A.", "B?", feelings=ticked))
    assert not Change.objects.exists()


def test_a_colleagues_feelings_survive_a_stale_form(curator, colleague):
    send = curator.open("card", 41)
    colleague.open("card", 41)(s1_feelings=SIX)
    curator.form_on(send(s1_text="Mine."))()
    assert revisions.in_force(curator.library, situation(41)).text == "Mine."
    assert feelings(curator.library) == SIX


def test_a_clash_on_a_flag_names_the_other_feelings(curator, colleague):
    suggestions.flag(curator.library, colleague.user, situation(41).current_id)
    send = curator.open("suggestion", Suggestion.objects.get().pk)
    colleague.open("card", 41)(s1_feelings=SIX)
    assert (
        "“Anger, Boredom, Calm, Fear, Hope, Joy”"
        in send(outcome="reworded", feelings=OTHER_SIX).text
    )
    assert feelings(curator.library) == SIX


def test_a_proposal_brings_its_feelings(curator, class_teacher):
    theme = factories.theme("school")
    class_teacher.open("propose")(text="A heron lands.", question="Why?", theme=theme, feelings=SIX)
    curator.open("suggestion", Suggestion.objects.get().pk)(outcome="accepted")
    assert feelings(curator.library, 1001) == SIX


def sheet(cell):
    words = situation(41).current
    return as_csv(["number", "position", "text", "Émotions"], [41, 1, words.text, cell])


@pytest.mark.parametrize(
    "cell",
    [
        "joy, calm, hope, anger, fear, boredom",
        "JOIE; calme; espoir; colere; Peur et ennui.",
        "alegría / calma / esperanza\nanger fear boredom",
    ],
)
def test_a_sheet_names_them_in_any_language(school, cell):
    take_in(school.library, sheet(cell))
    assert feelings(school.library) == SIX


def test_every_name_is_one_word_that_means_one_feeling(deck):
    meant = {}
    for emotion in Emotion.objects.all():
        for name in (emotion.local("name", code) for code in ("en", "fr", "es")):
            assert name.isalpha()
            assert meant.setdefault(name, emotion) == emotion


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("joy, joy, hope, anger, fear, boredom", "You have given 5"),
        ("joy, calm, hope, anger, fear, hunger", "“hunger” is not known"),
        (", ".join(ONE_DECK), "from each deck"),
        ("???", "is not known"),
    ],
)
def test_a_wrong_cell_is_refused(school, cell, said):
    assert said in preview(school.library, sheet(cell)).steps[0].problems[0]


def test_an_older_sheet_does_not_undo_them_and_an_empty_cell_removes_them(school):
    older = sheet(", ".join(SHIPPED[41, 1]))
    take_in(school.library, sheet(", ".join(SIX)))
    assert take_in(school.library, older).held_back
    assert feelings(school.library) == SIX
    take_in(school.library, sheet(""))
    assert feelings(school.library) == []


def test_the_export_lists_them(deck):
    exported = by_place(json.loads(write_cards(deck, "json")))
    assert {place: sorted(row["feelings"]) for place, row in exported.items()} == SHIPPED


def test_an_upgrade_fills_them_in_and_revises_nothing(curator, deck):
    Revision.objects.update(feelings=[])  # as 1.0.0 left them
    curator.open("card-translate", 41, "fr")(s1_text="À nous.")
    curator.open("card", 42)(s1_tags=["money"])
    curator.open("card", 43)(s1_text="Something else happens.")

    def stored():
        return [
            list(model.objects.order_by("pk").values("pk"))
            for model in (Revision, Change, Translation)
        ]

    before = stored()
    load_deck()
    assert stored() == before
    assert not Translation.objects.filter(is_outdated=True).exclude(
        revision__text__contains="else happens"
    )
    assert [feelings(curator.library, number) for number in (41, 42, 43, 44)] == [
        SHIPPED[41, 1],
        SHIPPED[42, 1],
        [],
        SHIPPED[44, 1],
    ]
    assert not Revision.objects.filter(library=deck, feelings=[]).exists()
    curator.open("card", 44)(s1_feelings=[])
    load_deck()
    assert feelings(curator.library, 44) == []


def test_the_evidence_shows_where_children_chose_something_else(teacher, curator):
    group = factories.school_class(teacher, 3)
    fitted, plain = (factories.assigned(teacher, group, fitted=each) for each in (True, False))
    for session, number, spread in [
        (fitted, 41, {"joy": 3, "other": 2}),
        (plain, 41, {"joy": 8}),
        (fitted, 42, {"other": 4}),
        (plain, 42, {"joy": 8}),
        (fitted, 43, {"joy": 7, "other": 1}),
    ]:
        revision = situation(number).current
        add_to_evidence(session.round_sums.create(card=number, revision=revision, spread=spread))

    def shown(lens):
        findings = curator.get("card-evidence", show=lens).context["findings"]
        return {each.number: each.tally.other_percent for each, *_ in findings}

    assert shown("all") == {41: 40, 42: None, 43: 12.5}
    curator.open("card-translate", 41, "fr")(s1_text="À nous.")
    assert shown("something-else") == {41: 40}
    curator.open("card", 41)(s1_feelings=SIX)
    assert shown("all") == {41: None, 42: None, 43: 12.5}


def test_a_simulated_game_offers_them_and_can_be_measured(deck, tmp_path):
    call_command("simulate", "feelinks", "--fitted", seats=5, games=6, stdout=(out := StringIO()))
    records = [json.loads(line) for line in out.getvalue().splitlines()]
    assert {each["variant"] for each in records} == {"fitted"}
    rounds = [round_ for each in records for round_ in each["rounds"]]
    for round_ in rounds:
        assert sorted(round_["emotions"]) == SHIPPED[round_["card"], round_["situation"]]
    assert any("other" in round_["votes"].values() for round_ in rounds)

    def measure():
        (file := tmp_path / "games.json").write_text(json.dumps(records))
        return json.loads(call_command("measure", str(file), stdout=StringIO()))

    assert measure()["guesses"] == 0  # computer players never count
    for round_ in rounds:
        del round_["computers"]
    figures = measure()
    assert figures["guesses"] == 240
    right = sum(each["result"]["score"] for each in records)
    assert figures["accuracy"]["value"] == pytest.approx(right / 240, abs=0.001)
