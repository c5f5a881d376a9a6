"""The parts of a platform's messages that Feelroom reads. E-mail addresses and pictures are not
among them, so they go no further than the parser."""

import re
from typing import Annotated, Any

from lti_tool.lti_core.utils import normalize_role
from msgspec import Meta, Struct, field

from classrooms.models.classes import MAX_ID_LENGTH

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
STAFF_ROLES = {"Instructor", "ContentDeveloper", "Administrator", "Manager"}
# Such as membership#Learner, or membership/Instructor#TeachingAssistant.
_COURSE_ROLE = re.compile(r"http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/](\w+)")

Id = Annotated[str, Meta(max_length=MAX_ID_LENGTH, pattern=r"^[^\x00-\x1f\ud800-\udfff]+\Z")]


def _course_roles(roles: list[str]) -> set[str]:
    return {found[1] for role in roles if (found := _COURSE_ROLE.match(normalize_role(role)))}


def is_pupil(roles: list[str]) -> bool:
    own = _course_roles(roles)
    return "Learner" in own and STAFF_ROLES.isdisjoint(own)


def is_staff(roles: list[str]) -> bool:
    """On the platform. It gives no right in Feelroom."""
    is_admin = any(role.endswith("#Administrator") for role in roles)
    return not is_pupil(roles) and (is_admin or not STAFF_ROLES.isdisjoint(_course_roles(roles)))


class Context(Struct):
    id: Id
    title: str | None = None


class MembersService(Struct):
    context_memberships_url: str = ""


class DeepLinking(Struct):
    deep_link_return_url: str
    data: Any = None


class Launch(Struct):
    sub: Id
    deployment_id: Id = field(name=f"{CLAIM}deployment_id")
    roles: list[str] = field(name=f"{CLAIM}roles", default_factory=list)
    context: Context | None = field(name=f"{CLAIM}context", default=None)
    # PHP writes an empty object as [].
    custom: dict[str, Any] | list[Any] | None = field(name=f"{CLAIM}custom", default=None)
    members: MembersService | None = field(
        name="https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice", default=None
    )
    deep_linking: DeepLinking | None = field(
        name="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings", default=None
    )

    @property
    def context_id(self) -> str:
        return self.context.id if self.context else ""

    @property
    def members_url(self) -> str:
        url = self.members.context_memberships_url if self.members else ""
        return url if url.isprintable() else ""

    def chosen(self, what: str) -> str:
        """What the link names. Any teacher on the platform can edit that, so it proves nothing."""
        return str(self.custom.get(what, "")) if isinstance(self.custom, dict) else ""


class Member(Struct):
    user_id: Id | int
    roles: list[str] = field(default_factory=list)
    status: str | None = None
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    lis_person_sourcedid: str | int | None = None


class MembersPage(Struct):
    members: list[Member]


class OpenIdConfiguration(Struct):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    registration_endpoint: str


class Registered(Struct):
    client_id: str | int


class KeySet(Struct):
    keys: list[dict[str, Any]]
