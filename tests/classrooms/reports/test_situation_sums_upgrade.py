"""The upgrade adds up past rounds to the totals that rolling up each session keeps."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from classrooms.libraries import tallies
from classrooms.models import RoundSums
from classrooms.models.sums import SituationSums
from content.curation.evidence import Tally
from content.models import Revision
from tests import factories


def upgrade():
    SituationSums.objects.all().delete()
    migration = import_module("classrooms.migrations.0026_situation_sums")
    migration.add_up_rounds(apps, SimpleNamespace(connection=connection))


def test_past_rounds_add_up_as_new_ones_do(school, teacher, hold):
    session = hold(factories.school_class(teacher), school.today(), rounds=2)
    kept = tallies.by_revision(school)
    assert sum(each.played for each in kept.values()) == RoundSums.objects.count() > 1
    upgrade()
    assert tallies.by_revision(school) == kept

    played, passed_over = Revision.objects.values_list("pk", flat=True)[:2]
    session.options["fitted"] = True
    session.save()
    RoundSums.objects.update(
        revision=played, spread={"joy": 3, "other": 1}, passes=1, passed_over=[passed_over, 10**8]
    )
    each = {"played": 1, "passes": 1, "votes": 4, "voted_rounds": 1, "pairs": 6}
    each |= {"different_pairs": 3, "fitted_votes": 4, "other_votes": 1}
    rounds = RoundSums.objects.count()
    upgrade()
    assert tallies.by_revision(school) == {
        played: Tally(**{name: rounds * value for name, value in each.items()}),
        passed_over: Tally(passed_over=rounds),
    }
