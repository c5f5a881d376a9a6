import pytest

from tests import factories


@pytest.fixture
def reviewer(school):
    return factories.member(school, "reviewer")


@pytest.fixture
def admin(school):
    return factories.member(school, "admin")


@pytest.fixture
def otters(teacher):
    return factories.school_class(teacher)
