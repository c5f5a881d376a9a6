"""Giving a platform the link that a teacher has picked.

The platform listens in the frame that it opened, but she picks in a window of our own, which
browsers keep apart from it. So the answer waits here until the frame asks for it.
"""

from typing import Any, cast

from django.core.cache import cache
from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource

from classrooms.lti import actions
from classrooms.lti.claims import Launch
from classrooms.models import Class, Platform
from content.programme.catalogue import Entry

ANSWER_SECONDS = 10 * 60  # as long as its token lasts
DATA_CLAIM = "https://purl.imsglobal.org/spec/lti-dl/claim/data"


def answer(
    platform: Platform, launch: Launch, url: str, school_class: Class, lesson: Entry | None
) -> dict[str, str]:
    """The signed link, and where to post it. It has no line item, so no gradebook column."""
    assert launch.deep_linking is not None
    custom = {"class": str(school_class.uid)} | (
        {"lesson": str(lesson.lesson.pk)} if lesson else {}
    )
    link = DeepLinkResource().set_url(url).set_custom_params(custom)
    link.set_title(f"Feelroom: {lesson.words.title if lesson else school_class}")
    data = launch.deep_linking.data
    deep_link = DeepLink(actions.signer(platform), launch.deployment_id, cast(Any, {"data": data}))
    message = deep_link.get_message_jwt([link])
    if data is None:
        del message[DATA_CLAIM]
    token = deep_link.encode_jwt(message)  # type: ignore[no-untyped-call]
    return {"url": launch.deep_linking.deep_link_return_url, "token": token}


def leave_for(frame: str, message: dict[str, str]) -> None:
    """An empty message tells the frame to stop asking."""
    if frame:
        cache.set(f"lti-frame:{frame}", message, ANSWER_SECONDS)


def left_for(frame: str) -> dict[str, str] | None:
    message: dict[str, str] | None = cache.get(f"lti-frame:{frame}")
    return message
