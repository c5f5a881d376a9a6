"""The help that a pupil gets in every session. It holds no free text, and so never a reason."""

from collections.abc import Collection

from django.db import models
from django.utils.translation import gettext_lazy as _

from classrooms.models.classes import Class, Enrolment, Pupil


class Support(models.Model):
    """A pupil who needs none has no row."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="support")
    language = models.CharField(_("Language"), max_length=12, blank=True)
    large_text = models.BooleanField(_("Large text"), default=False)
    read_aloud = models.BooleanField(_("Read aloud"), default=False)
    fewer_feelings = models.BooleanField(_("Fewer feelings to choose among"), default=False)
    never_first = models.BooleanField(_("Never first to speak"), default=False)
    preview = models.BooleanField(_("A printed preview, the day before"), default=False)
    buddy = models.ForeignKey(
        Pupil, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("Buddy")
    )
    avoided_tags = models.JSONField(_("Subjects to avoid"), default=list, blank=True)

    def __str__(self) -> str:
        return f"support {self.pk}"

    @property
    def display(self) -> str:
        """As `Player.display` holds it."""
        wanted = {"large-text": self.large_text, "read-aloud": self.read_aloud}
        return " ".join(name for name, is_wanted in wanted.items() if is_wanted)


def avoided_tags(school_class: Class | None) -> set[str]:
    """The subjects that any of its pupils is to avoid.

    The whole class goes without them: tables overhear each other, share a projector and swap
    pupils, and a table with other cards than the rest would show who sits at it.
    """
    return avoided_by_class([school_class])[school_class.pk] if school_class else set()


def avoided_by_class(classes: Collection[Class]) -> dict[int, set[str]]:
    """As `avoided_tags`, by class id and in one query."""
    found: dict[int, set[str]] = {each.pk: set() for each in classes}
    places = Enrolment.standing().filter(school_class__in=found, pupil__support__isnull=False)
    for pk, tags in places.values_list("school_class", "pupil__support__avoided_tags"):
        found[pk].update(tags)
    return found
