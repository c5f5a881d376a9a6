"""Staff, and the schools that they belong to."""

import uuid
from datetime import date, time
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email.strip().lower(), **fields)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser, PermissionsMixin):
    """A member of staff. Pupils have no accounts."""

    email = models.EmailField(_("Email"), unique=True)
    name = models.CharField(_("Your name"), max_length=80)
    language = models.CharField(max_length=12, blank=True)  # empty: follow the browser
    is_active = models.BooleanField(default=True)
    # Runs the installation. That alone gives no access to any school's pupils.
    is_operator = models.BooleanField(default=False)
    curates_builtin = models.BooleanField(default=False)  # named by an operator
    times_signed_out = models.PositiveIntegerField(default=0)  # of every browser at once

    USERNAME_FIELD = "email"
    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.name or self.email

    def has_second_factor(self) -> bool:
        """Recovery codes are never kept alone, so any of allauth's rows will do."""
        return User.objects.filter(pk=self.pk, authenticator__isnull=False).exists()

    def get_session_auth_hash(self) -> str:
        """Django ends every sign-in, on pages and sockets alike, for which this has changed."""
        return f"{super().get_session_auth_hash()}{self.times_signed_out or ''}"


class SchoolManager(models.Manager["School"]):
    def get_queryset(self) -> models.QuerySet["School"]:
        return super().get_queryset().filter(is_erased=False)


class School(models.Model):
    class TalkLimit(models.TextChoices):
        ONE_HOUR = "one-hour", _("Within an hour")
        TWO_HOURS = "two-hours", _("Within two hours")
        SAME_DAY = "same-day", _("By the end of that school day")
        NEXT_DAY = "next-day", _("By the end of the next weekday")

    uid = models.UUIDField(default=uuid.uuid4, editable=False)  # unlike a pk, never reused
    name = models.CharField(_("School name"), max_length=120)
    library = models.OneToOneField("content.Library", models.PROTECT, related_name="+")
    time_zone = models.CharField(_("Time zone"), max_length=64, default="UTC")
    language = models.CharField(_("Language"), max_length=12, default="en")
    retention_months = models.PositiveSmallIntegerField(
        _("Retention period, in months"),
        default=13,
        validators=[MinValueValidator(1), MaxValueValidator(120)],
    )
    requires_second_factor = models.BooleanField(default=False)
    # For a child who asks to talk to an adult.
    where_to_go = models.TextField(_("Where a child can go now"), max_length=300, blank=True)
    helpline = models.CharField(_("Helpline"), max_length=120, blank=True)
    talk_limit = models.CharField(
        _("When an adult must have talked with the child"),
        max_length=12,
        choices=TalkLimit,
        default=TalkLimit.SAME_DAY,
    )
    day_ends_at = models.TimeField(_("The school day ends at"), default=time(16))
    version = models.PositiveBigIntegerField(default=0, editable=False)  # rises when it is locked
    is_erased = models.BooleanField(default=False, editable=False)  # its rows are being deleted

    objects = SchoolManager()
    with_erased = models.Manager["School"]()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Term(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="terms")
    name = models.CharField(_("Name"), max_length=60)
    first_day = models.DateField(_("First day"))
    last_day = models.DateField(_("Last day"))

    class Meta:
        ordering = ["first_day"]

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    ADMIN = "admin", _("Admin")
    TEACHER = "teacher", _("Teacher")
    REVIEWER = "reviewer", _("Reviewer")
    CURATOR = "curator", _("Curator")
    SAFEGUARDING_LEAD = "safeguarding_lead", _("Safeguarding lead")
    TRUSTED_ADULT = "trusted_adult", _("Trusted adult")


class Membership(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_admin = models.BooleanField(default=False)
    is_teacher = models.BooleanField(default=False)
    is_reviewer = models.BooleanField(default=False)
    is_curator = models.BooleanField(default=False)
    is_safeguarding_lead = models.BooleanField(default=False)
    is_trusted_adult = models.BooleanField(default=False)
    # The latest password link that an admin made for this member, if it is not revoked.
    password_link_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    password_link_nonce = models.UUIDField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["school", "user"], name="unique_member")]

    def __str__(self) -> str:
        return f"{self.user} at {self.school}"

    @property
    def roles(self) -> list[Role]:
        return [role for role in Role if getattr(self, f"is_{role}")]


class Invitation(models.Model):
    """The only way into a school. The row goes when it is accepted or revoked."""

    school = models.ForeignKey(School, models.CASCADE, related_name="invitations")
    email = models.EmailField()
    roles = models.JSONField(default=list)
    classes = models.ManyToManyField("classrooms.Class", related_name="invitations")  # to teach
    # The link is this, signed, so a copy of the database alone gives no working link.
    nonce = models.UUIDField(default=uuid.uuid4, unique=True)
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["email"]
        constraints = [models.UniqueConstraint(fields=["school", "email"], name="invited_once")]

    def __str__(self) -> str:
        return self.email

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()

    @property
    def offered_roles(self) -> list[Role]:
        return [role for role in Role if role in self.roles]
