"""Store this version's sample school. Run it once for each release: see `CONTRIBUTING.md`."""

import argparse
import json
import os
import tomllib
from pathlib import Path

import django
from django.conf import global_settings
from django.core.management import call_command
from django.test import override_settings
from django.test.utils import setup_test_environment

HERE = Path(__file__).parent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="only before the version is out")
    options = parser.parse_args()
    project = tomllib.loads((HERE.parent.parent / "pyproject.toml").read_text())["project"]
    folder = HERE / project["version"]
    if folder.exists() and not options.replace:
        parser.exit(1, f"{folder} exists. If that version is not out yet, add --replace.\n")

    # The tests' settings give it a scratch data directory, apart from any real site.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    django.setup()
    setup_test_environment()
    from tests.releases import sample

    call_command("migrate", verbosity=0)
    with override_settings(PASSWORD_HASHERS=global_settings.PASSWORD_HASHERS):
        facts = sample.add_lessons(sample.build())
    folder.mkdir(exist_ok=True)
    call_command("backup", folder / "backup.zip")
    (folder / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")


if __name__ == "__main__":
    main()
