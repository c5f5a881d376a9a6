"""A pass to one session: for cover, or for the teacher's own phone."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from classrooms import passes
from classrooms.cover import actions
from classrooms.lan import addresses
from classrooms.models import ClassLink, KeepApart, Session, SessionPass
from classrooms.privacy.actions import erasing
from content.programme import catalogue
from tests import factories
from tests.access.test_every_route import ROUTES, is_let_in
from tests.access.who_may import ONLY_TO_POST, PAGES
from tests.access.world import World
from tests.classrooms.links.helpers import class_link, covered, holder, path_of
from tests.classrooms.safeguarding.helpers import HelpScreen, ask, signed_in
from tests.lesson import Pupil
from tests.sockets import Listener, open_socket

OPENED_BY_A_PASS = {
    *("session", "session-screen", "session-command", "projector", "projector-screen"),
    *("session-guide", "session-asked", "picture"),
}


def status(lesson):
    return lesson.client.get(f"/sessions/{lesson.session.pk}/screen/").status_code


def events(school):
    return list(school.audit_entries.order_by("pk").values_list("event", flat=True))


def dead_links(lesson):
    pages = (f"/sessions/{lesson.session.pk}/{each}" for each in ("", "screen/", "projector/"))
    html = "".join(lesson.client.get(page).text for page in pages)
    assert "Tester" not in html
    links = set(re.findall(r'<a [^>]*href="(/[^"#]*)', html))
    return [each for each in links if not is_let_in(lesson.client.get(each))]


@pytest.mark.parametrize("kind", SessionPass.Kind)
def test_a_pass_opens_its_own_session_and_nothing_else(deck, kind):
    world, wrong = World(), []
    world.session.note = "A private note"
    world.session.save()
    assert world.request_id  # Ben has asked to talk
    if kind == "cover":
        client = covered(world.session).client
    else:
        client = holder(actions.offer_to_phone(world.session, world.teacher)).client
    for name, params in ROUTES.items():
        url = reverse(name, kwargs={param: world.argument(name, param) for param in params})
        for method in ("GET", "POST"):
            with transaction.atomic():
                answer = client.generic(method, url)
                transaction.set_rollback(True)
            who = ONLY_TO_POST.get(name, PAGES[name]) if method == "POST" else PAGES[name]
            may = name in OPENED_BY_A_PASS or "anonymous" in who
            if answer.status_code != 405 and is_let_in(answer) != may:
                wrong.append((method, name, answer.status_code))
            if re.search(b"Tester|private note|Ben would like", answer.getvalue()):
                wrong.append((method, name, "tells too much"))
    assert not wrong
    other = factories.assigned(world.teacher, world.school_class)
    own = client.cookies[f"{passes.COOKIE_PREFIX}{world.session_id}"].value
    client.cookies[f"{passes.COOKIE_PREFIX}{other.pk}"] = own
    assert client.get(other.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("mode", ["tables", "whole-class"])
def test_a_planned_lesson_is_taught_from_its_sheet(school, teacher, mode):
    otters, entry = factories.school_class(teacher), catalogue.lessons(school.library)[0]
    hers, page = signed_in(teacher), reverse("lesson-cover", args=[otters.pk, entry.lesson.pk])
    assert page in hers.get(reverse("class-lesson", args=[otters.pk, entry.lesson.pk])).text
    assert "That day has passed" in hers.post(page, {"day": "2001-01-01"}).text
    sheet = hers.post(page, {"day": school.today(), "mode": mode}, follow=True).text
    found = SessionPass.objects.get()
    assert path_of(found) in sheet
    assert "Ada" not in sheet
    assert hers.get(page).url == reverse("session-cover", args=[found.session_id])
    lesson = holder(found)
    assert not dead_links(lesson)
    lesson.do("open")
    if mode == "tables":
        for name in ("Ada", "Ben", "Cleo", "Dev"):
            assert not Pupil().join(lesson.session, name)
    assert "Ada" in lesson.dashboard.text()
    assert entry.words.steps[0].notes.splitlines()[0] in lesson.dashboard.html.replace("&#39;", "'")
    for command in ("step 1", "step 2", "step 5"):
        assert not dead_links(lesson)
        assert not lesson.do(command)
    lesson.do("end")
    over = lesson.client.get(lesson.session.get_absolute_url())
    assert (over.status_code, "The session is over" in over.text) == (404, True)
    assert events(school)[-2:] == ["cover-arranged", "cover-opened"]


def test_a_preview_or_the_teachers_own_try_takes_nothing_up(client, school, teacher):
    session = factories.lobby(teacher)
    path = path_of(actions.arrange_cover(session, teacher, school.today()))
    preview = client.get(path.lower().replace("-", ""))
    assert "I am covering" in preview.text
    assert not [each for each in (session, teacher, school) if str(each) in preview.text]
    assert signed_in(teacher).post(path).status_code == 302
    assert not passes.is_covered(session)
    assert client.post(path[:-1] + "Z").status_code == 404


def test_it_works_on_the_schools_day_only(client, school, teacher, clock):
    school.time_zone = "Pacific/Auckland"  # 13 hours ahead
    school.save()
    found = actions.arrange_cover(factories.lobby(teacher), teacher, date(2031, 1, 8))
    midnight = datetime(2031, 1, 7, 11, tzinfo=UTC)
    clock.set(midnight - timedelta(minutes=1))
    assert "2031 only" in client.post(path_of(found)).text
    clock.set(midnight)
    lesson = holder(found)
    clock.set(midnight + timedelta(hours=23, minutes=59))
    assert status(lesson) == 200
    clock.set(midnight + timedelta(days=1))
    assert status(lesson) == 404


def test_it_ends_when_replaced_or_when_its_teacher_leaves_the_class(teacher):
    session = factories.lobby(teacher)
    first, second = covered(session), covered(session)
    assert (status(first), status(second)) == (404, 200)
    session.school_class.teachers.clear()
    assert status(second) == 404


def test_erasing_the_class_or_school_leaves_no_way_in(client, school, teacher):
    lesson = covered(factories.lobby(teacher))
    link = class_link(lesson.session.school_class)
    erasing.erase_class(lesson.session.school_class, by=teacher)
    assert (status(lesson), client.get(link).status_code) == (404, 404)
    class_link(covered(factories.lobby(teacher)).session.school_class)
    erasing.erase_school(school, by=teacher)
    assert not SessionPass.objects.exists()
    assert not ClassLink.objects.exists()


def test_on_a_rooms_network_only_a_pass_needs_https(teacher, monkeypatch, settings):
    settings.ALLOWED_HOSTS = ["localhost", "192.168.1.20"]
    monkeypatch.setenv(addresses.VARIABLE, "")
    addresses.Listening("192.168.1.20", 8000, 8443, "AB CD").announce()
    session = factories.lobby(teacher)
    page = reverse("session-phone", args=[session.pk])
    shown = signed_in(teacher).post(page, {"show": ""}, HTTP_HOST="localhost:8000").text
    path = path_of(SessionPass.objects.get())
    assert f"https://192.168.1.20:8443{path}" in shown
    assert "AB CD" in shown
    in_clear = Client(HTTP_HOST="192.168.1.20:8000")
    assert in_clear.get(class_link(session.school_class)).url == f"/join/{session.code}"
    assert in_clear.post(path).status_code == 403
    cookies = Client(HTTP_HOST="192.168.1.20:8443").post(path, secure=True).cookies
    assert cookies[f"{passes.COOKIE_PREFIX}{session.pk}"]["secure"]
    in_clear.cookies.update(cookies)
    assert in_clear.get(session.get_absolute_url()).status_code == 403


def test_revoking_closes_open_sockets(site, school, teacher):
    lesson = covered(factories.playing(teacher))
    paths = [f"/ws/sessions/{lesson.session.pk}/{page}" for page in ("", "projector/")]
    sockets = [Listener(site, path, lesson.client.cookies) for path in paths]
    assert "Ada" in sockets[0].text()
    signed_in(teacher).post(reverse("session-cover", args=[lesson.session.pk]), {"revoke": ""})
    for socket in sockets:
        with pytest.raises(ConnectionClosed):
            socket.until(lambda: False)
    with pytest.raises(InvalidStatus), open_socket(site, paths[0], lesson.client.cookies):
        pass
    lesson.do("pause-all")
    assert not lesson.session.room.tables.filter(paused=True).exists()
    assert events(school)[-1] == "cover-revoked"


def test_cover_is_not_told_who_is_kept_apart_nor_stranded_by_a_seating_plan(teacher):
    session = factories.lobby(teacher, 8, table_size=4, seating=Session.Seating.BY_HAND)
    ada, ben = (session.attendances.get(player__name=name) for name in ("Ada", "Ben"))
    KeepApart.objects.create(first=ada.pupil, second=ben.pupil)
    factories.join_all(session)
    lesson = covered(session)
    assert not lesson.do("start")
    answer = lesson.do("move", ada.pk, ben.player.seats.get().table_id)
    assert answer == "They cannot sit at that table today. Choose another."


def test_a_request_to_talk_goes_to_the_schools_own_adults(staffed, mailbox):
    covered(staffed.session)
    screen = HelpScreen(staffed.ada)
    assert "goes only to your school’s own adults" in screen.text
    everyone = f"{staffed.teacher}, Mx Deputy and Mx Lead"
    assert f"We will tell {everyone} your name" in screen.press("may not see it today").text
    asked = ask(staffed.ada, "may not see it today", leave_out=[staffed.deputy])
    assert set(staffed.alerted(asked)) == {"teacher", "lead"}
    assert {each.to for each in asked.mails.all()} == {staffed.teacher, staffed.lead}


def test_the_phones_code_is_shown_only_when_asked_for_and_works_once(client, school, teacher):
    session, hers = factories.lobby(teacher), signed_in(teacher)
    page = reverse("session-phone", args=[session.pk])
    shown = hers.post(page, {"show": ""}).text
    path = path_of(found := SessionPass.objects.get())
    assert path in shown
    for each in (page, session.get_absolute_url(), reverse("projector", args=[session.pk])):
        assert "/run/" not in hers.get(each).text
    assert hers.get(page, headers={"HX-Request": "true"}).status_code == 204
    phone = holder(found)
    assert hers.get(page, headers={"HX-Request": "true"})["HX-Redirect"] == page
    assert "has been used" in client.post(path).text
    client.cookies[f"{passes.COOKIE_PREFIX}{session.pk}"] = passes.link_code(found)
    assert client.get(session.get_absolute_url()).status_code == 404
    assert (status(phone), passes.is_covered(session)) == (200, False)
    hers.post(page)
    assert status(phone) == 404
    assert events(school)[-2:] == ["phone-connected", "phone-disconnected"]


def test_the_phones_code_soon_runs_out(teacher, clock):
    found = actions.offer_to_phone(factories.lobby(teacher), teacher)
    SessionPass.objects.update(made_at=timezone.now() - timedelta(minutes=6))
    assert "too old" in Client().post(path_of(found)).text


def test_the_phone_hears_only_of_requests_that_are_for_its_teacher(staffed):
    phone = holder(actions.offer_to_phone(staffed.session, staffed.teacher))
    page = reverse("session-asked", args=[staffed.session.pk])
    ask(staffed.ada, staffed.nurse)
    assert phone.client.get(page).status_code == 204
    ask(staffed.ada)
    assert "A pupil would like to talk" in phone.client.get(page).text
    assert covered(staffed.session).client.get(page).status_code == 204
