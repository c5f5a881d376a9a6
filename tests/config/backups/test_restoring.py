from contextlib import suppress
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st

from classrooms.models import School, User
from classrooms.second_factor import factors
from config.backups import archive, locks, upgrades
from games.models import Room
from tests.classrooms.second_factor.helpers import add_app
from tests.config.backups.helpers import altered, everything, refusal

MOVES = "tables/games_move.jsonl"


def test_data_is_replaced_only_when_asked(here, original):
    saved = everything()
    School.objects.update(name="Renamed")
    Room.objects.create(game="felix")
    next(here.glob("media/pictures/*")).write_bytes(b"spoilt")
    (here / "media/pictures/later.jpg").write_bytes(b"later")
    connection.cursor().execute("CREATE TABLE library_loans (book text)")
    changed = everything()
    assert "--replace" in refusal("restore", original.backup)
    call_command("restore", original.backup, "--check")
    assert everything() == changed

    call_command("restore", original.backup, "--replace")
    assert everything() == saved
    assert "library_loans" in connection.introspection.table_names()


@pytest.mark.usefixtures("quick_restores")
def test_a_late_failure_leaves_the_old_data_whole(here, original, tmp_path):
    members = {"tables/games_table.jsonl": b"", "uploads/pictures/new.jpg": b"new"}
    [upload] = here.glob("media/pictures/*")
    members[f"uploads/pictures/{upload.name}"] = b"other"
    before = everything()
    orphans = altered(original.backup, tmp_path / "orphans.zip", members)
    assert "invalid foreign key" in refusal("restore", orphans, "--replace")
    assert everything() == before


@pytest.mark.usefixtures("quick_restores")
def test_second_factors_come_back_and_a_new_key_is_pointed_out(here, tmp_path, settings, capsys):
    app = add_app(User.objects.get())
    call_command("backup", tmp_path / "backup.zip")
    own_key, settings.SECRET_KEY = settings.SECRET_KEY, "another key"
    call_command("restore", tmp_path / "backup.zip", "--replace")
    assert "stored under another secret key: 1." in capsys.readouterr().out
    settings.SECRET_KEY = own_key
    assert factors.unused_codes(User.objects.get()) == app.recovery_codes


@pytest.mark.usefixtures("quick_restores")
def test_a_damaged_database_is_kept_aside_and_replaced(here, original):
    connection.close()
    (here / "feelroom.sqlite3").write_bytes(b"scribble" * 1000)
    with pytest.raises(CommandError, match="feelroom restore"):
        upgrades.guard_data()
    locks.until_exit.close()
    assert "--replace" in refusal("restore", original.backup)
    call_command("restore", original.backup, "--replace")
    assert User.objects.get().email == original.facts["teacher"]["login"]
    assert next(here.glob("*.damaged-*[0-9]")).read_bytes().startswith(b"scribble")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"members": {MOVES: b"[]\n"}, "honest": False}, "does not match its checksum"),
        ({"members": {MOVES: None}, "honest": False}, "is missing"),
        ({"members": {"notes.txt": b"x"}}, "does not belong"),
        ({"members": {"uploads/../secret-key": b"x"}}, "leads out of its folder"),
        ({"members": {"uploads//outside": b"x"}}, "leads out of its folder"),
        ({"members": {"uploads/..\\outside": b"x"}}, "leads out of its folder"),
        ({"format": archive.FORMAT + 1, "tables": "laid out anew"}, "newer version"),
        ({"migrations": [["games", "9001_later"]]}, "newer version"),
        ({"tables": None}, "not a Feelroom backup"),
    ],
)
def test_a_bad_archive_is_refused_before_anything_changes(here, original, changes, reason):
    bad = altered(original.backup, here / "bad.zip", **changes)
    before = sorted(here.rglob("*"))
    assert reason in refusal("restore", bad, "--replace")
    assert sorted(here.rglob("*")) == before


def test_a_file_that_is_absent_or_cut_short_is_refused(here, original):
    assert "No such file" in refusal("restore", here / "cut.zip")
    whole = original.backup.read_bytes()
    for size in (0, len(whole) // 2, len(whole) - 1):
        (here / "cut.zip").write_bytes(whole[:size])
        assert "cut short" in refusal("restore", here / "cut.zip", "--replace")


def test_a_changed_byte_is_refused_or_changes_nothing(tmp_path):
    path, table = tmp_path / "small.zip", archive.Table(["id"], 1, 1)
    with archive.writing(path) as writer:
        writer.add(MOVES, [b"[1]\n"])
        when = datetime(2026, 1, 1, tzinfo=UTC)
        saved = archive.Manifest(1, when, [], {"games_move": table}, dict(writer.sha256))
        writer.finish(saved)
    whole = path.read_bytes()

    @settings(max_examples=300)
    @given(st.integers(0, len(whole) - 1), st.integers(0, 255))
    def check(position, byte):
        path.write_bytes(whole[:position] + bytes([byte]) + whole[position + 1 :])
        with suppress(CommandError), archive.reading(path) as (zipped, manifest):
            assert (zipped.read(MOVES), manifest) == (b"[1]\n", saved)

    check()


def test_any_other_zip_is_refused(here):
    with ZipFile(here / "other.zip", "w") as other:
        other.writestr("class.csv", "Ada")
    assert "not a Feelroom backup" in refusal("restore", here / "other.zip")
