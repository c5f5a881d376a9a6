"""Classes and their pupils."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from classrooms.models.schools import School, User

YOUNGEST, OLDEST = 8, 19


class Class(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="classes")
    name = models.CharField(_("Class name"), max_length=80)
    age = models.PositiveSmallIntegerField(
        _("Age of the youngest pupils"),
        validators=[MinValueValidator(YOUNGEST), MaxValueValidator(OLDEST)],
    )
    year_group = models.CharField(_("Year group"), max_length=40, blank=True)
    teachers = models.ManyToManyField(User, related_name="classes", blank=True)
    is_archived = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def pupils(self) -> models.QuerySet["Pupil"]:
        """Those in the class today."""
        return Pupil.objects.filter(
            enrolments__school_class=self, enrolments__left_on=None, is_archived=False
        )


class Pupil(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="pupils")
    given = models.CharField(_("Given name"), max_length=100)
    family = models.CharField(_("Family name"), max_length=100, blank=True)
    label = models.CharField(_("Label"), max_length=20, blank=True)  # tells namesakes apart
    external_id = models.CharField(_("Pupil ID"), max_length=100, blank=True)
    opted_out = models.BooleanField(_("Does not take part"), default=False)
    is_archived = models.BooleanField(default=False)

    class Meta:
        ordering = ["given", "family", "pk"]

    def __str__(self) -> str:
        return f"{self.given} {self.family}".strip()


class Enrolment(models.Model):
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="enrolments")
    school_class = models.ForeignKey(Class, models.CASCADE, related_name="enrolments")
    joined_on = models.DateField()
    left_on = models.DateField(null=True, blank=True)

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


class KeepApart(models.Model):
    """Two pupils who never share a table. No pupil's screen hints at it."""

    first = models.ForeignKey(Pupil, models.CASCADE, related_name="+")
    second = models.ForeignKey(Pupil, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="unique_pair")]

    def __str__(self) -> str:
        return f"pair {self.pk}"
