"""A school's learning platforms (LTI 1.3), and what is theirs in Feelroom."""

import uuid

from django.db import models

from classrooms.models.classes import MAX_ID_LENGTH, Class, Pupil
from classrooms.models.schools import School


class Platform(models.Model):
    """A Moodle, a Canvas or the like. Schools that share one each register it for themselves."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)  # in its addresses
    school = models.ForeignKey(School, models.CASCADE, related_name="platforms")
    name = models.CharField(max_length=100)
    # None at first: the platform gives its details only once it has our addresses.
    registration = models.OneToOneField(
        "lti_tool.LtiRegistration", models.SET_NULL, null=True, related_name="+"
    )
    deployment_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True)  # blank for any

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def courses_of(self, deployment_id: str, context_id: str) -> models.QuerySet["Course"]:
        """One course's connections to classes that are not archived."""
        return self.courses.filter(
            deployment_id=deployment_id, context_id=context_id, school_class__is_archived=False
        ).select_related("school_class")


class Course(models.Model):
    """A course on a platform, which a member of staff has connected to a class."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="courses")
    deployment_id = models.CharField(max_length=MAX_ID_LENGTH)
    context_id = models.CharField(max_length=MAX_ID_LENGTH)
    school_class = models.ForeignKey(Class, models.CASCADE, related_name="courses")
    members_url = models.TextField(blank=True)  # of the Names and Roles service

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "deployment_id", "context_id", "school_class"],
                name="course_connected_once",
            )
        ]

    def __str__(self) -> str:
        return f"course {self.pk}"


class PlatformPupil(models.Model):
    """The id by which a platform knows a pupil. Two teachers' records of one child share it."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="pupils")
    user_id = models.CharField(max_length=MAX_ID_LENGTH)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="platform_ids")

    class Meta:
        indexes = [models.Index(fields=["platform", "user_id"], name="platform_user_id")]

    def __str__(self) -> str:
        return f"platform pupil {self.pk}"
