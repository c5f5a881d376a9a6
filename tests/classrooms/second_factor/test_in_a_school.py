"""Leading people to it, requiring it, and the way back from a lost phone."""

import pytest
from allauth.account.adapter import get_adapter
from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from classrooms import access
from classrooms.cover.actions import offer_to_phone
from classrooms.models import School, User
from classrooms.privacy.actions import erasing, finishing
from classrooms.second_factor import actions
from classrooms.sessions.running.actions import lifecycle
from classrooms.staff.actions import accounts, invitations, members, password_links
from tests import factories
from tests.access.test_every_route import ROUTES, client_of
from tests.access.world import World
from tests.classrooms.links.helpers import covered, holder
from tests.classrooms.safeguarding.helpers import ask_as, member
from tests.classrooms.second_factor.helpers import add_app, events, give_password, signed_in
from tests.sockets import Listener, staff_socket

SET_UP = "/accounts/second-factor/"


@pytest.fixture
def admin(school):
    return factories.member(school, "admin", name="Test Admin")


@pytest.fixture
def lead(school):
    return factories.member(school, "safeguarding_lead", name="Test Lead")


def home(user):
    return signed_in(user).get("/", follow=True).text


def require():
    School.objects.filter(name="Hill School").update(requires_second_factor=True)


def test_who_is_led_to_set_one_up(admin, lead, teacher):
    operator = User.objects.create_user("operator@example.org", is_operator=True)
    for user in (admin, lead, operator):
        assert "Set up a second factor" in home(user)
    add_app(admin)
    for user in (admin, teacher):
        assert "Set up a second factor" not in home(user)


def test_an_admin_cannot_require_what_she_lacks(school, admin):
    url, form = reverse("school-second-factor", args=[school.pk]), {"second_factor": "required"}
    assert "your own second factor first" in signed_in(admin).post(url, form, follow=True).text
    add_app(admin)
    for wanted in ("required", "required", "optional"):
        signed_in(admin).post(url, {"second_factor": wanted})
        assert School.objects.get().requires_second_factor == (wanted == "required")
    assert events(school)[1:] == ["second-factor-required", "second-factor-optional"]


def test_no_page_of_the_school_opens_without_one(deck):
    world = World()
    world.teacher.memberships.update(is_admin=True, is_reviewer=True, is_curator=True)
    of_a_school = {"school_id", "class_id", "session_id", "pupil_id", "library_id"}
    urls = [
        reverse(name, kwargs={each: world.argument(name, each) for each in params})
        for name, params in ROUTES.items()
        if of_a_school & set(params)
    ]
    School.objects.update(requires_second_factor=True)
    world.school.talk_requests.all().delete()
    client = client_of(world, "teacher")
    for url in urls:
        answer = client.get(url)
        answer = client.post(url) if answer.status_code == 405 else answer
        assert answer.status_code == 404 or answer.get("Location") == SET_UP, url


def test_another_school_stays_open_and_a_form_is_kept(school, teacher):
    accounts.add_member(other := factories.school("Vale"), teacher, "teacher")
    require()
    client, here = signed_in(teacher), reverse("new-class", args=[school.pk])
    assert client.get(reverse("school", args=[other.pk])).status_code == 200
    assert "Hill School</bdi> requires a second factor" in client.get(here, follow=True).text
    held = client.post(here, {"name": "Otters"}).text
    assert 'value="Otters"' in held
    assert "Set it up, in a new tab" in held
    add_app(teacher, client)
    assert client.get(here).status_code == 200


def test_a_waiting_child_is_answered_first(school, teacher):
    asked = ask_as(factories.playing(teacher), "Ada")
    require()
    client, url = signed_in(teacher), reverse("talk-request", args=[school.pk, asked.pk])
    assert "waiting for you" in client.get(SET_UP).text
    assert client.get(reverse("safeguarding", args=[school.pk])).status_code == 200
    client.post(reverse("talk-request-seen", args=[school.pk, asked.pk]))
    assert "Ada" in client.get(url).text
    school.talk_requests.update(state=asked.State.TALKED)
    assert client.get(url).url == SET_UP


def test_requiring_it_closes_a_dashboard(site, admin, teacher):
    session = factories.assigned(teacher, factories.school_class(teacher))
    dashboard = staff_socket(site, teacher, session)
    add_app(admin)
    actions.set_required(member(admin), True)
    with pytest.raises(ConnectionClosed):
        dashboard.until(lambda: False)
    with pytest.raises(InvalidStatus):
        staff_socket(site, teacher, session)
    add_app(teacher)
    staff_socket(site, teacher, session).close()


@pytest.mark.parametrize("until", ["it ends", "two hours have passed"])
def test_a_lesson_that_is_under_way_can_be_finished(school, admin, teacher, until):
    session, hers = factories.playing(teacher), signed_in(teacher)
    later = factories.assigned(teacher, session.school_class)
    browsers = [hers, holder(offer_to_phone(session, teacher)).client]
    cover = covered(later).client
    add_app(admin)
    actions.set_required(member(admin), True)
    assert [each.get(session.get_absolute_url()).status_code for each in browsers] == [200, 200]
    if until == "it ends":
        lifecycle.end(session)
    else:
        school.audit_entries.update(at=timezone.now() - access.MAX_TIME_TO_FINISH)
    assert {each.get(session.get_absolute_url()).status_code for each in browsers} == {302, 404}
    assert cover.get(later.get_absolute_url()).status_code == 404
    add_app(teacher)
    assert cover.get(later.get_absolute_url()).status_code == 200


def test_a_lost_phone_loses_its_pass_and_cover_does_not(admin, teacher):
    add_app(teacher)
    session = factories.lobby(teacher)
    held = [holder(offer_to_phone(session, teacher)), covered(session)]
    reset(admin, teacher)
    assert [each.client.get(session.get_absolute_url()).status_code for each in held] == [404, 200]


@pytest.mark.parametrize("way", ["signs out", "sets a password", "removes her app"])
def test_her_sockets_close_at_once_when_she(site, teacher, way):
    add_app(teacher)
    require()
    session, hers = factories.lobby(teacher), signed_in(teacher)
    dashboard = Listener(site, f"/ws/sessions/{session.pk}/", hers.cookies)
    if way == "signs out":
        hers.post(reverse("account_logout"))
    elif way == "sets a password":
        get_adapter().set_password(teacher, "Another one entirely")
    else:
        actions.remove(teacher, Authenticator.objects.get(type="totp"))
    with pytest.raises(ConnectionClosed):
        dashboard.until(lambda: False)


def reset(admin, user):
    subject = user.memberships.first()
    url = reverse("member-second-factor-reset", args=[subject.school_id, subject.pk])
    return signed_in(admin).post(url, follow=True).text


def test_an_admin_resets_a_lost_phone_and_signs_it_out(client, school, admin, teacher):
    add_app(teacher, phone := signed_in(teacher))
    assert "signed out everywhere" in reset(admin, teacher)
    entry = school.audit_entries.first()
    assert (entry.event, entry.actor, entry.member) == ("second-factor-reset", admin, teacher)
    assert get_user(phone).is_anonymous
    give_password(client, teacher)
    assert get_user(client) == teacher


def test_only_the_command_resets_an_account_that_reaches_further(school, admin, teacher):
    accounts.add_member(other := factories.school("Vale"), teacher, "safeguarding_lead")
    add_app(teacher)
    assert "reaches beyond your school" in reset(admin, teacher)
    call_command("reset_second_factor", teacher.email.upper())
    assert events(school)[-1] == events(other)[-1] == "second-factor-reset"
    with pytest.raises(CommandError, match="has no second factor"):
        call_command("reset_second_factor", teacher.email)


def take_the_account(admin, lead):
    add_app(lead)
    password_links.make(member(lead), by=admin)
    actions.reset_as_admin(member(lead), by=admin)
    return ["Made a link to set a new password", "Reset a member’s second factor"]


def take_it_while_she_is_no_lead(admin, lead):
    members.set_roles(member(lead), ["curator"], by=admin)
    return ["Took away the role", *take_the_account(admin, lead)]


def be_a_lead_for_a_moment(admin, lead):
    members.set_roles(member(admin), ["admin", "safeguarding_lead"], by=admin)
    members.set_roles(member(admin), ["admin"], by=admin)
    return ["Named a safeguarding lead", "Took away the role"]


def invite_an_alias(admin, lead):
    roles = ["safeguarding_lead"]
    invited = invitations.invite(member(admin).school, admin, "alias@example.org", roles)
    invitations.accept_as_newcomer(invited, "Alias", None)
    return ["alias@example.org"]


@pytest.mark.parametrize(
    "way", [take_the_account, take_it_while_she_is_no_lead, be_a_lead_for_a_moment, invite_an_alias]
)
def test_an_admin_never_becomes_a_lead_unseen(
    admin, lead, teacher, settings, mailoutbox, django_capture_on_commit_callbacks, way
):
    settings.MAIL_CONFIGURED = True
    password_links.make(member(teacher), by=admin)
    assert "who can read requests" not in home(lead)
    with django_capture_on_commit_callbacks(execute=True):
        expected = [*way(admin, lead), "Test Admin"]
    mailed = "".join(each.body for each in mailoutbox if each.to == [lead.email])
    for text in (mailed, home(lead)):
        assert [each for each in expected if each not in text] == []
    assert "who can read requests" not in home(teacher)


def test_erasing_the_school_leaves_no_factor(school, admin, teacher):
    add_app(teacher)
    invited = invitations.invite(school, admin, "new@example.org", ["teacher"])
    invited.classes.add(factories.school_class(teacher))
    erasing.erase_school(school, by=admin)
    finishing.finish_due()
    assert not Authenticator.objects.exists()
