"""Whoever was erased stays erased, whichever backup is restored."""

import shutil
import subprocess
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from classrooms.classes.actions import classes
from classrooms.classes.actions.merging import merge_pupils
from classrooms.classes.actions.pupils import move_pupil
from classrooms.models import Class, NameHash, Pupil, School, Session, User
from classrooms.privacy import write_ahead_log
from classrooms.privacy.actions import erasing
from config.backups import rows, upgrades
from tests import factories
from tests.classrooms.privacy import traces
from tests.config.backups.helpers import everything, refusal
from tests.releases.sites import site_in

FIRST_RELEASE = Path(__file__).parents[2] / "releases/1.0.0/backup.zip"

pytestmark = pytest.mark.usefixtures("quick_restores")


@pytest.fixture
def teacher(here):
    return User.objects.get()


def backed_up(path):
    call_command("backup", path)
    return path


def restore(path):
    call_command("restore", path, "--replace")


def on_disk():
    # Closing these files in this process would drop all of SQLite's locks on them.
    database = Path(connection.settings_dict["NAME"])
    return subprocess.check_output(["cat", *database.parent.glob(f"{database.name}*")])


def test_a_pupil_is_erased_again_with_the_records_merged_into_theirs(here, teacher):
    wombats, pupil = traces.wombats(teacher)
    [duplicate] = classes.add_pupils(wombats, [("Xanthy", "Quilfeather")])
    traces.write_note(factories.assigned(teacher, wombats), "Zanzy cried.")
    before = backed_up(here / "before.zip")
    merge_pupils(teacher.memberships.get(), pupil, duplicate)
    erasing.erase_pupil(pupil, by=teacher, nicknames="Zanzy")
    [record] = here.glob("erasures/*")
    assert not any(word in record.read_text() for word in ("Xanth", "Quil", "Zanzy"))

    for _twice in range(2):
        restore(before)
        assert traces.places_holding("Xanth", "Quillfeather", "Quilfeather") == set()
        assert not Session.objects.filter(note__contains="Zanzy").exists()
        assert wombats.pupils().count() == 4
        assert NameHash.objects.filter(pupil=None).count() == 2
    assert b"Quillfeather" not in on_disk()


def test_a_class_is_erased_again_but_not_a_pupil_who_had_moved_on(here, teacher):
    wombats, pupil = traces.wombats(teacher)
    before = backed_up(here / "before.zip")
    move_pupil(pupil, wombats, Class.objects.get(name="Otters"))
    erasing.erase_class(wombats, by=teacher)
    restore(before)
    assert traces.places_holding("Wombats", "Wrackham") == set()
    assert Pupil.objects.filter(family="Quillfeather").exists()


def test_a_school_is_erased_again_with_its_uploads_though_the_database_was_lost(
    here, original, teacher
):
    erasing.erase_school(School.objects.get(), by=teacher)
    connection.close()
    for file in here.glob("feelroom.sqlite3*"):
        file.unlink()
    call_command("restore", original.backup)
    assert (School.with_erased.count(), User.objects.count()) == (0, 0)
    assert not list(here.glob("media/*/*"))


def test_another_child_with_the_same_id_is_not_erased(here, original, teacher):
    otters = Class.objects.get(name="Otters")
    [first] = classes.add_pupils(otters, [("Ozymund", "Wrackham")])
    later = backed_up(here / "later.zip")
    restore(original.backup)
    [second] = classes.add_pupils(otters, [("Ysolde", "Kestrane")])
    assert second.pk == first.pk
    erasing.erase_pupil(second, by=teacher)
    restore(later)
    assert Pupil.objects.get(pk=first.pk).family == "Wrackham"


def test_a_backup_from_before_the_upgrade_is_known_as_this_sites(here, original, teacher):
    erasing.erase_pupil(Pupil.objects.earliest("pk"), by=teacher)
    restore(FIRST_RELEASE)
    everyone = set(Pupil.objects.values_list("pk", flat=True))
    assert 1 in everyone  # it is another site's
    erasing.erase_pupil(Pupil.objects.get(pk=2), by=User.objects.get())
    restore(FIRST_RELEASE)
    assert set(Pupil.objects.values_list("pk", flat=True)) == everyone - {2}


def test_erasures_copied_to_a_new_machine_are_applied_at_its_start(here, original, teacher):
    pupil = Pupil.objects.earliest("pk")
    erasing.erase_pupil(Pupil.objects.get(pk=pupil.pk), by=teacher)
    with site_in(here.parent / "new") as new:
        call_command("restore", original.backup)
        shutil.copytree(here / "erasures", new / "erasures")
        upgrades.catch_up()
        assert not Pupil.objects.filter(pk=pupil.pk).exists()


def test_an_erasure_made_on_another_machine_is_found_in_the_database(here, original, teacher):
    count = Pupil.objects.count()
    erasing.erase_pupil(Pupil.objects.earliest("pk"), by=teacher)
    shutil.rmtree(here / "erasures")
    restore(original.backup)
    assert Pupil.objects.count() == count - 1


def test_a_damaged_record_stops_the_restore(here, original, teacher):
    erasing.erase_pupil(Pupil.objects.earliest("pk"), by=teacher)
    [record] = here.glob("erasures/*")
    record.write_text("{")
    before = everything()
    assert record.name in refusal("restore", original.backup, "--replace")
    assert everything() == before


def test_erasing_during_a_backup_leaves_no_copy(here, teacher, monkeypatch):
    _wombats, pupil = traces.wombats(teacher)
    dump, erased = rows.dump, []

    def erase():
        with site_in(here):
            erasing.erase_pupil(Pupil.objects.get(pk=pupil.pk), by=teacher)
            return classes.create_class(School.objects.get(), teacher, "Written after", 9)

    def dump_during_an_erasure(model):
        erased[:] = erased or [erase()]
        return dump(model)

    monkeypatch.setattr(rows, "dump", dump_during_an_erasure)
    monkeypatch.setattr(write_ahead_log, "MAX_RETRIES", 0)
    during = backed_up(here / "during.zip")
    assert erased
    assert b"Quillfeather" not in on_disk()
    restore(during)
    assert traces.places_holding("Quillfeather") == set()
