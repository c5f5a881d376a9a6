import pytest
from django.test import Client
from django.urls import reverse
from lti_tool.models import LtiRegistration

from classrooms.lti import addresses
from classrooms.lti.claims import MEMBERS_SCOPE
from classrooms.models import Platform
from tests import factories
from tests.classrooms.lti.helpers import link, signed_in
from tests.classrooms.lti.platform import TOOL


@pytest.fixture
def admin(school):
    return signed_in(factories.member(school, "admin"))


def add(admin, school):
    return admin.post(reverse("platforms", args=[school.pk]), {"name": "Moodle"})["Location"]


def test_a_platform_registers_itself_once(admin, school, lms):
    address = admin.get(add(admin, school)).context["ours"].registration
    frame = Client(enforce_csrf_checks=True)
    assert "Hill School" in frame.get(lms.registering(address)).text
    assert not lms.requests
    assert "refused, with error 404" in frame.post(lms.registering(address, "wrong")).text
    assert "Feelroom is registered" in frame.post(lms.registering(address)).text
    assert Platform.objects.get().registration.keyset_url == f"{lms.url}/keys"
    assert lms.tool["scope"] == MEMBERS_SCOPE
    assert not {"email", "picture"} & {*lms.tool[TOOL]["claims"]}
    assert school.audit_entries.filter(event="platform-registered").exists()
    lms.requests.clear()
    assert "registered already" in frame.post(lms.registering(address)).text
    assert not lms.requests


def test_a_registration_address_must_be_ours_new_and_for_a_public_platform(
    admin, school, lms, settings, client, monkeypatch
):
    address = admin.get(add(admin, school)).context["ours"].registration
    assert client.post(lms.registering(f"{address[:-1]}x/")).status_code == 404
    settings.LTI_PRIVATE_HOSTS = []
    assert "must begin with https" in client.post(lms.registering(address)).text
    over_tls = lms.registering(address).replace("=http%3A", "=https%3A")
    assert "on a private network" in client.post(over_tls).text
    monkeypatch.setattr(addresses, "REGISTRATION_DAYS", -1)
    assert "too old" in client.post(lms.registering(address)).text
    assert not lms.requests


def test_pasted_details(admin, school, lms, platform):
    page = add(admin, school)
    for wrong in ("http://lms.example/keys", "javascript:alert(1)", "https://", "https://a:b/"):
        assert "must begin with https" in admin.post(page, lms.details(keyset_url=wrong)).text
    assert "client ID is in use" in admin.post(page, lms.details()).text
    assert admin.post(page, lms.details(client_id=" client-2 ")).status_code == 302
    assert admin.get(page).context["form"]["client_id"].value() == "client-2"


def test_another_issuer_knows_none_of_the_pupils(admin, lms, course):
    link(course, Ada="p1")
    page, key = (
        reverse("platform", args=[course.platform_id]),
        course.platform.registration.public_key,
    )
    admin.post(page, lms.details(deployment_id="1"))
    assert course.platform.pupils.exists()
    admin.post(page, lms.details(issuer="https://other.example"))
    assert not course.platform.pupils.exists()
    assert LtiRegistration.objects.get().public_key == key
    admin.post(reverse("platform-remove", args=[course.platform_id]))
    assert not LtiRegistration.objects.exists()
