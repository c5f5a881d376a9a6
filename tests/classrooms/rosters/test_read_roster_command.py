"""None of these tests may use the database, which shows that the command does not."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from classrooms.management.commands.read_roster import Command


def run(path, *flags):
    call_command(Command(), str(path), *flags, stdout=(output := io.StringIO()))
    return json.loads(output.getvalue())


def test_it_prints_pupils_skipped_rows_and_warnings(tmp_path):
    (path := tmp_path / "list.xls").write_text("Prénom;Nom;Classe\n;;CM1\nZoé;Ray;CM1", "utf-16")
    assert run(path) == {
        "pupils": [{"given": "Zoé", "family": "Ray", "classes": ["CM1"]}],
        "skipped": [{"row": 2, "reason": "There is no name in this row."}],
        "warnings": [],
    }


def test_flags_correct_the_reading(tmp_path):
    (path := tmp_path / "list").write_text("Kto;Kod\nŻak Łucja;07", "cp1250")
    flags = "--encoding cp1250 --header-row 1 --column 1=full --column 2=id"
    assert run(path, *flags.split(), "--name-order", "family_first")["pupils"] == [
        {"given": "Łucja", "family": "Żak", "classes": [], "id": "07"}
    ]


def test_a_refusal_is_one_line(tmp_path):
    (path := tmp_path / "list").write_text('ID,Username,"Two\nlines"\n4,abc,x')
    with pytest.raises(CommandError, match=r"\ANo column of pupils' names.*\Z"):
        run(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent\.csv"):
        run(tmp_path / "absent.csv")
