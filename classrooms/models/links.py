"""Links that let someone in with no account: pupils to their class, an adult to one session."""

import uuid

from django.db import models

from classrooms.models.classes import Class
from classrooms.models.schools import User
from classrooms.models.sessions import Session


class ClassLink(models.Model):
    """It leads pupils into the class's open lobby. Like a join card, it outlives a restore."""

    school_class = models.OneToOneField(Class, models.CASCADE, related_name="link")
    token = models.CharField(max_length=20, unique=True)

    def __str__(self) -> str:
        return f"class link {self.pk}"


class SessionPass(models.Model):
    """The right to run one session on one day. The row goes when it is revoked."""

    class Kind(models.TextChoices):
        COVER = "cover"  # for another adult, while the teacher is away
        PHONE = "phone"  # for the teacher's own phone

    session = models.ForeignKey(Session, models.CASCADE, related_name="passes")
    kind = models.CharField(max_length=8, choices=Kind)
    day = models.DateField()  # in the school's time zone
    made_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
    opened_at = models.DateTimeField(null=True)  # when it first let a browser in
    # The link is a keyed hash of this, so a copy of the database alone gives no working link.
    nonce = models.UUIDField(default=uuid.uuid4)

    def __str__(self) -> str:
        return f"pass {self.pk}"

    @property
    def is_cover(self) -> bool:
        return self.kind == self.Kind.COVER
