"""What a report is made from. These are the pages' own calls, so the same groups are hidden."""

from django.utils.translation import gettext as _

from classrooms.models import Class, School
from classrooms.reports import wording
from classrooms.reports.history import Filters, History, class_history
from classrooms.reports.overview import Overview, school_overview
from classrooms.reports.periods import Period, calendar_of


def overview_of(school: School, period: Period) -> Overview:
    return school_overview(school, period, calendar_of(school).comparison(period))


def history_of(school_class: Class, period: Period) -> History:
    filters = Filters(first_day=period.first_day, last_day=period.last_day)
    return class_history(school_class, filters)


def explanations(*, for_school: bool) -> list[tuple[str, str]]:
    """How to read the figures, as headings with their text."""
    notes = [
        (_("What this shows"), f"{wording.WHAT_IT_SHOWS} {wording.CAUTION}"),
        (
            _("Empathy score"),
            _(
                "The share of guesses that were right: the score that the children saw. It is "
                "higher when the cards are obvious. Blind guessing gets one in six."
            ),
        ),
        (
            _("Insight"),
            _(
                "Whether a guess fitted that classmate better than it fitted the others at the "
                "table. 0 is no better than a stock answer, and 1 is always right. Easy or hard "
                "cards do not move it, so the trend is judged on this."
            ),
        ),
        (
            _("Likely range"),
            _(
                "Luck moves every figure a little. The range is the 95 per cent interval: it "
                "narrows as pupils play more. In a chart it is the pale bar behind each dot."
            ),
        ),
    ]
    if for_school:
        pooled = _(
            "The trend of a school or year group pools its classes, so it can also move when "
            "different classes play. About one unchanged class in twenty will read rising or "
            "falling by luck."
        )
        notes += [(_("Trends"), pooled), (_("Small groups"), str(wording.SMALL_GROUPS))]
    return notes
