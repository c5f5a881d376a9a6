import pytest

from tests import factories
from tests.content.curation.pages import Person


@pytest.fixture
def curator(school):
    return Person(school, "curator")


@pytest.fixture
def colleague(school):
    return Person(school, "curator", name="Second Curator")


@pytest.fixture
def class_teacher(school):
    return Person(school, "teacher")


@pytest.fixture
def outsider(deck):
    return Person(factories.school("Other School"), "curator")


@pytest.fixture
def operator(school, deck):
    return Person(school, "admin", library=deck, is_operator=True)
