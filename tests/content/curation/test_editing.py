import pytest
from hypothesis import given
from hypothesis import strategies as st

from content import texts
from content.curation.history import word_difference
from content.models import Card, Category, Change
from tests import factories
from tests.content.curation.pages import in_play, pupils_read, situation


def test_only_a_published_card_is_played_and_then_it_is_never_deleted(curator):
    curator.write_card()
    for status in ("review", "published", "retired", "draft"):
        curator.open("card", 1001)(status=status)
        assert bool(pupils_read(curator.library, 1001)) == (status == "published")
    assert "Retire it" in curator.post("card-delete", 1001).text
    assert Card.objects.filter(number=1001).exists()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"text": "", "s1_question": ""}, "needs at least one situation"),
        ({"s1_question": ""}, "Write a question"),
        ({"s2_question": "Why?"}, "Write the situation"),
        ({"text": "x" * 401}, "at most 400"),
        ({"min_age": 3}, "greater than or equal to 8"),
    ],
)
def test_a_card_that_cannot_be_saved_says_why(curator, typed, message):
    assert message in curator.write_card(**typed).text
    assert not curator.library.card_set.exists()


def test_a_category_must_be_in_the_theme(curator):
    page = curator.write_card(category=Category.objects.first().pk)
    assert "is not a category of At School" in page.text
    assert "tortoise" in page.text


def test_saving_without_a_change_leaves_no_trace(curator):
    curator.open("card", 41)()
    curator.open("card-translate", 41, "fr")()
    assert not Change.objects.exists()


def test_the_preview_warns_and_keeps_markup_as_text(curator):
    def preview(text, **query):
        url = curator.url("card-preview")
        return curator.client.post(url, {"text": text}, query_params=query).text

    assert "names an emotion (proud)" in preview("You feel proud.")
    assert "names an emotion" in curator.write_card("You feel proud.").text
    assert "has 130 characters" in preview("a" * 130)
    assert "&lt;b&gt;" in preview("<b>")
    existing = situation(41)
    assert "nearly the same as card 41" in preview(existing.current.text + " Again.")
    assert "⚠" not in preview(existing.current.text, situation=existing.pk)


def test_two_curators_do_not_overwrite_each_other(curator, colleague):
    mine, theirs = curator.open("card", 41), colleague.open("card", 41)
    theirs(s1_text="Their first.", s2_text="Their second.", s3_tags=["money"])
    page = mine(s1_text="My first.", s3_hidden="on")
    assert "Someone else changed this card" in page.text
    assert "Second Curator" in page.text
    assert pupils_read(curator.library, 41) == "Their first."

    curator.form_on(page)()
    read = [pupils_read(curator.library, 41, position=n) for n in (1, 2, 3)]
    assert read == ["My first.", "Their second.", None]
    assert curator.get("card", 41).context["entry"].lines[2].revision.tags == ["money"]


def test_a_situation_that_a_colleague_added_meanwhile_is_shown_and_kept(curator, colleague):
    curator.write_card(status="published")
    mine = curator.open("card", 1001)
    colleague.open("card", 1001)(s2_text="Their second.", s2_question="Why?")
    page = mine(s1_text="My first.")
    assert "Someone else changed this card" in page.text

    curator.form_on(page)()
    read = [pupils_read(curator.library, 1001, position=n) for n in (1, 2)]
    assert read == ["My first.", "Their second."]


def test_an_undo_from_a_stale_page_is_refused(curator, colleague):
    curator.open("card", 41)(s1_text="Mine.")
    change = Change.objects.get()
    colleague.open("card", 41)(s1_text="Theirs.")
    assert "Someone else" in curator.post("card-undo", change.pk, version=change.pk).text
    assert pupils_read(curator.library, 41) == "Theirs."


def test_history_shows_who_changed_what(colleague):
    colleague.write_card("You lose a red glove.")
    colleague.open("card", 1001)(s1_text="You lose a blue glove.")
    page = colleague.get("card-history")
    [difference] = page.context["events"][0].differences
    assert difference.pieces[1:3] == [("removed", "red "), ("added", "blue ")]
    assert "Second Curator" in page.text


@pytest.mark.parametrize(
    "edit",
    [{"s1_text": "New."}, {"s1_hidden": "on"}, {"status": "retired"}, {"min_age": 13}],
    ids=str,
)
def test_every_kind_of_change_can_be_undone(curator, edit):
    def stored():
        return curator.get("card", 1001).context["form"].initial["opened"]

    curator.write_card(status="published")
    before = stored()
    curator.open("card", 1001)(**edit)
    assert stored() != before
    curator.undo_last(1001)
    assert stored() == before


def test_going_back_to_the_builtin_wording_follows_it_again(curator, operator):
    page = curator.open("card", 41)(s1_text="Ours.")
    curator.post("card-use-builtin", 41, 1, version=page.context["entry"].version)
    operator.open("card", 41)(s1_text="Everyone’s.")
    assert pupils_read(curator.library, 41) == "Everyone’s."


def test_no_edit_reaches_a_running_game(curator, operator, teacher):
    session = factories.playing(teacher)
    state = session.kit.rules.load(session.room.tables.get().snapshot)
    dealt = next(card for card in state.fresh if card.number == 41).situations.values()

    def on_the_table():
        texts.forget()
        return [texts.wording(pk, language) for pk in dealt for language in ("en", "fr")]

    before = on_the_table()
    curator.open("card", 41)(s1_text="Reworded.")
    curator.open("card-translate", 41, "fr")(s2_text="Corrigé.")
    operator.open("card-translate", 41, "fr")(s3_text="Corrigé pour tous.")
    assert on_the_table() == before
    assert set(dealt).isdisjoint(in_play(curator.library).values())


@given(st.text("ab é’.\n"), st.text("ab é’.\n"))
def test_a_difference_holds_both_texts(before, after):
    pieces = word_difference(before, after)
    assert "".join(text for kind, text in pieces if kind != "added") == before
    assert "".join(text for kind, text in pieces if kind != "removed") == after


def test_an_empty_theme_leads_to_its_first_card(curator):
    theme = curator.library.theme_set.create(slug="trips", name="Trips")
    assert f"{curator.url('new-card')}?theme={theme.pk}" in curator.get("themes").text
    assert f'value="{theme.pk}" selected' in curator.get("new-card", theme=theme.pk).text
