"""The term report: a first page that stands alone, then the tables behind it."""

from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from classrooms.models import Class, Report, School
from classrooms.reports import charts, wording
from classrooms.reports.exports import sources
from classrooms.reports.exports.spans import period_of
from classrooms.reports.measures import Figure, Trend
from classrooms.reports.overview import Group, Overview
from classrooms.reports.periods import Period
from classrooms.reports.series import Step
from content.pdf import render_pdf
from games.rules.feelinks.scoring import MAX_STARS

Data = dict[str, Any]
Cell = str | int | tuple[str, str]  # a pair is a value with its small print


def write(report: Report, file: IO[bytes], progress: Callable[[float], None]) -> None:
    school, period = report.reader.school, period_of(report)
    body = _class(report.school_class, period) if report.school_class else _school(school, period)
    progress(0.5)
    today = school.today()
    days = {"first": period.first_day, "last": min(period.last_day, today), "today": today}
    dates = {name: date_format(day, "DATE_FORMAT") for name, day in days.items()}
    head = {
        "kind": _("Empathy games report"),
        "period": period.name,
        "dates": _("%(first)s to %(last)s") % dates,
        "made": _("Made with Feelroom on %(today)s") % dates,
        "shows": wording.WHAT_IT_SHOWS,
        "notes_title": _("How to read this report"),
        "notes": sources.explanations(for_school=not report.school_class),
    }
    file.write(render_pdf("report.typ", head | body))


def _school(school: School, period: Period) -> Data:
    overview = sources.overview_of(school, period)
    whole = overview.school
    played = sum(1 for _name, rounds in overview.themes if rounds)
    hidden = pgettext("a figure", "Hidden") if whole.is_hidden else ""
    sections = [
        _steps(_("Month by month"), _("Month"), overview.months),
        _groups(_("Year groups"), overview.year_groups),
        _groups(_("Classes"), overview.classes, _("In order of name. This is not a ranking.")),
        _section(_("Classes that have not played"), ", ".join(overview.classes_with_none)),
        _comparison(overview),
        _table(_("Themes covered"), [_("Theme"), _("Rounds")], overview.themes if played else []),
        _table(_("Games"), [_("Game"), _("Sessions")], overview.games if whole.held else []),
    ]
    return {
        "title": school.name,
        "within": "",
        "simulated": wording.SIMULATED if overview.is_simulated else "",
        "verdict": _verdict(whole.trend),
        "counts": [
            (_share(whole.held, whole.assigned), _("assigned sessions held")),
            (hidden or _number(whole.pupils), _("pupils reached")),
            (hidden or _share(played, len(overview.themes)), _("themes covered")),
            (hidden or _number(whole.help_requests), _("requests to talk to an adult")),
        ],
        "figures": _headlines(whole.figures.accuracy, whole.figures.insight, overview.months),
        "sections": [section for section in sections if section],
    }


def _class(school_class: Class, period: Period) -> Data:
    history = sources.history_of(school_class, period)
    sessions = [
        [wording.short_day(held.day), str(held.session.kit.title), held.pupils, held.absent]
        for held in reversed(history.played)
    ]
    missed = [
        [each.emotion.name, each.taken_for.name, _share(each.missed, each.felt)]
        for each in history.often_missed
    ]
    missed_headings = [_("Emotion"), _("Most often taken for"), _("Times missed")]
    session_headings = [_("Day"), _("Game"), _("Took part"), _("Absent")]
    sections = [
        _steps(_("Session by session"), _("Day"), history.steps),
        _table(_("Emotions often missed"), missed_headings, missed, words=2),
        _section(_("Themes not yet played"), ", ".join(map(str, history.themes_not_played))),
        _table(_("Who took part"), session_headings, sessions, words=2),
    ]
    total = history.total
    return {
        "title": school_class.name,
        "within": school_class.school.name,
        "simulated": wording.SIMULATED if history.is_simulated else "",
        "verdict": _verdict(history.trend),
        "counts": [
            (_number(len(history.played)), _("sessions held")),
            (_number(total.guesses), _("guesses made")),
            (_number(total.right), _("guesses right")),
            (_share(total.stars, MAX_STARS) if total.guesses else "–", _("stars")),
        ],
        "figures": _headlines(total.score, total.insight, history.steps),
        "sections": [section for section in sections if section],
    }


def _verdict(trend: Trend) -> Data:
    basis = {"sessions": _sessions(trend.sessions), "guesses": _guesses(trend.guesses)}
    return {
        "question": _("Are pupils getting better at guessing how their classmates feel?"),
        "answer": wording.VERDICTS[trend.verdict],
        "meaning": wording.VERDICT_MEANINGS[trend.verdict],
        "basis": _("Judged on insight, from %(sessions)s and %(guesses)s.") % basis,
    }


def _headlines(score: Figure | None, insight: Figure | None, steps: Sequence[Step]) -> list[Data]:
    return [
        {
            "name": _("Empathy score"),
            "meaning": _("The share of guesses that were right. Obvious cards push it up."),
            "chart": charts.score_chart(steps),
            "chart_text": _(
                "Chart of the empathy score over time. The table has the same figures."
            ),
            **_headline(score, as_share=True),
        },
        {
            "name": _("Insight"),
            "meaning": _("From 0, a stock answer, to 1, always right. The cards do not move it."),
            "chart": charts.insight_chart(steps),
            "chart_text": _("Chart of insight over time. The table has the same figures."),
            **_headline(insight, as_share=False),
        },
    ]


def _headline(figure: Figure | None, *, as_share: bool) -> Data:
    value, likely = _figure(figure, as_share=as_share)
    if figure is None:
        return {"value": value, "detail": ""}
    detail = _("Likely range %(range)s, from %(guesses)s")
    return {"value": value, "detail": detail % {"range": likely, "guesses": _guesses(figure.count)}}


def _steps(title: str, heading: str, steps: Sequence[Step]) -> Data | None:
    rows: list[list[Cell]] = [
        [
            step.label,
            step.guesses,
            _figure(step.score, as_share=True),
            _figure(step.insight, as_share=False),
        ]
        for step in steps
    ]
    headings = [heading, _("Guesses"), _("Empathy score"), _("Insight")]
    return _table(title, headings, rows, _("The likely range is in smaller type."), inline=True)


def _groups(title: str, groups: Iterable[Group], note: str = "") -> Data | None:
    rows: list[list[Cell]] = []
    for group in groups:
        row: list[Cell] = [group.name, _share(group.held, group.assigned)]
        if group.is_hidden:
            rows.append([*row, _("Hidden: fewer than five pupils")])
        elif group.held:
            figures = group.figures
            pupils: Cell = _("Not known") if group.key == "quick" else group.pupils
            row += [pupils, figures.guesses, _figure(figures.accuracy, as_share=True)]
            row += [_figure(figures.insight, as_share=False)]
            rows.append([*row, str(wording.VERDICTS[group.trend.verdict])])
    headings = [_("Name"), _("Sessions held"), _("Pupils"), _("Guesses"), _("Empathy score")]
    return _table(title, [*headings, _("Insight"), _("Trend")], rows, note)


def _comparison(overview: Overview) -> Data | None:
    if not overview.comparison:
        return None
    earlier, later = (period.name for period in overview.comparison)

    def insight(figure: Figure | None) -> Cell:
        value, likely = _figure(figure, as_share=False)
        return (value, f"{likely} · {_guesses(figure.count)}" if figure else "")

    rows: list[list[Cell]] = [
        [
            group.name,
            insight(group.earlier.insight),
            insight(group.later.insight),
            str(wording.CHANGES[group.change]),
        ]
        for group in (overview.school, *overview.year_groups, *overview.classes)
        if group.earlier.insight or group.later.insight
    ]
    title = _("Insight: %(later)s against %(earlier)s") % {"earlier": earlier, "later": later}
    note = _("A change is named only when it is larger than luck would explain.")
    return _table(title, [_("Name"), earlier, later, _("Change in insight")], rows, note)


def _section(title: str, text: str) -> Data | None:
    return {"title": title, "text": text, "rows": []} if text else None


def _table(
    title: str,
    headings: Sequence[str],
    rows: Sequence[Sequence[object]],
    text: str = "",
    *,
    words: int = 1,
    inline: bool = False,
) -> Data | None:
    """The first `words` columns are not numbers. A short row's last cell spans the rest."""
    if not rows:
        return None
    written = [[_number(cell) if isinstance(cell, int) else cell for cell in row] for row in rows]
    layout = {"words": words, "inline": inline}
    return {"title": title, "text": text, "headings": headings, "rows": written, **layout}


def _figure(figure: Figure | None, *, as_share: bool) -> tuple[str, str]:
    return wording.value_of(figure, as_share=as_share), wording.range_of(figure, as_share=as_share)


def _number(count: int) -> str:
    return number_format(count, force_grouping=True)


def _share(part: int, whole: int) -> str:
    return _("%(part)s of %(whole)s") % {"part": _number(part), "whole": _number(whole)}


def _guesses(count: int) -> str:
    return ngettext("%(count)s guess", "%(count)s guesses", count) % {"count": _number(count)}


def _sessions(count: int) -> str:
    return ngettext("%(count)s session", "%(count)s sessions", count) % {"count": _number(count)}
