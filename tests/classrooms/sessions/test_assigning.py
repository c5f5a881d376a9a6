from datetime import timedelta

import pytest
from django.utils.html import escape

from classrooms.models import Session
from content.models import Card, Category, Revision
from content.selection import Selection, playable_cards
from games.models import Table
from tests import factories
from tests.factories import theme
from tests.lesson import Lesson, Pupil


@pytest.fixture
def otters(teacher):
    return factories.school_class(teacher)


@pytest.fixture
def assign(client, teacher, otters):
    client.force_login(teacher)

    def post(query="", headers=None, **changes):
        form = {
            "classes": [otters.pk],
            "themes": [theme("school")],
            "rounds": 8,
            "table_size": 5,
            "seating": "random",
        }
        url = f"/schools/{otters.school_id}/assign/{query}"
        return client.post(url, form | changes, follow=True, headers=headers).content.decode()

    return post


def test_play_now_opens_the_lobby(assign):
    page = assign(now="")
    assert Session.objects.get().code[:3] in page


def test_a_later_date_goes_on_the_list_of_what_is_coming_up(assign, school):
    day = school.today() + timedelta(days=9)
    assert "Open the lobby" in assign(now="", planned_for=day)
    session = Session.objects.get()
    assert (session.planned_for, session.code) == (day, None)


def test_one_assignment_serves_several_classes_and_minds_the_youngest(assign, teacher, otters):
    classes = [otters.pk, factories.school_class(teacher, age=13, name="Owls").pk]
    assert "these pupils are 10" in assign(classes=classes, themes=[theme("friends")])
    assert "2 sessions are assigned" in assign(classes=classes)


@pytest.mark.parametrize(
    ("slug", "confirmation", "reason"),
    [
        ("friends", "override_age", "meant for age 12"),
        ("society", "adult_present", "needs an adult"),
    ],
)
def test_some_themes_need_her_confirmation(assign, slug, confirmation, reason):
    assert reason in assign(themes=[theme(slug)])
    assert not Session.objects.exists()
    assign(themes=[theme(slug)], **{confirmation: "on"})
    assert Session.objects.exists()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"themes": []}, "Choose at least one theme"),
        ({"classes": []}, "Choose at least one class"),
        ({"rounds": 13}, "less than or equal to 12"),
        ({"table_size": 9}, "not one of the available choices"),
        ({"planned_for": "2001-01-01"}, "already passed"),
        ({"excluded_cards": list(range(43, 81))}, "6 situations, too few for 8 rounds"),
    ],
)
def test_a_bad_choice_is_refused_with_the_reason(assign, change, reason):
    assert reason in assign(**change)
    assert not Session.objects.exists()


def test_a_colleagues_class_cannot_be_assigned(assign, school):
    theirs = factories.school_class(factories.member(school, "teacher"))
    assert "not one of the available choices" in assign(classes=[theirs.pk])


def test_she_can_read_every_situation_before_and_after_assigning(assign, client):
    texts = Revision.objects.filter(situation__card__theme=theme("school")).values_list("text")
    preview = assign(headers={"HX-Request": "true"})
    assert not Session.objects.exists()
    assign()
    page = client.get(f"/sessions/{Session.objects.get().pk}/situations/").content.decode()
    assert len(texts) == 120
    assert all(escape(text) in preview and escape(text) in page for (text,) in texts)


def test_a_category_narrows_its_own_theme_only(school):
    health = Category.objects.get(slug="health").pk
    selection = Selection(themes=[theme("society"), theme("school")], categories=[health])
    numbers = [each.card.number for each in playable_cards(school.library, selection)]
    assert numbers == [*range(41, 81), *range(121, 127)]


def test_excluded_cards_and_tags_never_reach_a_table(teacher):
    session = factories.playing(teacher, excluded_tags=["bullying"], excluded_cards=[41])
    cards = Lesson(teacher, session).context().state.fresh
    revisions = Revision.objects.filter(
        pk__in=[id_ for card in cards for id_ in card.situations.values()]
    )
    assert [card.number for card in cards] == list(range(42, 81))  # the rest of a card stays
    assert len(revisions) < 39 * 3
    assert not any("bullying" in revision.tags for revision in revisions)


def test_repeating_keeps_the_choices_but_asks_for_the_confirmation_again(assign, client, school):
    assign(themes=[theme("society")], adult_present="on", rounds=3)
    page = client.get(f"/schools/{school.pk}/assign/?repeat={Session.objects.get().pk}")
    options = page.context["options"]
    assert (options["rounds"].value(), bool(options.needs_adult)) == (3, True)
    assert not options["adult_present"].value()


def test_editing_and_cancelling(assign, client):
    assign()
    url = Session.objects.get().get_absolute_url()
    form = {"themes": [theme("family")], "rounds": 2, "table_size": 3, "seating": "new-faces"}
    client.post(f"{url}edit/", form)
    assert Session.objects.values_list("summary", "table_size").get() == ("As a Family", 3)
    client.post(f"{url}cancel/")
    assert not Session.objects.exists()


def test_choices_are_checked_again_on_the_day(teacher, otters):
    lesson = Lesson(teacher, factories.assigned(teacher, otters))
    Card.objects.update(status="retired")
    assert "0 situations, too few" in lesson.do("open")


def test_a_quick_session_needs_no_class(assign):
    assign("?quick", age=9, now="")
    assert Session.objects.values_list("school_class", "age", "status").get() == (None, 9, "lobby")


def test_a_teacher_alone_plays_against_marked_computer_players(client, teacher, school):
    player = Pupil()
    player.client.force_login(teacher)
    form = {"themes": [theme("school")], "rounds": 3, "table_size": 4}
    player.client.post(f"/schools/{school.pk}/practice/", form)
    player.aside("ready")
    assert player.screen.text("players").count("computer") == 3
    while not Table.objects.get().over:
        assert player.tap() == ""
    assert "out of 12" in player.screen.text()
    assert not Session.objects.exists()
