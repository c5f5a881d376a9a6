"""A course's class list, fetched through the Names and Roles service."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import get_language, gettext
from pylti1p3.service_connector import ServiceConnector

from classrooms.lti import actions, fetching
from classrooms.lti.claims import MEMBERS_SCOPE, Member, MembersPage, is_pupil
from classrooms.models import Course
from classrooms.rosters.reading.layout import NameOrder
from classrooms.rosters.reading.names import bare_name, clean, order_shown_by, split_name
from classrooms.rosters.reading.non_pupils import reason_too_long
from classrooms.rosters.reading.roster import MAX_TEXT_LENGTH, ListedPupil, Roster, SkippedRow
from content.lib.errors import NotPossible

MAX_SECONDS = 30
MAX_PAGES = 100
MAX_MEMBERS = 2000
MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"


def _members(course: Course) -> Iterator[Member]:
    """Paged here, since the library puts the address of the next page into lower case."""
    session = fetching.GuardedSession(MAX_SECONDS)
    connector = ServiceConnector(actions.signer(course.platform), session)
    try:
        token = connector.get_access_token([MEMBERS_SCOPE])
    except (ValueError, LookupError, TypeError):
        raise fetching.not_understood() from None
    headers = {"Authorization": f"Bearer {token}", "Accept": MEDIA_TYPE}
    url, count = course.members_url, 0
    for _page in range(MAX_PAGES):
        response = session.get(url, headers=headers)
        members = fetching.read(response, MembersPage).members
        if (count := count + len(members)) > MAX_MEMBERS:
            break
        yield from members
        if not (url := response.links.get("next", {}).get("url", "")):
            return
    raise NotPossible(gettext("This course has too many members for one class."))


def _listed(member: Member) -> ListedPupil:
    given, family = clean(member.given_name or ""), clean(member.family_name or "")
    if not given:
        name = bare_name(member.name or family)
        order = order_shown_by([name]) or NameOrder.GIVEN_FIRST
        given, family = split_name(name, order, get_language() or "")
    # Some schools use the e-mail address as an ID, and we keep none.
    school_id = clean(str(member.lis_person_sourcedid or ""))
    school_id = "" if "@" in school_id or len(school_id) > MAX_TEXT_LENGTH else school_id
    return ListedPupil(given, family, school_id, (), 0, user_id=str(member.user_id))


def fetch_roster(course: Course) -> Roster:
    if not course.members_url:
        raise NotPossible(
            gettext(
                "The platform does not share this course’s members. Ask its admin to turn on "
                "Names and Roles for Feelroom, then open Feelroom from the course again."
            )
        )
    active = (each for each in _members(course) if each.status in (None, "Active"))
    found = {str(each.user_id): _listed(each) for each in active if is_pupil(each.roles)}
    # The preview's answers go by row, and a platform may list in any order.
    in_order = sorted(found.values(), key=lambda each: (each.name.casefold(), each.user_id))
    pupils, skipped = [], []
    for row, pupil in enumerate(in_order, 1):
        if not pupil.given:
            skipped.append(SkippedRow(row, gettext("There is no name in this row.")))
        elif reason := reason_too_long(pupil.given, pupil.family):
            skipped.append(SkippedRow(row, reason))
        else:
            pupils.append(replace(pupil, row=row))
    if not pupils:
        raise NotPossible(
            gettext("The platform sent no names. Ask its admin to share them with Feelroom.")
            if found
            else gettext("This course has no active pupils.")
        )
    user_ids = defaultdict(set)
    for pupil_id, user_id in course.platform.pupils.values_list("pupil", "user_id"):
        user_ids[pupil_id].add(user_id)
    return Roster(pupils, skipped, [], None, user_ids=user_ids)
