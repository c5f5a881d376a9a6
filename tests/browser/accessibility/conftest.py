import pytest

from tests.browser.accessibility.audit import Audit


@pytest.fixture
def audit():
    return Audit()
