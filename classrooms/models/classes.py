"""Classes and their pupils."""

import secrets
import uuid

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from classrooms.models.schools import School, User

YOUNGEST, OLDEST = 8, 19
MAX_ID_LENGTH = 255


class Class(models.Model):
    uid = models.UUIDField(default=uuid.uuid4, editable=False)  # unlike a pk, never reused
    school = models.ForeignKey(School, models.CASCADE, related_name="classes")
    name = models.CharField(_("Class name"), max_length=100)
    age = models.PositiveSmallIntegerField(
        _("Age of the youngest pupils"),
        validators=[MinValueValidator(YOUNGEST), MaxValueValidator(OLDEST)],
    )
    year_group = models.CharField(_("Year group"), max_length=40, blank=True)
    teachers = models.ManyToManyField(User, related_name="classes", blank=True)
    is_archived = models.BooleanField(default=False)
    is_erased = models.BooleanField(default=False)  # only its group figures are left
    archived_on = models.DateField(null=True, blank=True)
    # Each school year has its own row, so that last year's sessions and reports stay as they were.
    previous = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="successors"
    )
    uses_join_cards = models.BooleanField(default=False)
    excluded_tags = models.JSONField(default=list, blank=True)  # subjects that it leaves out
    sourced_id = models.TextField(blank=True)  # in OneRoster

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def pupils(self) -> models.QuerySet["Pupil"]:
        """Those in the class today, or on the day when it was archived."""
        places = Enrolment.standing().filter(school_class=self)
        return Pupil.objects.filter(pk__in=places.values("pupil"))

    def former_pupils(self) -> models.QuerySet["Pupil"]:
        ever = Pupil.objects.filter(pk__in=self.enrolments.values("pupil"))
        return ever.exclude(pk__in=self.pupils())


class Pupil(models.Model):
    uid = models.UUIDField(default=uuid.uuid4, editable=False)  # unlike a pk, never reused
    merged_uids = models.JSONField(default=list, editable=False)  # older backups hold these apart
    leaver_since = models.DateField(null=True, editable=False)  # set by retention
    school = models.ForeignKey(School, models.CASCADE, related_name="pupils")
    given = models.CharField(_("Given name"), max_length=100)
    family = models.CharField(_("Family name"), max_length=100, blank=True)
    label = models.CharField(_("Label"), max_length=20, blank=True)  # tells namesakes apart
    external_id = models.CharField(_("Pupil ID"), max_length=MAX_ID_LENGTH, blank=True)
    sourced_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True)  # in OneRoster
    # Their OneRoster school, roles and enrolments, which a delta changes one by one.
    sourced_records = models.JSONField(default=dict, blank=True)
    card_code = models.CharField(max_length=12, unique=True, null=True, blank=True)
    opted_out = models.BooleanField(_("Does not take part"), default=False)
    is_archived = models.BooleanField(default=False)

    class Meta:
        ordering = ["given", "family", "pk"]

    def __str__(self) -> str:
        return f"{self.given} {self.family}".strip()

    @property
    def labelled_name(self) -> str:
        return f"{self} ({self.label})" if self.label else str(self)

    def current_classes(self) -> models.QuerySet[Class]:
        return Class.objects.filter(enrolments__pupil=self, enrolments__left_on=None)


class Enrolment(models.Model):
    class EndedWith(models.TextChoices):
        """What was archived. Restoring that brings the enrolment back."""

        CLASS = "class"
        PUPIL = "pupil"

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="enrolments")
    school_class = models.ForeignKey(Class, models.CASCADE, related_name="enrolments")
    joined_on = models.DateField()
    left_on = models.DateField(null=True, blank=True)
    ended_with = models.CharField(max_length=5, choices=EndedWith, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil", "school_class"],
                condition=models.Q(left_on=None),
                name="enrolled_once",
            )
        ]

    def __str__(self) -> str:
        return f"enrolment {self.pk}"

    @classmethod
    def standing(cls) -> models.QuerySet["Enrolment"]:
        """Those that hold today, or held on the day when their class was archived."""
        return cls.objects.filter(
            models.Q(left_on=None, pupil__is_archived=False)
            | models.Q(ended_with=cls.EndedWith.CLASS)
        )


class KeepApart(models.Model):
    """Two pupils who never share a table. No pupil's screen hints at it."""

    first = models.ForeignKey(Pupil, models.CASCADE, related_name="+")
    second = models.ForeignKey(Pupil, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="unique_pair")]

    def __str__(self) -> str:
        return f"pair {self.pk}"


class NameHash(models.Model):
    """A name and IDs by which a class list may know a pupil, as keyed hashes."""

    school = models.ForeignKey(School, models.CASCADE, related_name="name_hashes")
    # None once the pupil has been erased on request.
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="name_hashes")
    name = models.CharField(max_length=32)
    external_id = models.CharField(max_length=32, blank=True)
    sourced_id = models.CharField(max_length=32, blank=True)
    # Of a second record of the child, so a list may have a second row for them.
    is_duplicate = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"name hash {self.pk}"


def new_key() -> str:
    return secrets.token_hex(32)


class NameHashKey(models.Model):
    """The key of a school's name hashes. Unlike the site's secret key, it is in every backup."""

    school = models.OneToOneField(School, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64, default=new_key)

    def __str__(self) -> str:
        return f"name hash key {self.pk}"
