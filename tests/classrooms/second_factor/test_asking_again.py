import pytest
from django.urls import reverse

from classrooms.audit.actions import EVENTS, Kind
from classrooms.second_factor.asking_again import BEFORE_A_GET_TOO, BEFORE_A_POST
from tests import factories
from tests.access.test_every_route import ROUTES
from tests.classrooms.second_factor.helpers import add_app, leave_unattended, send_on, signed_in
from tests.classrooms.staff import test_sso
from tests.classrooms.staff.provider import running_provider

MARKED = BEFORE_A_POST | BEFORE_A_GET_TOO
ROLE_ROUTES = {"member", "member-remove", "appoint"}
# Each export, erasure and role change in the audit log: the routes that do it, or why none asks.
DONE_BY = {
    "invited": {"staff", "invitation-renew", "appoint", "installation", "first-admin"},
    "roles-changed": ROLE_ROUTES,
    "member-removed": ROLE_ROUTES,
    "class-handed-over": ROLE_ROUTES,
    "lead-named": ROLE_ROUTES,
    "lead-removed": ROLE_ROUTES,
    "class-teachers-changed": {"class-settings", "appoint"},
    "password-link-made": {"member-password-link"},
    "second-factor-reset": {"member-second-factor-reset"},
    "pupil-data-exported": {"privacy-export"},
    "records-exported": {"ask-for-records"},
    "records-downloaded": {"download"},
    "report-downloaded": {"download"},
    "talk-request-exported": {"talk-request-export", "talk-child-export"},
    "pupil-erased": {"privacy-pupil"},
    "class-erased": {"erase-class"},
    "leavers-erased": {"school-settings", "confirm-clock"},
    "answers-unlinked": {"school-settings", "confirm-clock"},
    "cover-arranged": {"session-cover", "lesson-cover"},
    "cover-opened": "its link is the proof",
    "cover-revoked": "it only takes away",
    "phone-connected": "a class is waiting, and it gives no more than the open dashboard",
    "phone-disconnected": "it only takes away",
    "erasure-repeated": "no page does it",
    "invitation-revoked": "it only takes away",
    "invitation-accepted": "its link is the proof",
    "cards-exported": "they hold nothing about a child",
    "join-cards-shown": "a class is waiting for them",
}


def test_every_export_erasure_and_role_change_is_accounted_for():
    grave = (Kind.EXPORT, Kind.ERASURE, Kind.ROLES)
    assert set(DONE_BY) == {event for event, (kind, _) in EVENTS.items() if kind in grave}
    assert all(isinstance(routes, str) or routes <= MARKED for routes in DONE_BY.values())
    by_name = {name for name in ROUTES if "export" in name or "erase" in name}
    assert by_name - MARKED == {"cards-export"}


def test_every_marked_route_asks_before_its_view_is_reached(teacher):
    leave_unattended(client := signed_in(teacher))
    for name in MARKED:
        ids = dict.fromkeys(ROUTES[name], 1)
        if "request_id" in ids:
            ids["request_id"] = "00000000-0000-0000-0000-000000000000"
        send = client.get if name in BEFORE_A_GET_TOO else client.post
        assert "Confirm that it is you" in send(reverse(name, kwargs=ids)).text, name


@pytest.mark.parametrize("has_app", [False, True])
def test_the_form_is_kept_through_a_wrong_answer_and_then_done(school, teacher, has_app):
    admin, member = factories.member(school, "admin"), teacher.memberships.get()
    app = add_app(admin) if has_app else None
    leave_unattended(client := signed_in(admin))
    url = reverse("member", args=[school.pk, member.pk])
    page = client.post(url, {"roles": ["teacher", "curator"]})
    wrong = {"code": "314159", "password": factories.PASSWORD} if app else {"password": "not it"}
    page = send_on(client, page, **wrong)
    assert wrong["password"] not in page.text
    assert teacher.memberships.get().roles == ["teacher"]

    right = {"code": app.code()} if app else {"password": factories.PASSWORD}
    assert send_on(client, page, **right).url == reverse("staff", args=[school.pk])
    assert teacher.memberships.get().roles == ["teacher", "curator"]
    assert client.post(url, {"roles": ["teacher"]}).status_code == 302  # not asked for a while


def test_a_page_that_asks_is_then_shown(teacher):
    app, url = add_app(teacher), reverse("mfa_view_recovery_codes")
    leave_unattended(client := signed_in(teacher))
    page = client.get(url)
    assert app.recovery_codes[0] not in page.text
    assert app.recovery_codes[0] in client.get(send_on(client, page, code=app.code()).url).text


def test_with_single_sign_on_alone_the_provider_is_asked(client, school, settings):
    admin = factories.member(school, "admin")
    with running_provider(settings) as provider:
        test_sso.sign_in(client, provider, admin.email)
        leave_unattended(client)
        form = {"emails": "new@example.org", "roles": "teacher"}
        page = send_on(client, client.post(reverse("staff", args=[school.pk]), form))
        assert not school.invitations.exists()
        test_sso.sign_in(client, provider, admin.email, page=reverse("account_set_password"))
        send_on(client, page)
    assert school.invitations.get().email == "new@example.org"
