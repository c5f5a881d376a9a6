"""Dynamic registration: the platform and Feelroom tell each other their details.

The library's view fetches with no limits, so only its description of a tool is used. That is the
one for Canvas, whose additions other platforms ignore.
"""

from typing import Any
from urllib.parse import urlsplit

from django.utils.translation import gettext
from lti_dynamic_registration.constants import CanvasPrivacyLevel
from lti_dynamic_registration.types import (
    CanvasLtiMessage,
    CanvasLtiRegistration,
    CanvasLtiToolConfiguration,
)

from classrooms.lti import actions, fetching
from classrooms.lti.addresses import Addresses
from classrooms.lti.claims import MEMBERS_SCOPE, OpenIdConfiguration, Registered
from classrooms.lti.forms import DetailsForm
from classrooms.models import Platform
from content.lib.errors import NotPossible


def _description(platform: Platform, ours: Addresses) -> dict[str, Any]:
    """Names, but no e-mail address; the class list, but no gradebook."""
    name = f"Feelroom ({platform.school.name})"
    picker = CanvasLtiMessage(
        "LtiDeepLinkingRequest",
        label=name,
        target_link_uri=ours.launch,
        placements=["link_selection"],
    )
    tool = CanvasLtiToolConfiguration(
        domain=urlsplit(ours.launch).netloc,
        target_link_uri=ours.launch,
        claims=["iss", "sub", "name", "given_name", "family_name"],
        messages=[picker],
        privacy_level=CanvasPrivacyLevel.NAME_ONLY,
    )
    description: dict[str, Any] = CanvasLtiRegistration(
        name, ours.keys, ours.login, ours.launch, [MEMBERS_SCOPE], tool
    ).to_dict()
    return description


def register(platform: Platform, ours: Addresses, configuration_url: str, token: str) -> None:
    actions.check_not_registered(platform)
    session = fetching.GuardedSession(2 * fetching.MAX_SECONDS)
    headers = {"Accept": "application/json"} | (
        {"Authorization": f"Bearer {token}"} if token else {}
    )
    theirs = fetching.read(session.get(configuration_url, headers=headers), OpenIdConfiguration)
    answer = session.post(
        theirs.registration_endpoint, json=_description(platform, ours), headers=headers
    )
    form = DetailsForm(
        {
            "issuer": theirs.issuer,
            "client_id": fetching.read(answer, Registered).client_id,
            "auth_url": theirs.authorization_endpoint,
            "token_url": theirs.token_endpoint,
            "keyset_url": theirs.jwks_uri,
        }
    )
    for field in form:
        if field.errors:
            message = gettext("The platform’s “%(detail)s” cannot be used. %(problem)s")
            raise NotPossible(message % {"detail": field.label, "problem": field.errors[0]})
    actions.register(platform, form.cleaned_data, by=None)
