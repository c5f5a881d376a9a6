"""The language switch, for staff and at the pupils' door."""

import pytest
from django.test import Client
from django.utils.translation import gettext, override

from tests import factories
from tests.lesson import Lesson, Pupil
from tests.sockets import open_socket


def choose(client, language, back="/join"):
    return client.post("/language/", {"interface": language, "back": back})


def signed_in(user, browser="en"):
    client = Client(headers={"Accept-Language": browser})
    client.force_login(user)
    return client


def language_of(client, path):
    response = client.get(path, follow=True)
    assert f'<html lang="{response["Content-Language"]}"' in response.text
    return response["Content-Language"]


def test_staff_follow_the_browser_until_they_choose(teacher):
    client = signed_in(teacher, browser="es")
    assert language_of(client, "/") == "es"
    assert choose(client, "fr", "/accounts/?a=1").url == "/accounts/?a=1"
    assert language_of(client, "/") == "fr"


def test_the_projector_follows_the_teacher_to_another_computer(site, teacher):
    session = factories.lobby(teacher)
    choose(signed_in(teacher), "fr")
    classroom = signed_in(teacher, browser="es")
    assert language_of(classroom, f"/sessions/{session.pk}/projector/") == "fr"
    path = f"/ws/sessions/{session.pk}/projector/"
    with override("fr"), open_socket(site, path, classroom.cookies) as socket:
        assert gettext("Who will be first?") in socket.recv(30)


@pytest.mark.parametrize("back", ["https://elsewhere.example/", "//elsewhere.example", ""])
def test_the_switch_leads_back_only_to_this_site(client, db, back):
    assert choose(client, "fr", back).url == "/"


def test_an_unknown_language_is_refused(teacher):
    client = signed_in(teacher)
    assert choose(client, "xx").status_code == 400
    assert language_of(client, "/") == "en"


def test_a_choice_at_the_door_becomes_the_pupils_language(deck):
    teacher = factories.member(factories.school(language="fr"), "teacher")
    session = factories.lobby(teacher, 3)
    ada, ben = Pupil(), Pupil(headers={"Accept-Language": "es"})
    choose(ada.client, "es")
    doors = [language_of(each.client, f"/join/{session.code}") for each in (ada, ben)]
    assert ada.join(session, "Ada") == ben.join(session, "Ben") == ""

    players = session.room.players.filter(name__in=("Ada", "Ben")).order_by("name")
    assert doors == [each.language for each in players] == ["es", "fr"]


def test_the_lobby_speaks_the_pupils_language_whatever_the_browser_does(teacher):
    session, ada = factories.lobby(teacher, 3), Pupil(headers={"Accept-Language": "en"})
    ada.join(session, "Ada")
    in_english = ada.screen.parts
    session.room.players.update(language="es")
    in_spanish = ada.screen.parts

    assert "talk to an adult" in in_english["aside"]
    assert "talk to an adult" not in in_spanish["aside"]
    assert in_spanish["stage"] != in_english["stage"]


def test_a_pupil_keeps_their_language_on_another_device(teacher):
    session, first = factories.lobby(teacher, 3), Pupil()
    choose(first.client, "es")
    first.join(session, "Ada")
    lesson = Lesson(teacher, session)
    lesson.do("release", lesson.id_of("Ada"))

    assert Pupil().join(session, "Ada") == ""
    assert session.room.players.get(name="Ada").language == "es"


def test_a_refused_name_keeps_its_language(teacher):
    session, second = factories.lobby(teacher, 3), Pupil()
    Pupil().join(session, "Ada")
    choose(second.client, "es")

    assert second.join(session, "Ada") != ""
    assert session.room.players.get(name="Ada").language == "en"


@pytest.mark.parametrize(
    ("browser", "for_pupils", "for_staff"),
    [
        ("zh-CN,zh;q=0.9", "zh-hans", "en"),
        ("pt-BR,es-419;q=0.8", "pt", "es"),
        ("ar-SY,fr;q=0.5", "ar", "fr"),
        ("so", "en", "en"),
    ],
)
def test_a_browser_gets_its_best_language_for_each_kind_of_page(
    teacher, browser, for_pupils, for_staff
):
    visitor, staff = Client(headers={"Accept-Language": browser}), signed_in(teacher, browser)
    assert language_of(visitor, "/join") == language_of(visitor, "/no/such/page/") == for_pupils
    assert language_of(visitor, "/accounts/login/") == for_staff
    assert language_of(staff, "/") == language_of(staff, "/no/such/page/") == for_staff


def test_a_teacher_who_tries_the_door_in_arabic_keeps_her_own_pages(teacher):
    client = signed_in(teacher)
    choose(client, "fr")
    choose(client, "ar")
    assert (language_of(client, "/join"), language_of(client, "/")) == ("ar", "fr")
    assert 'value="ar"' not in client.get("/", follow=True).text
