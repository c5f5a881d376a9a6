import json

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user
from django.core.management import call_command
from django.urls import reverse

from classrooms.second_factor import factors
from classrooms.staff.actions import invitations, password_links
from tests import factories
from tests.classrooms.second_factor.helpers import (
    add_app,
    events,
    give_code,
    give_password,
    signed_in,
)
from tests.classrooms.staff import test_sso
from tests.classrooms.staff.provider import running_provider

CHECK = "/accounts/second-factor/check/"


def set_password(client, path):
    form = dict.fromkeys(["password1", "password2"], "another long password")
    return client.post(client.get(path).url, form)


def by_password(client, user, settings, outbox):
    return give_password(client, user).url


def by_an_admins_link(client, user, settings, outbox):
    member = user.memberships.get()
    link = password_links.make(member, by=factories.member(member.school, "admin"))
    return set_password(client, link).url


def by_mail(client, user, settings, outbox):
    settings.MAIL_CONFIGURED = True
    client.post(reverse("account_reset_password"), {"email": user.email})
    return set_password(client, next(w for w in outbox[-1].body.split() if "/key/" in w)).url


def by_single_sign_on(client, user, settings, outbox):
    with running_provider(settings) as provider:
        return test_sso.sign_in(client, provider, user.email).redirect_chain[-1][0]


@pytest.mark.parametrize("way_in", [by_password, by_an_admins_link, by_mail, by_single_sign_on])
def test_every_way_in_asks_for_it(client, teacher, settings, mailoutbox, way_in):
    app = add_app(teacher)
    assert way_in(client, teacher, settings, mailoutbox) == CHECK
    assert "That code is wrong" in give_code(client, "12345").text
    assert get_user(client).is_anonymous
    give_code(client, app.code())
    assert get_user(client) == teacher


def test_an_invitation_opens_no_account_that_exists(client, teacher):
    app, other = add_app(teacher), factories.school("Vale")
    invited = invitations.invite(other, factories.member(other, "admin"), teacher.email, ["admin"])
    path = invitations.path_of(invited)
    client.post(path, {"name": "Someone", "password": "another long password"})
    assert get_user(client).is_anonymous
    form = {"login": teacher.email, "password": factories.PASSWORD, "next": path}
    assert client.post(reverse("account_login"), form).url == CHECK
    assert give_code(client, app.code()).url == path


def test_signing_in_again_under_a_held_form_asks_for_it(client, teacher):
    app, again = add_app(teacher), reverse("signed-in-again")
    form = {"login": teacher.email, "password": factories.PASSWORD}
    assert client.post(client.get(again).url, form).url == CHECK
    assert give_code(client, app.code()).url == again


def test_a_code_works_once_and_a_recovery_code_is_logged(client, school, teacher):
    app = add_app(teacher)
    for code in (app.code(), app.recovery_codes[3]):
        for works in (True, False):
            client.logout()
            give_password(client, teacher)
            give_code(client, code)
            assert get_user(client).is_authenticated == works
    assert events(school) == ["second-factor-added", "recovery-code-used"]


def test_guessing_is_limited(client, teacher):
    code = add_app(teacher).code()
    give_password(client, teacher)
    for _ in range(10):
        give_code(client, "1")
    assert "Too many wrong codes" in give_code(client, code).text


@pytest.mark.parametrize("answer", ["", "{", "[]", "1", '"a"', "{}", '{"response": {}}', "[1]"])
def test_a_garbled_passkey_is_refused(client, teacher, answer):
    add_app(teacher)
    give_password(client, teacher)
    assert client.post(CHECK, {"credential": answer}).status_code == 200
    assert get_user(client).is_anonymous


def test_adding_one_signs_out_other_browsers_only(teacher):
    here, elsewhere = signed_in(teacher), signed_in(teacher)
    add_app(teacher, here)
    assert (get_user(here), get_user(elsewhere).is_anonymous) == (teacher, True)


def test_new_recovery_codes_replace_the_old_and_go_with_the_last_factor(teacher):
    client = signed_in(teacher)
    app = add_app(teacher, client)
    client.post(reverse("mfa_generate_recovery_codes"))
    assert len(set(factors.unused_codes(teacher)) - set(app.recovery_codes)) == 10
    form = {"factor": factors.of(teacher, "totp").get().pk}
    stranger = factories.member(factories.school("Vale"), "admin")
    signed_in(stranger).post(reverse("second-factor-remove"), form)
    assert teacher.has_second_factor()
    client.post(reverse("second-factor-remove"), form)
    assert not teacher.has_second_factor()


@pytest.mark.parametrize(
    ("site", "host", "is_offered"),
    [
        ("https://classroom.test", "classroom.test", True),
        ("https://classroom.test", "localhost", False),
        ("http://classroom.test", "classroom.test", False),
        ("https://127.0.0.1", "127.0.0.1", False),
        ("", "localhost", False),
    ],
)
def test_passkeys_are_offered_only_where_they_work(teacher, settings, site, host, is_offered):
    settings.PUBLIC_URL, client = site, signed_in(teacher)
    assert ("Add a passkey" in client.get(reverse("mfa_index"), HTTP_HOST=host).text) == is_offered
    page = client.get(reverse("mfa_add_webauthn"), HTTP_HOST=host)
    assert (page.status_code == 200) == is_offered


def test_the_database_holds_no_secret_in_clear(teacher):
    client = signed_in(teacher)
    app = add_app(teacher, client)
    stored = json.dumps([*Authenticator.objects.values_list("data"), dict(client.session)])
    assert not any(secret in stored for secret in (app.key, *app.recovery_codes))


def test_under_a_new_key_nobody_is_let_in_and_the_way_back_is_named(client, teacher, settings):
    app = add_app(teacher)
    assert factors.wrong_key_advice() == ""
    settings.SECRET_KEY = "another key"
    assert "reset_second_factor --unreadable" in factors.wrong_key_advice()
    for code in (app.code(), app.recovery_codes[0]):
        give_password(client, teacher)
        assert "secret key has changed" in give_code(client, code).text
        assert get_user(client).is_anonymous
    assert "It no longer works" in signed_in(teacher).get(reverse("mfa_index")).text

    add_app(newer := factories.member(teacher.memberships.get().school, "admin"))
    passkey = Authenticator.objects.create(user=teacher, type="webauthn", data={})
    call_command("reset_second_factor", "--unreadable")
    assert (teacher.authenticator_set.get(), newer.authenticator_set.count()) == (passkey, 2)
    assert factors.wrong_key_advice() == ""
