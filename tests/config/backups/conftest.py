import shutil
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from config.backups import upgrades
from tests import chance
from tests.releases import sample
from tests.releases.sites import site_in


@pytest.fixture(scope="package")
def original(tmp_path_factory, django_db_blocker):
    """A data directory with a lesson under way, and its backup. Tests change only copies."""
    root = tmp_path_factory.mktemp("original")
    with django_db_blocker.unblock(), site_in(root / "data") as folder, chance.seeded("original"):
        call_command("migrate", verbosity=0)
        facts = sample.build(games=["feelinks"])
        call_command("backup", root / "backup.zip")
    return SimpleNamespace(folder=folder, backup=root / "backup.zip", facts=facts)


@pytest.fixture(autouse=True)
def _own_databases(django_db_blocker):
    with django_db_blocker.unblock():
        yield
    upgrades._held_until_exit.close()


@pytest.fixture
def here(original, tmp_path):
    """The data directory that the test's commands and queries work on."""
    with site_in(shutil.copytree(original.folder, tmp_path / "here")) as folder:
        yield folder
