import re

import pytest
from django.urls import reverse

from classrooms.models import User
from tests import factories


def links(page, within):
    part = re.search(rf"<{within}.*?</{within.split()[0]}>", page.text, re.S)[0]
    return re.findall(r'<a [^>]*href="([^"]+)"', part)


def marked(page):
    return re.findall(r'aria-current="(?:true|page)">(?:<bdi>)?([\w ]+)', page.text)


@pytest.mark.parametrize(
    ("role", "first_step"),
    [
        ("teacher", "Add a class"),
        ("admin", "Invite colleagues"),
        ("reviewer", "School overview"),
        ("curator", "Browse the deck"),
    ],
)
def test_each_role_has_a_first_step_and_no_dead_link(client, school, role, first_step):
    client.force_login(factories.member(school, role))
    home = client.get("/", follow=True)
    assert first_step in home.text
    for url in links(home, "main") + links(home, "header"):
        assert client.get(url, follow=True).status_code == 200, url


def test_an_admin_who_teaches_no_class_is_not_sent_to_assign_one(client, school, teacher):
    factories.school_class(teacher).teachers.clear()
    client.force_login(factories.member(school, "admin", "teacher"))
    home = client.get("/", follow=True)
    assert reverse("assign", args=[school.pk]) not in links(home, "main")
    assert "1 class has none" in home.text


def test_an_operator_with_no_school_lands_where_schools_are_made(client, db):
    client.force_login(User.objects.create_user("operator@example.org", is_operator=True))
    assert client.get("/").url == reverse("installation")


def test_the_navigation_marks_where_a_page_belongs(client, school):
    client.force_login(factories.member(school, "admin", "teacher", "reviewer", "curator"))
    for route, pk, expected in [
        ("school", school.pk, [school.name]),
        ("new-class", school.pk, ["Classes"]),
        ("school-overview", school.pk, ["Reports"]),
        ("downloads", school.pk, ["Downloads"]),
        ("new-collection", school.library_id, ["Cards", "Collections"]),
        ("staff", school.pk, ["Staff"]),
        ("audit-log", school.pk, ["Privacy"]),
        ("school-settings", school.pk, ["Settings"]),
    ]:
        assert marked(client.get(reverse(route, args=[pk]))) == expected


def test_a_page_of_no_school_leads_back_to_ones_own(client, school, teacher):
    client.force_login(teacher)
    assert reverse("classes", args=[school.pk]) in links(client.get(reverse("account")), "header")
