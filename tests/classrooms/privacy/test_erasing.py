import subprocess
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import Barrier

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from classrooms.classes.actions import classes
from classrooms.classes.actions.merging import merge_pupils
from classrooms.models import Enrolment, Pupil, School, Session, SessionSums, User
from classrooms.privacy.actions import erasing, finishing
from classrooms.privacy.actions.cards import mentions_of
from classrooms.privacy.names import Search
from classrooms.reports.overview import school_overview
from classrooms.reports.periods import month_period
from classrooms.safeguarding.actions.responding import add_in_person
from classrooms.sessions.running.actions import lifecycle
from classrooms.staff.actions import members
from content.curation.actions import cards as curation
from content.curation.actions.revisions import Words
from content.lib.errors import NotPossible
from content.models import Card, Collection, Library, Pack, Theme
from games.models import Room
from games.tables.actions.practice import start_practice
from games.tables.records import replay, state_of
from tests import factories
from tests.classrooms.privacy import traces
from tests.classrooms.privacy.traces import OWN_CLUE, places_holding
from tests.classrooms.safeguarding.helpers import take_steps
from tests.lesson import Lesson
from tests.sockets import pupil_socket, staff_socket

HERS = ("Xanth", "Quillfeather", "id-qq-771", OWN_CLUE, "cried in the corridor")
EVERYONES = (*HERS, "Wombats", "noisy afternoon", *(part for name in traces.NAMES for part in name))


class TableContext:
    def __init__(self, teacher):
        member = teacher.memberships.get()
        self.school = member.school
        self.school_class, self.pupil = traces.wombats(teacher)
        self.past = traces.played(teacher, self.school_class)
        self.other = traces.played(teacher, self.school_class)
        self.running = traces.started(teacher, self.school_class)
        traces.play(self.running, moves=5)
        self.lobby = factories.assigned(teacher, self.school_class)
        lifecycle.open_lobby(self.lobby)

        traces.type_clue(self.past, self.pupil, OWN_CLUE)
        traces.type_clue(self.past, Pupil.objects.get(family="Zennor"), "like xanthe")
        traces.write_note(self.past, "XANTHE’s turn: she cried in the corridor.")
        traces.write_note(self.other, "A noisy afternoon.")
        take_steps(
            add_in_person(self.running, teacher, pupil=self.pupil), teacher, "talked", "closed"
        )
        self.school.library.suggestions.create(kind="flag", author=teacher, note="Upset Xanthé")
        report = member.reports.create(format="csv", expires_at=timezone.now())
        report.pieces.create(compressed=zlib.compress(b"Quillfeather"))

    def figures(self):
        whole = school_overview(self.school, month_period(self.school.today())).school
        return whole.sums, whole.pupils, whole.held, whole.themes


@pytest.fixture
def context(teacher):
    return TableContext(teacher)


def erase(client, route, *ids, name):
    return client.post(reverse(route, args=ids), {"name": name}, follow=True)


def test_erasing_a_pupil_leaves_no_trace_and_the_same_figures(client, admin, context):
    figures, ids = context.figures(), (context.school.pk, context.pupil.pk)
    assert figures[0].guesses == 20
    assert (
        "An open request to talk is not erased"
        in client.get(reverse("privacy-pupil", args=ids)).text
    )
    assert "Nothing was erased" in erase(client, "privacy-pupil", *ids, name="Xanthe").text
    assert places_holding(*HERS) == {
        *("classrooms_pupil", "classrooms_session", "classrooms_reportpiece"),
        *("games_player", "games_clue", "content_suggestion"),
    }
    erase(client, "privacy-pupil", *ids, name="xanthe quillfeather")
    assert places_holding(*HERS) == set()
    assert context.figures() == figures
    assert places_holding("noisy afternoon") == {"classrooms_session"}
    assert context.school_class.pupils().count() == 4
    assert context.school.audit_entries.first().event == "pupil-erased"


def test_a_nickname_that_the_admin_gives_is_wiped_too(client, admin, teacher):
    school_class, pupil = traces.wombats(teacher)
    traces.write_note(factories.assigned(teacher, school_class), "Zanzy cried in the corridor.")
    traces.write_note(factories.assigned(teacher, school_class), "A noisy afternoon.")
    url = reverse("privacy-pupil", args=[pupil.school_id, pupil.pk])
    client.post(url, {"name": str(pupil), "nicknames": "Quillo, zanzy"})
    assert places_holding("Zanzy", "Quillo", "cried in the corridor") == set()
    assert places_holding("noisy afternoon") == {"classrooms_session"}


def test_a_name_is_struck_from_the_schools_cards_and_their_history(client, admin, school, teacher):
    _wombats, pupil = traces.wombats(teacher)
    theme = Theme.objects.create(library=school.library, slug="own", name="Own")

    def card(text):
        words = [Words(text, "How do you feel?", (), "en")]
        return curation.create_card(school.library, teacher, theme=theme, situations=words)

    whole, hers, fiction = map(card, ("Xanthé Quillfeather won.", "XANTHE’s cat", "Saint Xanthe"))
    situation = whole.situations.get()
    situation.current.translations.create(library=school.library, language="fr", text="À Xanthé")
    situation.current = situation.revisions.create(library=school.library, text="Someone won.")
    situation.save()
    school.library.suggestions.create(kind="proposal", text="Quillfeather, Xanthé, is late")

    url = reverse("privacy-pupil", args=[school.pk, pupil.pk])
    offered = dict(client.get(url).context["form"].fields["cards"].choices)
    assert list(offered) == [f"card-{hers.number}", f"card-{fiction.number}"]
    client.post(url, {"name": str(pupil), "cards": f"card-{hers.number}"})
    wordings = school.library.revision_set.order_by("pk").values_list("text", flat=True)
    assert list(wordings) == ["… … won.", "…’s cat", "Saint Xanthe", "Someone won."]
    assert places_holding("Xanthé", "Quillfeather") == set()


@pytest.mark.parametrize(
    ("given", "family", "text", "is_certain"),
    [
        ("Will", "May", "You may win, or they will.", False),
        ("Will", "May", "You sit with Will May.", True),
        ("Anna", "van der Berg", "Anna van der Berg is late.", True),
        ("小明", "王", "王小明迟到了", True),
        ("Sean", "O'Connor", "Sean O’Connor is late.", True),
    ],
)
def test_only_a_name_that_is_spelt_out_is_struck_unasked(school, given, family, text, is_certain):
    pupil = school.pupils.create(given=given, family=family)
    school.library.suggestions.create(kind="proposal", text=text)
    assert [each.is_certain for each in mentions_of(Search(school, [pupil]))] == [is_certain]


def test_a_running_game_goes_on_without_an_erased_pupil(admin, teacher, context):
    erasing.erase_pupil(context.pupil, by=admin)
    lesson = Lesson(teacher, context.running)
    assert len(lesson.names()) == 4
    assert lesson.dashboard.text()
    assert traces.play(context.running).state.over
    table = context.running.room.tables.get()
    assert replay(table) == state_of(table)
    lifecycle.end(context.running)
    assert SessionSums.objects.get(session=context.running).pupils == 5
    for session in (context.running, context.past):
        assert lesson.client.get(session.get_absolute_url(), follow=True).status_code == 200


def test_open_screens_and_the_database_files_lose_the_name(site, admin, teacher):
    school_class, pupil = traces.wombats(teacher)
    session = traces.started(teacher, school_class)
    screens = [staff_socket(site, teacher, session), pupil_socket(site, session.tokens["Ulrika"])]
    assert "Xanth" in screens[0].text()
    erasing.erase_pupil(pupil, by=admin)
    for screen in screens:
        screen.until(lambda screen=screen: "Xanth" not in screen.html)
        screen.close()
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        # Closing these files in this process would drop all of SQLite's locks on them.
        stored = subprocess.check_output(["cat", *database.parent.glob(f"{database.name}*")])
        assert b"Wrackham" in stored
        assert b"Quillfeather" not in stored


def test_erasing_a_class_keeps_its_figures_in_the_schools(client, admin, context):
    lifecycle.end(context.running)
    figures = context.figures()
    page = erase(client, "erase-class", context.school.pk, context.school_class.pk, name="Wombats")
    assert "<progress" in page.text
    assert client.get(reverse("class", args=[context.school_class.pk])).status_code == 404
    assert places_holding(*EVERYONES) == {"games_clue"}
    finishing.finish_due()
    assert "The class has been erased" in client.get(page.request["PATH_INFO"]).text
    assert places_holding(*EVERYONES) == set()
    assert context.figures() == figures
    assert "Erased class" not in client.get(reverse("privacy", args=[context.school.pk])).text
    assert not Session.objects.exclude(code=None).exists()


def test_a_class_is_erased_in_the_middle_of_a_game(admin, context):
    erasing.erase_class(context.school_class, by=admin)
    finishing.finish_due()
    assert places_holding(*EVERYONES) == set()
    assert context.figures()[2] == 3


def test_a_pupil_who_has_moved_on_outlives_the_class(admin, school, teacher):
    old, pupil = traces.wombats(teacher)
    traces.played(teacher, old)
    new = classes.create_class(school, teacher, "Herons", 11)
    Enrolment.objects.create(pupil=pupil, school_class=new, joined_on=school.today())
    erasing.erase_class(old, by=admin)
    assert list(Pupil.objects.all()) == [pupil]
    assert not pupil.attendances.exists()


def test_erasing_a_school_leaves_only_the_other_schools(
    client, admin, teacher, context, django_capture_on_commit_callbacks, settings, tmp_path
):
    settings.MEDIA_ROOT, school, library = tmp_path, context.school, context.school.library
    pack = Pack.objects.create(library=library, slug="own", name="Own")
    pack.pictures.create(slug="own-1").upload.save(
        "own.webp", ContentFile(b"photograph-of-a-child")
    )
    theme = Theme.objects.create(library=library, slug="own", name="Own")
    curation.create_card(
        library, teacher, theme=theme, situations=[Words("Snorkelwig", "?", (), "en")]
    )
    material = context.past.kit.material(library, context.past.options)
    start_practice("feelinks", material, library=library, seats=3, name="Practiser", language="en")
    leaver = factories.member(school, "curator")
    members.set_roles(leaver.memberships.get(), [], by=admin)
    elsewhere = factories.playing(factories.member(factories.school("Other"), "teacher"))
    school.memberships.create(user=elsewhere.teacher, is_teacher=True)
    words = (*EVERYONES, "Hill School", "Snorkelwig", "Practiser", "photograph-of-a-child")
    assert "media" in places_holding(*words)

    with django_capture_on_commit_callbacks(execute=True):
        page = erase(client, "erase-school", school.pk, name="Hill School")
        finishing.finish_due()
    assert "The school has been erased" in client.get(page.request["PATH_INFO"]).text
    assert places_holding(*words, admin.email, teacher.email, leaver.email) == set()
    assert list(User.objects.all()) == [elsewhere.teacher]
    assert (School.with_erased.count(), Library.objects.count(), Room.objects.count()) == (1, 2, 1)
    assert Card.objects.filter(library__is_builtin=True).exists()


def test_erasing_a_school_closes_its_sockets(site, admin, school, teacher):
    screen = staff_socket(site, teacher, factories.playing(teacher))
    erasing.erase_school(school, by=admin)
    with pytest.raises(ConnectionClosed):
        screen.until(lambda: False)


def test_another_schools_pupil_and_class_are_out_of_reach(client, admin, school):
    theirs, pupil = traces.wombats(factories.member(factories.school("Other"), "teacher"))
    for route, each in (
        ("privacy-pupil", pupil),
        ("privacy-export", pupil),
        ("erase-class", theirs),
    ):
        assert erase(client, route, school.pk, each.pk, name=str(each)).status_code == 404


@pytest.mark.parametrize(
    ("given", "family", "text", "left"),
    [
        ("Sean", "O'Connor", "Sean O’Connor wins O'Connor's cup.", "… … wins …'s cup."),
        ("Priya", "D’Souza", "D'SOUZA, Priya, is late.", "…, …, is late."),
        ("Priya", "DSouza", "Le chat de Priya D'Souza", "Le chat de … …"),
        ("Emma", "Stone", "Le chat d’Emma Stone et Emma Watts", "Le chat d’… … et Emma Watts"),
        ("Will", "Turner", "Will Turner says we will win.", "… … says we will win."),
        ("Anne-Marie", "van der Berg", "Anne Marie van der Berg won.", "… … … … … won."),
        ("小明", "王", "今天王小明很开心", "今天……很开心"),
        ("Emma", "Watts", "Emma Watts has a namesake.", "Emma Watts has a namesake."),
    ],
)
def test_only_the_name_is_struck_from_a_card(admin, school, given, family, text, left):
    school.pupils.create(given="Emma", family="Watts")
    proposal = school.library.suggestions.create(kind="proposal", text=text)
    erasing.erase_pupil(school.pupils.create(given=given, family=family), by=admin)
    proposal.refresh_from_db()
    assert proposal.text == left


def test_a_full_name_is_struck_from_what_curators_have_named(admin, school, teacher):
    pupil, own = traces.wombats(teacher)[1], {"library": school.library, "slug": "own"}
    french = {"fr": {"name": "Pour Xanthé Quillfeather"}}
    theme = Theme.objects.create(**own, name="Saint Xanthe", translations=french)
    Collection.objects.create(**own, name="Ours", note="Made for Xanthe Quillfeather.")
    pack = Pack.objects.create(**own, name="Drawings")
    pack.pictures.create(slug="own-1", description="A cat, by Xanthé Quillfeather")
    erasing.erase_pupil(pupil, by=admin)
    theme.refresh_from_db()
    assert (theme.name, theme.translations) == ("Saint Xanthe", {"fr": {"name": "Pour … …"}})
    assert places_holding("Quillfeather") == set()


def test_the_page_warns_of_another_record_of_the_same_child(client, admin, school):
    zoe, other = (school.pupils.create(given=name, family="Roy") for name in ("Zoé", "ZOE"))
    page = client.get(reverse("privacy-pupil", args=[school.pk, zoe.pk])).text
    assert "will not be erased with this one" in page
    assert reverse("privacy-pupil", args=[school.pk, other.pk]) in page


def test_a_record_that_has_just_been_merged_is_not_called_erased(admin, school):
    kept, duplicate = (school.pupils.create(given=name) for name in ("Zoé", "ZOE"))
    seen_earlier = Pupil.objects.get(pk=duplicate.pk)
    merge_pupils(admin.memberships.get(), kept, duplicate)
    with pytest.raises(NotPossible, match="merged"):
        erasing.erase_pupil(seen_earlier, by=admin)
    assert not school.audit_entries.filter(event="pupil-erased").exists()


def test_erasing_against_a_merge_ends_right_in_either_order(
    transactional_db, admin, school, teacher
):
    school_class = factories.school_class(teacher)
    factories.assigned(teacher, school_class)
    for _ in range(5):
        kept, duplicate = classes.add_pupils(school_class, [("Zoé", "Roy"), ("ZOE", "Roy")])
        ready, same = Barrier(2), Pupil.objects.get(pk=kept.pk)

        def attempt(action, ready=ready):
            with closing(connection), suppress(NotPossible):
                ready.wait(10)
                action()

        merge = partial(merge_pupils, admin.memberships.get(), kept, duplicate)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(attempt, [merge, partial(erasing.erase_pupil, same, by=admin)]))
        assert not Pupil.objects.filter(pk=same.pk).exists()
        was_merged = school.audit_entries.filter(event="pupils-merged").delete()[0]
        assert (
            school.pupils.filter(given="ZOE").delete()[1].get("classrooms.Pupil", 0) != was_merged
        )
