"""Help that is set once, on a pupil's page, and follows them."""

import json
import shutil
import subprocess

import pytest
from django.contrib.messages import get_messages
from django.test import Client
from django.urls import reverse

from classrooms.classes.actions.merging import merge_pupils
from classrooms.classes.actions.pupils import keep_apart
from classrooms.classes.actions.years import NextYear, carry_forward
from classrooms.lessons.running.actions import steps
from classrooms.models import Pupil, Support
from classrooms.privacy.actions.erasing import erase_pupil
from classrooms.privacy.export import export_pupil
from classrooms.sessions.running.actions import lifecycle
from classrooms.sessions.whole_class.games import game_of
from classrooms.supports import actions
from classrooms.supports.choices import chosen
from content import texts
from content.models import Revision, Situation
from content.programme import catalogue
from games.models import Player
from games.tables.records import record_of, replay, state_of
from tests import factories
from tests.classrooms.links.helpers import covered
from tests.lesson import Lesson
from tests.lesson import Pupil as Device

GRIEF = "bereavement"


def pupil(name):
    return Pupil.objects.get(given=name)


@pytest.fixture
def give(teacher):
    return lambda name, **changes: actions.save(pupil(name), changes, by=teacher)


def start(teacher, session, late=()):
    lesson = Lesson(teacher, session)
    for name in session.school_class.pupils().values_list("given", flat=True):
        if name not in late:
            arrive(lesson, name)
    assert lesson.do("start") == ""
    return lesson


def arrive(lesson, name, device=None):
    lesson.pupils[name] = device or Device()
    assert lesson.pupils[name].join(lesson.session, name) == ""


def table_of(lesson, name):
    return next(n for n in range(lesson.session.room.tables.count()) if name in lesson.names(n))


def html(device):
    return device.client.get("/play/screen/").text


def replays(lesson):
    return all(replay(table) == state_of(table) for table in lesson.session.room.tables.all())


def is_grief(revision_id):
    return GRIEF in Revision.objects.get(pk=revision_id).tags


def to_come(state):
    return [pk for card in state.cards() for pk in card.situations.values()]


@pytest.fixture
def sad_place(deck):
    found = Situation.objects.filter(card__theme__min_age=8, card__min_age=8, card__number__lte=80)
    sad = next(each for each in found.select_related("current") if GRIEF in each.current.tags)
    return [sad.card.number, sad.position]


@pytest.fixture
def sad_lesson(school):
    """The first lesson, with its second situation now about bereavement."""
    entry = catalogue.lessons(school.library)[0]
    number, position = entry.revision.situations[1]
    sad = Revision.objects.filter(situation__card__number=number, situation__position=position)
    sad.update(tags=[GRIEF])
    return entry


def test_the_pupils_page_sets_it_and_clears_it_and_has_nowhere_for_a_reason(teacher, client):
    factories.school_class(teacher)
    client.force_login(teacher)
    ada = pupil("Ada")
    form = client.get(f"/pupils/{ada.pk}/").text.partition('id="support"')[2].partition("</form")[0]
    assert "support-never_first" in form
    assert "textarea" not in form
    assert 'type="text"' not in form
    sent = {"language": "fr", "buddy": pupil("Ben").pk, "avoided_tags": [GRIEF], "preview": "on"}
    client.post(f"/pupils/{ada.pk}/support/", {f"support-{k}": v for k, v in sent.items()})
    assert chosen(Support.objects.get()) == sent | {"buddy": pupil("Ben"), "preview": True}
    client.post(f"/pupils/{ada.pk}/support/", {})
    assert not Support.objects.exists()


def test_a_buddy_who_is_kept_apart_is_refused_and_the_other_choices_stay_on_show(teacher, client):
    factories.school_class(teacher)
    keep_apart(pupil("Ada"), pupil("Ben"))
    client.force_login(teacher)
    sent = {"support-buddy": pupil("Ben").pk, "support-language": "fr"}
    page = client.post(f"/pupils/{pupil('Ada').pk}/support/", sent).text
    assert "are to be kept apart" in page
    assert 'value="fr" selected' in page
    assert not Support.objects.exists()


def test_language_and_display_beat_the_devices_and_change_during_play(teacher, give):
    session = factories.lobby(teacher, 3)
    give("Ada", language="fr", large_text=True)
    lesson, device = start(teacher, session, late=["Ada"]), Device()
    device.client.post("/language/", {"interface": "es"})
    arrive(lesson, "Ada", device)
    assert 'lang="fr"' in html(device).partition('id="turn"')[2]
    assert 'data-given="large-text"' in html(device)
    give("Ada", language="", read_aloud=True)
    assert 'lang="en"' in html(device).partition('id="turn"')[2]
    assert 'data-given="large-text read-aloud"' in html(device)
    lesson.do("end")
    assert set(Player.objects.values_list("display", "given_language")) == {("", "")}


def test_a_shared_tablet_has_it_on_her_turn_only(teacher, give):
    session, tablet = factories.lobby(teacher, 3), Device()
    give("Ben", language="fr", large_text=True)
    lesson = Lesson(teacher, session)
    for name in ("Ada", "Ben", "Cleo"):
        arrive(lesson, name, tablet)
    lesson.do("start")
    lesson.until("vote")
    while lesson.context().state.phase == "vote":
        is_hers, turn = lesson.due()[0] == "Ben", html(tablet).partition('id="turn"')[2]
        assert ("data-given" in turn, 'lang="fr"' in turn) == (is_hers, is_hers)
        tablet.tap("vote")


def test_fewer_feelings_and_never_first_go_with_her_to_another_table(teacher, give):
    session = factories.lobby(teacher, 6, table_size=3)
    give("Ada", fewer_feelings=True, never_first=True)
    lesson = start(teacher, session)
    here, there = table_of(lesson, "Ada"), 1 - table_of(lesson, "Ada")
    assert lesson.names(here)[0] != "Ada"
    assert [len(lesson.context(n).state.emotions()) for n in (here, there)] == [4, 6]
    lesson.do("move", lesson.id_of("Ada"), lesson.context(there).table_id)
    assert [len(lesson.context(n).state.emotions()) for n in (here, there)] == [4, 4]
    assert lesson.context(there).state.spared == [3]
    give("Ada", fewer_feelings=False, never_first=False)
    assert [len(lesson.context(n).state.emotions()) for n in (here, there)] == [6, 6]
    assert lesson.context(there).state.spared == []
    assert replays(lesson)


def test_buddies_sit_together_unless_they_are_kept_apart(teacher, give):
    session = factories.lobby(teacher, 12, table_size=3)
    pairs = [("Ada", "Ben"), ("Cleo", "Dev"), ("Eli", "Fay"), ("Gus", "Hana")]
    for name, buddy in pairs:
        give(name, buddy=pupil(buddy))
    keep_apart(pupil("Gus"), pupil("Hana"))
    session.tokens = factories.join_all(session)
    lifecycle.start(session)
    lesson = Lesson(teacher, session)
    together = [table_of(lesson, one) == table_of(lesson, other) for one, other in pairs]
    assert together == [True, True, True, False]


@pytest.mark.parametrize("late", ["Ada", "Ben"])
def test_whichever_buddy_is_late_joins_the_other_and_a_move_takes_both(teacher, give, late):
    session = factories.lobby(teacher, 7, table_size=2)
    give("Ada", buddy=pupil("Ben"))
    lesson = start(teacher, session, late=[late, "Gus"])
    theirs = table_of(lesson, "Ben" if late == "Ada" else "Ada")
    arrive(lesson, "Gus")
    lesson.do("move", lesson.id_of("Gus"), lesson.context(theirs).table_id)  # now the largest
    arrive(lesson, late)
    assert table_of(lesson, late) == theirs
    other = int(not theirs)
    assert "Ben moves" in lesson.do("move", lesson.id_of("Ada"), lesson.context(other).table_id)
    assert table_of(lesson, "Ben") == other
    give("Ada", buddy=pupil("Gus"))
    assert table_of(lesson, "Gus") == other


def test_a_plan_made_by_hand_warns_once_of_buddies_that_it_splits(teacher, give, client):
    session = factories.lobby(teacher, 4)
    for name, buddy in ("Ada", "Ben"), ("Ben", "Ada"), ("Cleo", "Ada"):
        give(name, buddy=pupil(buddy))
    numbers = {"Ada": 1, "Cleo": 1, "Ben": 2, "Dev": 2}
    client.force_login(teacher)
    sent = {f"pupil-{pupil(name).pk}": number for name, number in numbers.items()}
    answer = client.post(reverse("session-seating", args=[session.pk]), sent)
    assert list(map(str, get_messages(answer.wsgi_request))) == [
        "The seating plan is saved.",
        "These buddies are at different tables: Ada, Ben.",
    ]


def test_help_holds_under_cover_who_is_told_of_none(teacher, give, sad_place):
    session = factories.lobby(teacher, 6, table_size=3, pinned=[sad_place])
    give("Ada", buddy=pupil("Ben"), fewer_feelings=True, avoided_tags=[GRIEF])
    factories.join_all(session)
    lesson = covered(session)
    assert lesson.do("start") == ""
    here = table_of(lesson, "Ada")
    assert table_of(lesson, "Ben") == here
    assert len(lesson.context(here).state.emotions()) == 4
    assert not any(map(is_grief, to_come(lesson.context(here).state)))
    answer = lesson.do("move", lesson.id_of("Ada"), lesson.context(1 - here).table_id)
    assert answer.startswith("Ada joins table")
    assert "Ben" not in answer
    assert table_of(lesson, "Ben") == here
    page = lesson.client.get(session.get_absolute_url()).text.lower()
    assert not any(word in page for word in ("buddy", "fewer", GRIEF))


def test_no_table_holds_an_avoided_subject_and_a_pin_gets_a_stand_in(teacher, give, sad_place):
    themes = [factories.theme("family"), factories.theme("school")]
    session = factories.lobby(teacher, 5, table_size=2, themes=themes, pinned=[sad_place])
    give("Eli", avoided_tags=[GRIEF])
    lesson = start(teacher, session, late=["Eli"])
    for table in session.room.tables.all():
        state = state_of(table)
        assert len(state.pinned) == 1
        dealt = Revision.objects.filter(pk__in=to_come(state)).values_list("tags", flat=True)
        assert not any(GRIEF in tags for tags in dealt)
    assert GRIEF not in json.dumps(lesson.session.options)


def test_a_subject_avoided_in_mid_round_stops_it_and_another_is_played(teacher, give, sad_place):
    session = factories.lobby(teacher, 3, themes=[], pinned=[sad_place], rounds=1, fitted=True)
    lesson = start(teacher, session)
    assert is_grief(lesson.context().state.current.revision)
    give("Ada", avoided_tags=[GRIEF])
    state = lesson.context().state
    assert state.phase == "vote"
    assert not is_grief(state.current.revision)
    assert set(state.emotions()) == set(Revision.objects.get(pk=state.current.revision).feelings)
    assert replays(lesson)


def test_a_table_that_is_drawing_goes_on_when_a_played_pin_is_avoided(teacher, give, sad_place):
    lesson = start(teacher, factories.lobby(teacher, 2, pinned=[sad_place], fitted=True))
    lesson.until("draw")
    give("Ada", avoided_tags=[GRIEF])
    assert lesson.pupils[lesson.due()[0]].tap("draw") == ""


def test_one_that_was_already_played_stays_off_the_projector(teacher, give, sad_place):
    session = factories.lobby(teacher, 5, themes=[], pinned=[sad_place], rounds=1, fitted=True)
    lesson = start(teacher, session)
    text = texts.wording(lesson.context().state.current.revision, "en").text
    lesson.until("over")
    lesson.do("slide", text="questions")
    assert text in lesson.projector.text("room")
    give("Ada", avoided_tags=[GRIEF])
    lesson.do("slide", text="questions")
    assert text not in lesson.projector.text("room")


def test_a_whole_class_lesson_drops_it_even_in_mid_game(teacher, school, give, sad_lesson):
    otters = factories.school_class(teacher)
    session = steps.start_lesson(school, teacher, otters, sad_lesson.revision, mode="whole-class")
    lesson = Lesson(teacher, session)
    lesson.do("start")
    while not is_grief(game_of(session).state.current.situation.revision):
        lesson.do("on", game_of(session).step)
    give("Ada", avoided_tags=[GRIEF])
    while game_of(session).next_label():
        lesson.do("on", game_of(session).step)
    played = [each.revision for each in game_of(session).rounds()]
    assert len(played) == len(sad_lesson.revision.situations)
    assert not any(map(is_grief, played))


def test_a_start_that_would_have_too_few_cards_says_why(teacher, give):
    session = factories.lobby(teacher, 2, excluded_cards=list(range(42, 81)), rounds=3)
    Revision.objects.filter(situation__card__number=41).update(tags=[GRIEF])
    give("Ada", avoided_tags=[GRIEF])
    factories.join_all(session)
    assert "Too few situations are left" in Lesson(teacher, session).do("start")
    told = covered(session).do("start")
    assert "too few for 3 rounds" in told
    assert "avoid" not in told


def test_assign_and_open_now_keeps_a_session_that_she_is_told_to_edit(
    teacher, school, give, client
):
    otters = factories.school_class(teacher)
    Revision.objects.update(tags=[GRIEF])
    give("Ada", avoided_tags=[GRIEF])
    client.force_login(teacher)
    game = {"themes": [factories.theme("school")], "rounds": 3, "now": ""}
    who = {
        "classes": [otters.pk],
        "table_size": 5,
        "seating": "random",
        "planned_for": school.today(),
    }
    page = client.post(reverse("assign", args=[school.pk]), game | who, follow=True)
    assert "Too few situations are left" in page.text
    assert page.request["PATH_INFO"] == otters.sessions.get(status="assigned").get_absolute_url()


def words_of(response):
    read = subprocess.run(["pdftotext", "-", "-"], input=response.content, capture_output=True)
    return "".join(read.stdout.decode().split())


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")
def test_the_preview_is_in_her_language_and_is_what_her_table_meets(
    teacher, school, give, sad_lesson, client
):
    otters = factories.school_class(teacher, 3)
    give("Ada", preview=True, language="fr")
    give("Ben", avoided_tags=[GRIEF])
    client.force_login(teacher)
    url = f"/classes/{otters.pk}/plan/{sad_lesson.lesson.pk}/"
    page = client.get(url).text
    assert f"{url}previews/" in page
    printed = words_of(client.get(f"{url}previews/"))
    assert printed.startswith("Ada")
    plan = words_of(client.get(client.get(url).context["plan"]))

    session = steps.start_lesson(school, teacher, otters, sad_lesson.revision)
    assert words_of(client.get(f"/sessions/{session.pk}/previews/")) == printed
    state = start(teacher, session).context().state
    met = [state.current.revision, *to_come(state)]
    assert len(met) == len(sad_lesson.revision.situations)
    assert not any(map(is_grief, met))
    for pk in met:
        assert "".join(texts.wording(pk, "fr").text.split()) in printed
        assert "".join(texts.wording(pk, "en").text.split()[:4]) in plan


def test_a_paper_pack_leaves_it_out_for_her_teachers_only(teacher, school, give):
    factories.school_class(teacher)
    give("Ada", avoided_tags=[GRIEF])
    for user, tags in ((teacher, [GRIEF]), (factories.member(school, "teacher"), [])):
        client = Client()
        client.force_login(user)
        form = client.get(f"/libraries/{school.library_id}/print/").context["form"]
        assert form["excluded_tags"].value() == tags


def test_nothing_that_others_see_depends_on_whose_support_it_is(teacher, give):
    """Every screen is drawn with her support and without: a socket sends these same parts."""
    session = factories.lobby(teacher, 4, rounds=1)
    own = {"language": "fr", "large_text": True, "read_aloud": True, "preview": True}
    give("Ada", fewer_feelings=True, never_first=True, avoided_tags=[GRIEF], buddy=pupil("Ben"))
    lesson = start(teacher, session)

    def seen():
        screens = [html(lesson.pupils[name]) for name in ("Ben", "Cleo", "Dev")]
        staff = [lesson.client.get(f"/sessions/{session.pk}/projector/screen/").text]
        return [*screens, *staff, json.dumps(record_of(session.room.tables.get()))]

    for phase in ("vote", "guess", "why", "over"):
        lesson.until(phase)
        before = seen()
        give("Ada", **own)
        assert seen() == before
        give("Ada", language="", large_text=False, read_aloud=False, preview=False)
        for word in ("spared", "fewer", "data-given", "buddy", GRIEF):
            assert not any(word in each for each in before)
    # What the table does for her is in no view but as one emotion list and one drawn name.
    state, rules = lesson.context().state, session.kit.rules
    views = [rules.view(state, seat) for seat in state.seats]
    state.spared = []
    assert [rules.view(state, seat) for seat in state.seats] == views


def test_it_survives_a_merge_and_a_new_year_and_is_exported_and_erased(teacher, school, give):
    otters, admin = factories.school_class(teacher), factories.member(school, "admin")
    give("Ada", language="fr", avoided_tags=["money"], buddy=pupil("Ben"))
    give("Ben", language="es", avoided_tags=[GRIEF], large_text=True, buddy=pupil("Cleo"))
    give("Dev", buddy=pupil("Ben"))
    merge_pupils(teacher.memberships.get(), pupil("Ada"), pupil("Ben"))
    carry_forward(otters, NextYear("Herons", 11, ""))
    assert pupil("Dev").support.buddy == pupil("Ada")
    exported = export_pupil(pupil("Ada"), by=admin)["support"]
    assert {name: value for name, value in exported.items() if value} == {
        "language": "fr",
        "large_text": True,
        "buddy": True,
        "avoided_tags": [GRIEF, "money"],
    }
    erase_pupil(pupil("Ada"), by=admin)
    assert [chosen(each) for each in Support.objects.all()] == [{}]
