"""What erasure and retention keep for themselves."""

import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classrooms.models.reports import LONG_WAIT
from classrooms.models.schools import School
from classrooms.models.sessions import Session


class Erasure(models.Model):
    """An erasure that this database has had. A file outside the database repeats it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    record = models.JSONField()  # a `privacy.ledger.Record`: ids, and no name

    # A class or a school is hidden at once, and then a worker deletes its rows under a lease.
    deadline = models.DateTimeField(null=True)  # None once nothing is left to delete
    attempt = models.PositiveIntegerField(default=0)
    progress = models.PositiveSmallIntegerField(default=0)  # per cent
    accounts = models.JSONField(default=list)  # ids of an erased school's staff

    def __str__(self) -> str:
        return f"erasure {self.pk}"

    @property
    def is_stuck(self) -> bool:
        """It has been a while, and no worker is busy with it."""
        return self.deadline is not None and timezone.now() - self.deadline > LONG_WAIT


class WithheldText(models.Model):
    """A note or clue that may be about an erased pupil, taken out until its author decides."""

    class Kind(models.TextChoices):
        NOTE = "note", _("Note on a session")
        CLUE = "clue", _("A pupil’s clue")
        SUGGESTION = "suggestion", _("Note on a suggestion")
        REPLY = "reply", _("Reply to a suggestion")

    school = models.ForeignKey(School, models.CASCADE, related_name="withheld_texts")
    kind = models.CharField(max_length=12, choices=Kind)
    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="withheld_texts")
    clue = models.ForeignKey("games.Clue", models.CASCADE, null=True, related_name="+")
    suggestion = models.ForeignKey(
        "content.Suggestion", models.CASCADE, null=True, related_name="+"
    )
    text = models.TextField()
    withheld_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"withheld text {self.pk}"


class ClockReading(models.Model):
    """One row: the latest time that retention believed."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.at:%F %H:%M}"
