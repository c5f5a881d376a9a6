import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.classrooms.reports.test_measures import VOTES, WORKED_EXAMPLE, a_round


def game(*rounds):
    return {"format": 1, "game": "feelinks", "seats": 4, "rounds": list(rounds)}


GAME = game(WORKED_EXAMPLE)
LINE = json.dumps(GAME)


def run(file):
    return json.loads(call_command("measure", str(file), stdout=io.StringIO()))


@pytest.fixture
def measure(tmp_path):
    def measure(text, encoding="utf-8"):
        (tmp_path / "games").write_bytes(text.encode(encoding))
        return run(tmp_path / "games")

    return measure


def test_it_prints_each_figure(measure):
    assert measure(LINE) == {
        "guesses": 4,
        "accuracy": {"value": 3 / 4, "low": 0, "high": 1},
        "agreement": {"value": 1 / 4, "low": 0, "high": 1},
        "accuracy_when_different": {"value": 2 / 3, "low": 0, "high": 1},
        "insight": {"value": 1 / 2, "low": -1, "high": 1},
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [
        f"\r\n{LINE}\r\n\r\n{LINE}\r\n",
        json.dumps([GAME, GAME], indent=2),
        json.dumps(GAME, indent=2) * 2,
    ],
    ids=["lines", "array", "indented"],
)
def test_it_reads_any_layout_and_encoding(measure, text, encoding):
    assert measure(text, encoding)["guesses"] == 8


def test_it_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(LINE.encode())))
    assert run("-")["guesses"] == 4


@pytest.mark.parametrize("text", ["", "[]", '{"game": "felix"}\n{"game": "feelings"}'])
def test_without_feelinks_every_figure_is_null(measure, text):
    assert list(measure(text).values()) == [0, None, None, None, None]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (7, "must be a JSON object"),
        (GAME | {"format": 2}, "format 1"),
        (GAME | {"game": "chess"}, '"game" must be'),
        (GAME | {"rounds": None}, '"rounds" must be'),
        (game(WORKED_EXAMPLE, []), "round 2: a round must be"),
        (game({"votes": [], "guesses": []}), '"votes" must'),
        (game({"votes": {}}), '"guesses" must'),
        (game(a_round(VOTES, (0, 1))), "a guess needs"),
        (game(a_round(VOTES, ("Mia\n", 1, "joy"))), "not a seat number"),
        (game(a_round(VOTES, (0, 9, "joy"))), "seat 9 is guessed but has no vote"),
        (game(a_round(VOTES, (0, 1, "joy"), (2, 1, "joy"))), "guessed twice"),
        (game(a_round(VOTES, (1, 1, "joy"))), "its own vote"),
    ],
)
def test_a_malformed_record_is_named_in_one_line(measure, record, cause):
    with pytest.raises(CommandError, match=rf"^.*line 3: .*{cause}.*\Z"):
        measure(f"{LINE}\n\n{json.dumps(record)}\n{LINE}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LINE}\n{LINE[:-2]}\n{LINE}", "line 2: not valid JSON"),
        (f"[{LINE},\n{LINE}\n", "line 2: the list of records is cut short"),
        ("café", "not UTF-8"),
    ],
    ids=["record", "array", "encoding"],
)
def test_a_damaged_file_is_refused(measure, text, cause):
    with pytest.raises(CommandError, match=cause):
        measure(text, "latin-1")


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nowhere"):
        run(tmp_path / "nowhere")
