import errno
import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

from django.core.management import call_command
from django.test import Client

from classrooms.models import User
from config.backups import archive, rows, saving
from tests.config.backups.helpers import refusal
from tests.releases.sites import site_in


def write_elsewhere(folder, statement):
    """As the server would, but failing at once if it had to wait."""
    with closing(sqlite3.connect(folder / "feelroom.sqlite3", timeout=0)) as other, other:
        assert other.execute(statement).rowcount


def test_writers_neither_wait_for_a_backup_nor_appear_in_it(here, original, monkeypatch):
    dump = rows.dump

    def dump_during_a_lesson(model):
        write_elsewhere(here, "UPDATE games_table SET version = version + 1")
        return dump(model)

    monkeypatch.setattr(rows, "dump", dump_during_a_lesson)
    manifest, _ = saving.back_up(here / "new.zip")
    with archive.reading(original.backup) as (_, before):
        assert manifest.sha256 == before.sha256


def test_a_picture_deleted_during_a_backup_leaves_no_row_without_its_file(here, monkeypatch):
    add_uploads = saving._add_uploads

    def delete_first(writer, models):
        for file in here.glob("media/pictures/*"):
            write_elsewhere(here, "DELETE FROM content_picture WHERE upload <> ''")
            file.unlink()
        return add_uploads(writer, models)

    monkeypatch.setattr(saving, "_add_uploads", delete_first)
    manifest, missing = saving.back_up(here / "new.zip")
    assert (manifest.uploads, missing) == ([], set())
    with ZipFile(here / "new.zip") as zipped:
        assert b".jpg" not in zipped.read("tables/content_picture.jsonl")


def test_a_lost_upload_is_named_and_the_rest_is_saved(here, capsys):
    [file] = here.glob("media/pictures/*")
    file.unlink()
    call_command("backup", here / "new.zip")
    assert file.name in capsys.readouterr().err
    call_command("restore", here / "new.zip", "--check")


def test_a_backup_is_private_and_signs_nobody_in(here, settings):
    client = Client()
    client.force_login(User.objects.get())
    call_command("backup", here / "new.zip")
    assert (here / "new.zip").stat().st_mode & 0o777 == 0o600
    with ZipFile(here / "new.zip") as zipped:
        content = b"".join(map(zipped.read, zipped.namelist())).decode("latin-1")
        assert json.loads(zipped.read(archive.MANIFEST))["tables"]["classrooms_user"]["rows"] == 1
    assert settings.SECRET_KEY not in content
    assert client.session.session_key not in content


def test_a_full_disk_keeps_the_last_backup_and_leaves_no_part_file(here, monkeypatch):
    (folder := here / "kept").mkdir()
    call_command("backup", folder / "nightly.zip")
    before = (folder / "nightly.zip").read_bytes()

    def fill_the_disk(model):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(rows, "dump", fill_the_disk)
    assert "No space left" in refusal("backup", folder / "nightly.zip")
    assert [file.read_bytes() for file in folder.iterdir()] == [before]


def test_only_a_backup_is_ever_overwritten(here):
    for target in (here / "feelroom.sqlite3", here / "media"):
        assert "not a Feelroom backup" in refusal("backup", target)
    assert "No such file" in refusal("backup", here / "nowhere" / "new.zip")


def test_the_wrong_data_directory_does_not_give_an_empty_backup(tmp_path):
    with site_in(tmp_path / "empty"):
        assert "nothing to back up" in refusal("backup", tmp_path / "new.zip")
    assert not (tmp_path / "new.zip").exists()
