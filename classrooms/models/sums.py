"""Totals of play, for reports. `reports/actions/rollups.py` writes them; none names a pupil.

Void rounds, rounds in which a computer voted, and practice games leave nothing here.
"""

from typing import Any
from uuid import uuid4

from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from classrooms.models.classes import Class, Pupil
from classrooms.models.schools import School
from classrooms.models.sessions import Attendance, Session


class SumsFields(models.Model):
    """The fields of `reports.measures.Sums`. All are zero for paper and for the other games."""

    rounds = models.IntegerField(default=0)
    right = models.IntegerField(default=0)
    guesses = models.IntegerField(default=0)
    right_sq = models.IntegerField(default=0)
    guesses_sq = models.IntegerField(default=0)
    right_x_guesses = models.IntegerField(default=0)

    compared_rounds = models.IntegerField(default=0)
    alike = models.IntegerField(default=0)
    compared = models.IntegerField(default=0)
    alike_sq = models.IntegerField(default=0)
    compared_sq = models.IntegerField(default=0)
    alike_x_compared = models.IntegerField(default=0)

    different_rounds = models.IntegerField(default=0)
    bridged = models.IntegerField(default=0)
    different = models.IntegerField(default=0)
    bridged_sq = models.IntegerField(default=0)
    different_sq = models.IntegerField(default=0)
    bridged_x_different = models.IntegerField(default=0)

    insight_guesses = models.IntegerField(default=0)
    room_rounds = models.IntegerField(default=0)
    gain = models.FloatField(default=0)
    room = models.FloatField(default=0)
    gain_sq = models.FloatField(default=0)
    room_sq = models.FloatField(default=0)
    gain_x_room = models.FloatField(default=0)

    class Meta:
        abstract = True


class RoundSums(SumsFields):
    """One round at one table. Show `spread` only when it adds up to five votes or more."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="round_sums")
    card = models.PositiveIntegerField()  # its number
    revision = models.ForeignKey("content.Revision", models.SET_NULL, null=True, related_name="+")
    theme = models.ForeignKey("content.Theme", models.SET_NULL, null=True, related_name="+")
    category = models.ForeignKey("content.Category", models.SET_NULL, null=True, related_name="+")
    spread = models.JSONField(default=dict)  # {emotion: votes that the table saw}
    mistaken = models.JSONField(default=dict)  # {emotion felt: {emotion guessed instead: times}}
    passes = models.PositiveSmallIntegerField(default=0)
    passed_over = models.JSONField(default=list)  # ids of revisions on offer and not chosen

    def __str__(self) -> str:
        return f"sums of round {self.pk}"


class SituationSums(models.Model):
    """The running total of a school's rounds for one wording: the fields of `evidence.Tally`."""

    school = models.ForeignKey(School, models.CASCADE, related_name="+", db_index=False)
    revision = models.ForeignKey("content.Revision", models.CASCADE, related_name="+")
    played = models.IntegerField(default=0)
    passed_over = models.IntegerField(default=0)
    passes = models.IntegerField(default=0)
    votes = models.IntegerField(default=0)
    voted_rounds = models.IntegerField(default=0)
    pairs = models.IntegerField(default=0)
    different_pairs = models.IntegerField(default=0)
    fitted_votes = models.IntegerField(default=0)
    other_votes = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school", "revision"], name="unique_situation_sums")
        ]

    def __str__(self) -> str:
        return f"sums of revision {self.revision_id}"


class TableSums(SumsFields):
    """One game of any kind. `session.kit.outcome(result)` puts it into words."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="table_sums")
    number = models.PositiveSmallIntegerField()
    pupils = models.PositiveSmallIntegerField(null=True)  # not known for paper
    result = models.JSONField(default=dict)
    is_hand_counted = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="unique_table_sums")
        ]

    def __str__(self) -> str:
        return f"sums of table {self.number}"


class SessionSums(SumsFields):
    """A session that was held. Its head counts outlast the links to its pupils."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="sums")
    school = models.ForeignKey(School, models.CASCADE, related_name="+", db_index=False)
    school_class = models.ForeignKey(Class, models.CASCADE, null=True, related_name="+")
    day = models.DateField()  # on which it started, in the school's time zone
    month = models.DateField()  # the first of that month
    pupils = models.PositiveSmallIntegerField()  # who took part
    absent = models.PositiveSmallIntegerField()
    # Whether enough pupils stand behind its figures for them to reach a reviewer.
    is_reviewable = models.BooleanField()

    # The session as a point of a trend (`measures.Point`), so that SQL can fit the line.
    day_number = models.IntegerField()
    insight = models.FloatField(null=True)
    weight = models.FloatField(null=True)

    class Meta:
        indexes = [models.Index(fields=["school", "day"])]

    def __str__(self) -> str:
        return f"sums of session {self.pk}"


class ThemeCount(models.Model):
    held = models.ForeignKey(SessionSums, models.CASCADE, related_name="themes")
    theme = models.ForeignKey("content.Theme", models.CASCADE, related_name="+")
    rounds = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"theme count {self.pk}"


class Participant(models.Model):
    """The sessions that one child played with one class, so that a period counts them once.

    It leads to no seat and no answer. Erasure and retention swap the pupil for a random alias,
    which only that child's other rows share. After a merge a child may have two rows in a class.
    """

    school_class = models.ForeignKey(Class, models.CASCADE, related_name="+")
    pupil = models.ForeignKey(Pupil, models.SET_NULL, null=True, related_name="+")
    alias = models.UUIDField(null=True)
    sessions = models.JSONField(default=list)  # their ids

    def __str__(self) -> str:
        return f"participant {self.pk}"


@receiver(pre_delete, sender=Pupil)
def _give_alias(instance: Pupil, **kwargs: Any) -> None:
    """However a pupil is deleted, their rows stay one child, who is no longer anyone."""
    Participant.objects.filter(pupil=instance).update(pupil=None, alias=uuid4())


class PlayerSums(models.Model):
    """One player's own guesses in a session. Only the attendance says whose they are."""

    attendance = models.OneToOneField(
        Attendance, models.CASCADE, primary_key=True, related_name="sums"
    )
    rounds = models.IntegerField()
    right = models.IntegerField()
    guesses = models.IntegerField()
    right_sq = models.IntegerField()
    guesses_sq = models.IntegerField()
    right_x_guesses = models.IntegerField()

    def __str__(self) -> str:
        return f"sums of attendance {self.pk}"
