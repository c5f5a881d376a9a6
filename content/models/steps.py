"""The steps that every lesson has, and the question that closes one."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Voice(models.TextChoices):
    """The question that closes a lesson."""

    USEFUL = "useful", _("Could you use this?")
    LISTENED = "listened", _("Did you feel listened to today?")


class StepKind(models.TextChoices):
    """In teaching order."""

    OPEN = "open", pgettext_lazy("lesson step", "Opening")
    WARM_UP = "warm-up", pgettext_lazy("lesson step", "Warm-up")
    PLAY = "play", pgettext_lazy("lesson step", "Playing")
    TALK = "talk", pgettext_lazy("lesson step", "Talking")
    PRACTISE = "practise", pgettext_lazy("lesson step", "Practising")
    CLOSE = "close", pgettext_lazy("lesson step", "Closing")

    @property
    def minutes(self) -> int:
        return MINUTES[self]

    @property
    def short_minutes(self) -> int:
        """0 for a step that the short form leaves out."""
        return SHORT_MINUTES.get(self, 0)


MINUTES = {"open": 3, "warm-up": 4, "play": 18, "talk": 6, "practise": 6, "close": 3}
SHORT_MINUTES = {"open": 2, "play": 12, "talk": 4, "close": 2}
