import pytest
from django.contrib.auth import SESSION_KEY
from django.test import Client
from django.urls import reverse
from django.utils.translation import gettext, override

from classrooms.lti import actions, launching
from classrooms.lti.claims import CLAIM, is_pupil, is_staff
from classrooms.models import Class, Course, Pupil, School, User
from classrooms.sessions.joining.launches import launch_of
from content.models import Lesson
from tests import factories
from tests.classrooms.lti.helpers import (
    install,
    launch,
    link,
    post,
    register,
    signed_in,
    signed_launch,
)
from tests.classrooms.lti.platform import INSTRUCTOR, LEARNER, key


def vouched_for(client):
    found = launch_of(client.get("/healthz").wsgi_request)
    return found and Pupil.objects.get(pk=found.pupil_id).given


def test_each_pupil_is_sent_on_as_herself_and_the_keys_are_fetched_once(course, lms):
    link(course, Ada="p1", Ben="p2")
    for user, given in {"p1": "Ada", "p2": "Ben"}.items():
        assert launch(client := Client(), lms, user)["Location"] == reverse("join-launched")
        assert vouched_for(client) == given
    assert lms.requests == ["/keys"]


def test_a_pupil_who_may_not_play_gets_a_calm_page(course, lms, client):
    link(course, Ada="p1", Ben="p2")
    Pupil.objects.filter(given="Ben").update(opted_out=True)
    assert "You are not in this game" in launch(client, lms, "p2").text
    assert "not on the list yet" in launch(client, lms, "p4").text
    assert "not on the list yet" in launch(client, lms, "p1", course="another").text
    elsewhere = {f"{CLAIM}deployment_id": "2"}
    assert "not on the list yet" in launch(client, lms, "p1", claims=elsewhere).text
    Class.objects.update(is_archived=True)
    assert "not on the list yet" in launch(client, lms, "p1").text
    assert not vouched_for(client)


def test_a_refused_launch_ends_the_last_childs(course, lms, client):
    link(course, Ada="p1")
    launch(client, lms, "p1")
    launch(client, lms, "p4")
    assert not vouched_for(client)


def test_the_page_is_in_her_language_and_its_cause_in_the_staffs(course, lms):
    client = Client(headers={"Accept-Language": "ar,fr;q=0.8"})
    for page in (launch(client, lms, "p1", key="forger"), launch(client, lms, "p4")):
        assert 'lang="ar"' in page.text
        assert "did not open" not in page.text
    with override("fr"):
        cause = gettext("The launch is not signed with the platform’s key.")
    assert f'<span lang="fr">{cause}</span>' in launch(client, lms, "p1", key="forger").text


def test_faulty_launches_let_nobody_in(course, lms, client):
    link(course, Ada="p1")
    course.platform.deployment_id = "1"
    course.platform.save()
    for hint, cause in [
        ({"seconds": -60}, "has expired"),
        ({"seconds": None}, "exp"),
        ({"key": "forger"}, "not signed with"),
        ({"claims": {"aud": "another-tool"}}, "Client id not registered"),
        ({"claims": {"iss": "https://other.example"}}, "Registration not found"),
        ({"claims": {f"{CLAIM}deployment_id": "2"}}, "deployment ID"),
        ({"claims": {f"{CLAIM}version": "1.1"}}, "not valid"),
        ({"claims": {f"{CLAIM}resource_link": 7}}, "not valid"),
        ({"claims": {f"{CLAIM}context": None}}, "inside a course"),
        ({"claims": {"sub": "p1\0"}}, "not valid"),
    ]:
        answer = launch(client, lms, "p1", **hint)
        assert answer.status_code == 403, hint
        assert cause in answer.context["cause"]
    for token in ("", "a.b.c", "eyJhbGciOiJub25lIn0.W10."):
        form = signed_launch(client, lms, "p1") | {"id_token": token}
        assert post(client, form).status_code == 403
    assert not vouched_for(client)


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(course, lms, client):
    link(course, Ada="p1")
    form, thief = signed_launch(client, lms, "p1"), Client()
    assert post(thief, form).status_code == 403
    own_state = signed_launch(thief, lms, "p2")["state"]
    assert post(thief, form | {"state": own_state}).status_code == 403
    assert post(client, form).status_code == 302
    assert "used already" in post(client, form).text
    assert post(thief, form).status_code == 403


def test_a_platform_may_change_its_key(course, lms, client, monkeypatch):
    link(course, Ada="p1")
    launch(client, lms, "p1")
    lms.get_registration().set_platform_public_key(key("forger").export_to_pem().decode())
    assert launch(client, lms, "p1", key="forger").status_code == 403  # asked a moment ago
    monkeypatch.setattr(launching, "MIN_SECONDS_BETWEEN_FETCHES", 0)
    assert launch(client, lms, "p1", key="forger").status_code == 302


def test_a_frame_gets_no_cookie_but_a_way_to_our_own_window(platform, lms, client):
    answer = client.get(lms.login_url("p1"), headers={"Sec-Fetch-Dest": "iframe"})
    assert 'target="_blank"' in answer.text
    assert not answer.cookies
    assert "X-Frame-Options" not in answer
    assert "frame-ancestors *" in answer["Content-Security-Policy"]


def test_a_launch_signs_nobody_in_and_makes_nobody_staff(platform, lms, teacher, client):
    lms.members[0]["email"] = teacher.email
    users = User.objects.count()
    page = launch(client, lms, "t1")["Location"]
    assert client.get(page)["Location"].startswith(reverse("account_login"))
    assert SESSION_KEY not in client.session
    assert User.objects.count() == users
    assert "did not open" in signed_in(teacher).get(page).text  # in another browser
    for user in (
        factories.member(platform.school, "reviewer"),
        factories.member(factories.school("Other"), "teacher", "admin"),
    ):
        client.force_login(user)
        assert "You need an invitation" in client.post(page, {"school_class": "new"}).text
    assert not Course.objects.exists()


def test_a_launch_does_not_get_round_a_school_s_second_factor(platform, lms, teacher, otters):
    School.objects.update(requires_second_factor=True)
    client = signed_in(teacher)
    page = launch(client, lms, "t1")["Location"]
    assert client.post(page, {"school_class": otters.pk}).wsgi_request.second_factor_needed
    assert not Course.objects.exists()


def test_two_schools_on_one_platform_stay_apart(course, lms, otters):
    link(course, Ada="p1")
    other = factories.school("Other")
    lms.get_registration().set_client_id("client-2")
    theirs = register(other, lms)
    assert theirs.registration.public_key != course.platform.registration.public_key
    lms.links.append({"custom": {"class": str(otters.uid)}})
    assert "not on the list yet" in launch(client := Client(), lms, "p1").text
    staff = signed_in(factories.member(other, "teacher"))
    page = launch(staff, lms, "t1")["Location"]
    assert "Otters" not in staff.get(page).text
    assert staff.post(page, {"school_class": otters.pk}).context["form"].errors

    install(course.platform, lms)  # the second school's token, at the first one's door
    lms.get_registration().set_client_id("client-1")
    assert launch(client, lms, "p1", claims={"aud": "client-2"}).status_code == 403
    assert not vouched_for(client)


def test_a_teacher_picks_a_lesson_and_its_link_leads_her_to_it(platform, lms, teacher, otters):
    client, lesson = signed_in(teacher), Lesson.objects.earliest("pk")
    colleagues = factories.school_class(factories.member(platform.school, "teacher"), name="Owls")
    page = launch(client, lms, "t1", pick=True)["Location"]
    assert client.post(page, {"school_class": colleagues.pk}).context["form"].errors
    answer = client.post(page, {"school_class": otters.pk, "lesson": lesson.pk}).context["answer"]
    assert answer["url"] == f"{lms.url}/picked"
    lms.links += lms.validate_deeplinking_resp({"JWT": answer["token"]})
    assert set(lms.links[0]) == {"type", "title", "url", "custom"}  # so no gradebook column

    shown = client.get(launch(client, lms, "t1")["Location"]).text
    start = reverse("lesson-start", args=[platform.school_id, lesson.pk])
    assert f"{start}?school_class={otters.pk}" in shown


def test_a_link_is_never_returned_to_a_script(platform, lms, client):
    settings = {
        "deep_link_return_url": "javascript:alert(1)",
        "accept_types": ["ltiResourceLink"],
        "accept_presentation_document_targets": ["window"],
    }
    claims = {"https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings": settings}
    assert "must begin with https" in launch(client, lms, "t1", claims=claims).text


def test_a_course_can_become_a_new_class(platform, lms, teacher, otters):
    client = signed_in(teacher)
    page = launch(client, lms, "t1")["Location"]
    taken = client.post(page, {"school_class": "new", "name": "otters", "age": 10})
    assert "already a class called" in taken.text
    answer = client.post(page, {"school_class": "new", "name": "Owls", "age": 10})
    course = Course.objects.get(school_class__name="Owls", school_class__teachers=teacher)
    assert answer["Location"] == reverse("course-import", args=[course.pk])


def test_our_key_is_encrypted_and_replaced_once_it_cannot_be_read(platform, settings):
    before = platform.registration.public_key
    assert "PRIVATE KEY" not in platform.registration.private_key
    assert actions.signer(platform).get_tool_public_key() == before
    settings.SECRET_KEY = "as after a restore on another machine"
    signer = actions.signer(platform)
    assert signer.get_tool_public_key() != before
    assert (
        Client().get(reverse("lti-keys", args=[platform.uid])).json()["keys"] == signer.get_jwks()
    )


@pytest.mark.parametrize(
    ("roles", "pupil", "staff"),
    [
        (["Learner"], True, False),
        (
            [LEARNER, "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"],
            True,
            False,
        ),
        ([LEARNER, INSTRUCTOR], False, True),
        (
            ["http://purl.imsglobal.org/vocab/lis/v2/membership/Instructor#TeachingAssistant"],
            False,
            True,
        ),
        (["http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"], False, True),
        (["Mentor"], False, False),
        ([], False, False),
    ],
)
def test_roles(roles, pupil, staff):
    assert (is_pupil(roles), is_staff(roles)) == (pupil, staff)
