import hashlib
import json
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.test import override_settings

from config.backups import archive, schema
from games import migrations


def everything():
    """Every row, read through the ordinary models, and every upload."""
    found = {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.label != "sessions.Session"
    }
    media = Path(settings.MEDIA_ROOT)
    files = [path for path in media.rglob("*") if path.is_file()]
    return found | {path.relative_to(media): path.read_bytes() for path in files}


def refusal(*command):
    with pytest.raises(CommandError) as caught:
        call_command(*command)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def altered(source, target, members=None, *, honest=True, **manifest_fields):
    """A copy with some members replaced, or with None left out. `honest` mends the checksums."""
    with ZipFile(source) as old:
        content = {name: old.read(name) for name in old.namelist()} | (members or {})
    manifest = json.loads(content[archive.MANIFEST]) | manifest_fields
    if honest:
        for name, body in (members or {}).items():
            manifest["sha256"][name] = hashlib.sha256(body).hexdigest()
    content[archive.MANIFEST] = json.dumps(manifest).encode()
    with ZipFile(target, "w") as new:
        for name, body in content.items():
            if body is not None:
                new.writestr(name, body)
    return target


LATER = """
from django.db import migrations, models

def fill(apps, editor):
    apps.get_model("games", "Move").objects.update(origin=models.F("verb"))
    apps.get_model("games", "Room").objects.create(game="made by a migration")

class Migration(migrations.Migration):
    dependencies = [("games", "{latest}")]
    operations = [
        migrations.RenameField("move", "kind", "verb"),
        migrations.AddField("move", "origin", models.TextField(default="")),
        migrations.RunPython(fill),
    ]
"""
LATER_STILL = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("games", "9001_later")]
    operations = [migrations.RemoveField("room", "is_practice")]
"""


@contextmanager
def later_version(folder):
    """The games app with two more migrations, which change both its tables and its rows."""
    latest = max(name for app, name in schema.known() if app == "games")
    package = shutil.copytree(Path(migrations.__file__).parent, folder / "later_migrations")
    (package / "9001_later.py").write_text(LATER.format(latest=latest))
    (package / "9002_later_still.py").write_text(LATER_STILL)
    try:
        with (
            pytest.MonkeyPatch.context() as patch,
            override_settings(MIGRATION_MODULES={"games": package.name}),
        ):
            patch.syspath_prepend(folder)
            yield
    finally:
        for name in [name for name in sys.modules if name.startswith(package.name)]:
            del sys.modules[name]
