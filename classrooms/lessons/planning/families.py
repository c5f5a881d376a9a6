"""How many notes for families a class needs in each language."""

from collections import Counter

from classrooms.models import Attendance, Class
from classrooms.modes import TABLES


def notes_needed(school_class: Class) -> Counter[str]:
    """One for each pupil who takes part, in the language set for them or else last played in.

    A pupil with neither counts for the school's.
    """
    pupils = school_class.pupils().filter(opted_out=False)
    played = Attendance.objects.filter(
        pupil__in=pupils, status=Attendance.Status.PRESENT, session__mode=TABLES.slug
    )
    last = dict(
        played.order_by("session__planned_for", "pk").values_list("pupil", "player__language")
    )
    last |= dict(pupils.filter(support__language__gt="").values_list("pk", "support__language"))
    usual = school_class.school.language
    return Counter(last.get(pk, usual) for pk in pupils.values_list("pk", flat=True))
