"""Lessons, every version that one has had, and the fixed terms that describe them."""

from dataclasses import dataclass

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from content.lib.own_language import codes_of
from content.models.cards import Status
from content.models.history import BaseChange
from content.models.libraries import Library
from content.models.steps import StepKind, Voice


class Band(models.TextChoices):
    YOUNGEST = "8-9", _("Ages 8 to 9")
    MIDDLE = "10-11", _("Ages 10 to 11")
    OLDEST = "12-14", _("Ages 12 to 14")

    @property
    def ages(self) -> tuple[int, int]:
        youngest, oldest = self.value.split("-")
        return int(youngest), int(oldest)

    @classmethod
    def for_age(cls, age: int) -> "Band":
        """The nearest band, for an age outside them all."""
        return next((band for band in cls if age <= band.ages[1]), cls.OLDEST)


class Unit(models.TextChoices):
    """In teaching order."""

    NAMING_FEELINGS = "naming-feelings", _("Naming feelings")
    OTHER_SHOES = "other-shoes", _("Other people’s shoes")
    FRIENDSHIP = "friendship", _("Friendship and belonging")
    CONFLICT = "conflict", _("Conflict and making up")
    STANDING_UP = "standing-up", _("Standing up for others, online too")
    CHANGE = "change", _("Change and worry")


class Competency(models.TextChoices):
    """CASEL's five."""

    SELF_AWARENESS = "self-awareness", _("Self-awareness")
    SELF_MANAGEMENT = "self-management", _("Self-management")
    SOCIAL_AWARENESS = "social-awareness", _("Social awareness")
    RELATIONSHIP_SKILLS = "relationship-skills", _("Relationship skills")
    DECISION_MAKING = "responsible-decision-making", _("Responsible decision-making")


class Lesson(models.Model):
    SITUATIONS = 4

    library = models.ForeignKey(Library, models.CASCADE)
    slug = models.SlugField(max_length=80)
    band = models.CharField(max_length=8, choices=Band)
    unit = models.CharField(max_length=20, choices=Unit)
    place = models.PositiveSmallIntegerField()  # in the unit, from 1
    status = models.CharField(max_length=12, choices=Status, default=Status.DRAFT)
    was_published = models.BooleanField(default=False)  # so it may have been planned or taught
    current = models.ForeignKey("LessonRevision", models.SET_NULL, null=True, related_name="+")
    # The built-in lesson that a school's copy stands in for, while the copy is published.
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # As the programme's files last gave it. Where the lesson differs, a curator has edited it.
    shipped = models.ForeignKey("LessonRevision", models.SET_NULL, null=True, related_name="+")
    shipped_details = models.JSONField(default=dict, blank=True)
    files_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["library", "slug"], name="unique_lesson_slug")
        ]

    def __str__(self) -> str:
        return self.slug

    @property
    def teaching_order(self) -> tuple[int, int, int, int]:
        return Band.values.index(self.band), Unit.values.index(self.unit), self.place, self.pk


@dataclass(frozen=True)
class Step:
    kind: StepKind
    minutes: int
    show: str  # on the projector
    notes: str  # for the teacher


@dataclass(frozen=True)
class LessonWords:
    title: str
    objective: str
    home: str
    steps: tuple[Step, ...]

    @property
    def short_steps(self) -> tuple[Step, ...]:
        return tuple(
            Step(step.kind, step.kind.short_minutes, step.show, step.notes)
            for step in self.steps
            if step.kind.short_minutes
        )

    def step(self, kind: str) -> Step:
        return self.steps[StepKind.values.index(kind)]


class LessonRevision(models.Model):
    """One version of a lesson. Only an erasure changes it, so a session can hold its id.

    Its text is translated a passage at a time. A passage is named `title`, `objective`, `home`,
    or for a step and its part, as in `open_show` and `open_notes`.
    """

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="revisions")
    library = models.ForeignKey(Library, models.CASCADE)  # whose curators wrote it
    language = models.CharField(max_length=12, default="en")
    title = models.TextField()
    objective = models.TextField()
    competencies = models.JSONField(default=list)
    situations = models.JSONField(default=list)  # [[card number, position], …]
    feeling = models.SlugField()  # the warm-up's emotion
    voice = models.CharField(max_length=12, choices=Voice)
    steps = models.JSONField(default=dict)  # {passage: text}
    home = models.TextField()
    # {language: {passage: {"text": …, "source": the original that it was written for}}}
    translations = models.JSONField(default=dict, blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    @property
    def passages(self) -> dict[str, str]:
        return {"title": self.title, "objective": self.objective, **self.steps, "home": self.home}

    def words(self, language: str) -> LessonWords:
        """A passage with no up-to-date translation is given as it was written."""
        text = self.passages
        for code in reversed(codes_of(language)):
            text |= self.passages_in(code)
        steps = tuple(
            Step(kind, kind.minutes, text[f"{kind}_show"], text[f"{kind}_notes"])
            for kind in StepKind
        )
        return LessonWords(text["title"], text["objective"], text["home"], steps)

    def passages_in(self, language: str) -> dict[str, str]:
        """Those that can be read in this language. The shipped translation of a passage stands
        in for a curator's that an upgrade has outdated."""
        originals = self.passages
        if language == self.language:
            return originals
        found = {}
        for name, translation in self.translations.get(language, {}).items():
            if translation["source"] != originals[name] and (shipped := self.lesson.shipped):
                translation = shipped.translations.get(language, {}).get(name, translation)
            if translation["source"] == originals[name]:
                found[name] = translation["text"]
        return found


class LessonOverride(models.Model):
    """A school hides, rewords or translates a built-in lesson, for itself alone."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="lesson_overrides")
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="overrides")
    hidden = models.BooleanField(default=False)
    revision = models.ForeignKey(LessonRevision, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["library", "lesson"], name="unique_lesson_override")
        ]

    def __str__(self) -> str:
        return f"override of {self.lesson}"


class LessonChange(BaseChange):
    """One line of a lesson's history."""

    class Kind(models.TextChoices):
        CREATED = "created", _("Created the lesson")
        EDITED = "edited", _("Changed the lesson")
        TRANSLATED = "translated", _("Changed a translation")
        RESTORED = "restored", _("Went back to another wording")
        UPGRADED = "upgraded", _("Revised by an upgrade")
        DETAILS = "details", _("Changed the details")

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=12, choices=Kind)
    previous = models.ForeignKey(LessonRevision, models.SET_NULL, null=True, related_name="+")
    revision = models.ForeignKey(LessonRevision, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"lesson change {self.pk}"


class Statement(models.Model):
    """One line of a school's own framework, and the lessons that the school tags with it."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="statements")
    text = models.TextField()
    lessons = models.ManyToManyField(Lesson, related_name="statements", blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
