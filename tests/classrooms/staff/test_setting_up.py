"""A head's way from an empty school to a planned year."""

from datetime import timedelta

from django.urls import reverse
from lxml import html

from classrooms.models import Class, Plan
from classrooms.staff.actions import invitations
from tests import factories


def ticks(client):
    page = html.fromstring(client.get("/", follow=True).text)
    return [mark.get("aria-label") == "Done" for mark in page.find_class("step-mark")]


def new_class(school, name):
    return Class.objects.create(school=school, name=name, age=9)


def appoint(client, school, lead="", **teachers):
    form = {f"class-{school.classes.get(name=name).pk}": teachers[name] for name in teachers}
    return client.post(reverse("appoint", args=[school.pk]), {**form, "lead": lead})


def test_the_list_ticks_itself_off_and_goes(client, school, admin):
    today = school.today()
    assert ticks(client) == [False] * 5

    form = {"name": "Hill", "time_zone": "UTC", "language": "en", "retention_months": 13}
    form |= {"terms-TOTAL_FORMS": 2, "terms-INITIAL_FORMS": 0}
    form |= {"terms-0-first_day": "2098-09-01", "terms-0-last_day": "2098-12-19"}
    saved = client.post(reverse("school-settings", args=[school.pk]) + "?setting-up", form)
    assert saved.url == reverse("school", args=[school.pk])
    assert ticks(client) == [True, False, False, False, False]

    otters = new_class(school, "Otters")
    assert ticks(client) == [True, True, False, False, False]
    appoint(client, school, Otters="ann@example.org", lead="lead@example.org")
    assert ticks(client) == [True, True, True, False, False]
    invitations.accept_as_newcomer(school.invitations.get(email="lead@example.org"), "Lead", None)
    assert ticks(client) == [True, True, True, True, False]
    days = {"first_day": today, "last_day": today + timedelta(90)}
    Plan.objects.create(school_class=otters, weekday=0, **days)
    assert ticks(client) == []


def test_an_invited_teacher_finds_her_classes_waiting(client, school, admin):
    otters, seals, _ = (new_class(school, name) for name in ("Otters", "Seals", "Owls"))
    appoint(client, school, Otters="ann@example.org", Seals="bem@example.org", Owls="")
    link = invitations.path_of(school.invitations.get(email="ann@example.org"))
    appoint(client, school, Otters="ann@example.org", Seals="Ann@Example.org")
    ann = invitations.accept_as_newcomer(invitations.find(link.split("/")[2]), "Ann", None)
    mistyped = invitations.accept_as_newcomer(school.invitations.get(), "Bem", None)
    assert (set(ann.classes.all()), mistyped.classes.count()) == ({otters, seals}, 0)


def test_a_member_is_appointed_at_once_and_keeps_her_roles(client, school, admin):
    otters, curator = new_class(school, "Otters"), factories.member(school, "curator")
    appoint(client, school, Otters=curator.email, lead=curator.email)
    assert curator.memberships.get().roles == ["teacher", "curator", "safeguarding_lead"]
    assert (curator.classes.get(), school.invitations.count()) == (otters, 0)


def test_one_bad_address_saves_nothing_and_loses_nothing(client, school, admin):
    new_class(school, "Otters")
    page = appoint(client, school, Otters="ann@example.org", lead="not an address").text
    assert "Enter a valid email" in page
    assert 'value="ann@example.org"' in page
    assert not school.invitations.exists()
