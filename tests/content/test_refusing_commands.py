import pytest
from django.core.management import CommandError, call_command, execute_from_command_line

from content.models import Card, Status


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["simulate", "felix", "--seats", "four"], "'four'"),
        (["export_cards", "--format", "pdf"], "'pdf'"),
        (["import_cards"], "required: file"),
    ],
)
def test_a_bad_option_is_refused_in_one_line(capsys, args, cause):
    with pytest.raises(SystemExit, match="2"):
        execute_from_command_line(["feelroom", *args])
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


def test_simulate_says_when_every_card_is_retired(deck):
    Card.objects.update(status=Status.RETIRED)
    with pytest.raises(CommandError, match="nothing to play Feelinks with"):
        call_command("simulate", "feelinks")
