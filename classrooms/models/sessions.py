"""One class playing, as assigned by its teacher."""

from datetime import date

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from classrooms.models.classes import Class, Pupil
from classrooms.models.schools import School, User
from classrooms.modes import MODES, TABLES, Mode
from content.models import Band
from games.kits import KITS
from games.kits.base import Kit

MAX_TIME_LIMIT = 120  # minutes


class Session(models.Model):
    class Status(models.TextChoices):
        ASSIGNED = "assigned", _("Coming up")
        LOBBY = "lobby", _("Lobby open")
        PLAYING = "playing", _("Playing")
        SUSPENDED = "suspended", _("Suspended")
        ENDED = "ended", _("Ended")

    class Seating(models.TextChoices):
        RANDOM = "random", _("At random")
        NEW_FACES = "new-faces", _("New faces: pupils who have not yet sat together")
        BY_HAND = "by-hand", _("By hand")

    school = models.ForeignKey(School, models.CASCADE, related_name="sessions")
    # None for a quick session, where players type a name.
    school_class = models.ForeignKey(Class, models.CASCADE, null=True, related_name="sessions")
    teacher = models.ForeignKey(User, models.SET_NULL, null=True, related_name="sessions")
    room = models.OneToOneField("games.Room", models.CASCADE, related_name="+")
    game = models.CharField(max_length=20)
    options = models.JSONField(default=dict)  # the values of the game's OptionsForm
    summary = models.TextField(blank=True)
    age = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()
    seating = models.CharField(max_length=12, choices=Seating, default=Seating.RANDOM)
    planned_for = models.DateField()
    status = models.CharField(max_length=12, choices=Status, default=Status.ASSIGNED)
    code = models.CharField(max_length=12, unique=True, null=True, blank=True)
    is_locked = models.BooleanField(default=False)
    withdrawn_cards = models.JSONField(default=list)  # by number
    slide = models.CharField(max_length=40, blank=True)  # of the debrief, on the projector
    second_language = models.CharField(max_length=12, blank=True)  # under the first, likewise
    opened_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    note = models.TextField(blank=True)
    mode = models.CharField(max_length=12, default=TABLES.slug)  # a key of MODES
    is_simulated = models.BooleanField(default=False)
    time_limit = models.PositiveSmallIntegerField(null=True, blank=True)  # minutes from the start
    play_until = models.DateTimeField(null=True)
    # None for a game by itself, which has no steps.
    lesson_revision = models.ForeignKey(
        "content.LessonRevision", models.RESTRICT, null=True, related_name="+"
    )
    is_short = models.BooleanField(default=False)  # the lesson's short form
    step = models.CharField(max_length=12, blank=True)  # a StepKind
    step_started_at = models.DateTimeField(null=True)

    # Not stored: the kind of `SessionPass` by which this request runs it. Empty for its teachers.
    held_pass = ""

    class Meta:
        ordering = ["planned_for", "pk"]

    def __str__(self) -> str:
        return self.school_class.name if self.school_class else gettext("Quick session")

    def get_absolute_url(self) -> str:
        return reverse(self.how_played.page, args=[self.pk])

    @property
    def kit(self) -> Kit:
        return KITS[self.game]

    @property
    def how_played(self) -> Mode:
        return MODES[self.mode]

    @property
    def is_open(self) -> bool:
        return self.status in (self.Status.LOBBY, self.Status.PLAYING)

    @property
    def has_started(self) -> bool:
        return self.started_at is not None

    @property
    def is_last_round_called(self) -> bool:
        return bool(self.room.last_round_at and self.room.last_round_at <= timezone.now())

    @property
    def is_for_oldest(self) -> bool:
        """Whether its class, or its lesson, is of the oldest band."""
        bands = Band.for_age(self.age), self.lesson_revision and self.lesson_revision.lesson.band
        return Band.OLDEST in bands

    @property
    def day(self) -> date:
        """When it was played, or is being played. Until then, when it is planned."""
        moment = self.started_at or (self.opened_at if self.is_open else None)
        return moment.astimezone(self.school.zone).date() if moment else self.planned_for

    @property
    def played_on(self) -> date:
        """The day that reports give it. A game that was typed in afterwards has no start time."""
        return self.day if self.has_started and self.how_played.is_live else self.planned_for

    @property
    def was_resumed(self) -> bool:
        return bool(self.started_at and self.opened_at and self.opened_at > self.started_at)


class Attendance(models.Model):
    """The only link from a pupil to a seat, and so to anything that they answered."""

    class Status(models.TextChoices):
        EXPECTED = "expected", _("Expected")
        PRESENT = "present", pgettext_lazy("one pupil", "Took part")
        ABSENT = "absent", pgettext_lazy("one pupil", "Absent")
        REMOVED = "removed", _("Removed")
        OPTED_OUT = "opted-out", _("Does not take part")

    session = models.ForeignKey(Session, models.CASCADE, related_name="attendances")
    # None in a quick session, and once the link has been cut.
    pupil = models.ForeignKey(Pupil, models.SET_NULL, null=True, related_name="attendances")
    player = models.OneToOneField("games.Player", models.CASCADE, related_name="attendance")
    status = models.CharField(max_length=12, choices=Status, default=Status.EXPECTED)
    planned_table = models.PositiveSmallIntegerField(null=True)
    is_renamed = models.BooleanField(default=False)  # by the teacher, for this session
    is_released = models.BooleanField(default=False)  # may join again, even if joining is locked

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "pupil"], name="attends_once")]

    def __str__(self) -> str:
        return f"attendance {self.pk}"

    @property
    def name(self) -> str:
        return self.player.name or str(self.pupil or gettext("A pupil"))

    @property
    def may_play(self) -> bool:
        return self.status in (self.Status.EXPECTED, self.Status.PRESENT)
