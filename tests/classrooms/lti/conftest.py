from functools import cache

import pytest

from classrooms.lti import actions
from tests import factories
from tests.classrooms.lti.helpers import register
from tests.classrooms.lti.platform import Lms

same_keys = cache(actions._new_keys)


@pytest.fixture
def lms(settings):
    settings.LTI_PRIVATE_HOSTS = ["localhost"]
    with Lms().running() as running:
        yield running


@pytest.fixture
def platform(school, lms, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(actions, "_new_keys", same_keys)  # making one is slow
        return register(school, lms)


@pytest.fixture
def otters(teacher):
    return factories.school_class(teacher, names=["Ada", "Ben"])


@pytest.fixture
def course(platform, otters, lms):
    return platform.courses.create(
        deployment_id="1",
        context_id="course-1",
        school_class=otters,
        members_url=f"{lms.url}/Members?limit=3",
    )
