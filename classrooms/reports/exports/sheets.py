"""A report as rows of numbers: one table for CSV, and that with its companions for Excel."""

from collections.abc import Callable, Iterator
from typing import IO

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from classrooms.models import Report
from classrooms.reports import wording
from classrooms.reports.exports import sources
from classrooms.reports.exports.spans import period_of
from classrooms.reports.history import History
from classrooms.reports.measures import Figure, Figures, Verdict
from classrooms.reports.overview import Group, Overview
from classrooms.reports.series import Step
from content.sheets.writing import Cell, Rows, write_csv, write_xlsx

Row = list[Cell]


class _DecimalComma(float):
    def __str__(self) -> str:
        return repr(self).replace(".", ",")


def write_flat(report: Report, file: IO[bytes], progress: Callable[[float], None]) -> None:
    sheets, is_simulated = _sheets(report)
    progress(0.7)
    rows = _with_notes(next(iter(sheets.values())), is_simulated)
    if get_format("DECIMAL_SEPARATOR") == ",":  # then Excel expects semicolons, too
        rows = ([_DecimalComma(c) if isinstance(c, float) else c for c in row] for row in rows)
        write_csv(file, rows, separator=";")
    else:
        write_csv(file, rows)


def write_workbook(report: Report, file: IO[bytes], progress: Callable[[float], None]) -> None:
    sheets, is_simulated = _sheets(report)
    progress(0.7)
    period = period_of(report)
    about: list[Row] = [
        [str(report.school_class or report.reader.school), period.name],
        [_("First day"), period.first_day.isoformat()],
        [_("Last day"), period.last_day.isoformat()],
        [_("Made on"), report.reader.school.today().isoformat()],
    ]
    if is_simulated:
        about.append([_("Note"), str(wording.SIMULATED)])
    about += [list(note) for note in sources.explanations(for_school=not report.school_class)]
    write_xlsx(file, sheets | {pgettext("name of a sheet", "About"): about}, widths=[28, 18])


def _with_notes(rows: Rows, is_simulated: bool) -> Iterator[Row]:
    """A CSV has no second sheet. A last column says what it shows, and leaves it a plain table."""
    simulated = f"{wording.SIMULATED} " if is_simulated else ""
    notes = iter([_("About this report"), f"{simulated}{wording.WHAT_IT_SHOWS} {wording.CAUTION}"])
    for row in rows:
        yield [*row, next(notes, None)]


def _sheets(report: Report) -> tuple[dict[str, Rows], bool]:
    period = period_of(report)
    if report.school_class:
        history = sources.history_of(report.school_class, period)
        sheets: dict[str, Rows] = {
            _("Figures"): _steps([history.total, *history.steps], history.trend.verdict),
            _("Sessions"): _sessions(history),
            _("Emotions often missed"): _missed(history),
        }
        return sheets, history.is_simulated
    overview = sources.overview_of(report.reader.school, period)
    sheets = {
        _("Figures"): _groups(overview),
        _("By month"): _steps(overview.months),
        _("Themes"): [(_("Theme"), _("Rounds")), *overview.themes],
        _("Games"): [(_("Game"), _("Sessions")), *overview.games],
    }
    if overview.comparison:
        sheets[_("Comparison")] = _comparison(overview)
    return sheets, overview.is_simulated


def _headings(*names: str) -> Row:
    parts = ("%(figure)s", _("%(figure)s: low"), _("%(figure)s: high"), _("%(figure)s: guesses"))
    return [part % {"figure": name} for name in names for part in parts]


def _cells(*figures: Figure | None) -> Row:
    """An undefined figure is left empty, never 0."""
    row: Row = []
    for each in figures:
        values = (each.value, each.low, each.high) if each else ()
        row += [*(round(value, 3) for value in values), each.count] if each else [None] * 4
    return row


def _figure_headings() -> Row:
    return _headings(_("Empathy score"), _("Insight"), _("Agreement"), _("Accuracy when different"))


def _figure_cells(score: Figure | None, figures: Figures) -> Row:
    return _cells(score, figures.insight, figures.agreement, figures.accuracy_when_different)


def _levels(overview: Overview) -> Iterator[tuple[str, Group]]:
    yield _("School"), overview.school
    yield from ((_("Year group"), group) for group in overview.year_groups)
    yield from ((_("Class"), group) for group in overview.classes)


def _groups(overview: Overview) -> Iterator[Row]:
    headings = [_("Pupils reached"), _("Requests to talk to an adult"), *_figure_headings()]
    counts = [_("Sessions assigned"), _("Sessions held")]
    yield [_("Name"), _("Level"), _("Period"), *counts, _("Trend"), *headings]
    for level, group in _levels(overview):
        row: Row = [group.name, level, overview.period.name, group.assigned, group.held]
        if group.is_hidden:
            yield [*row, _("Hidden: fewer than five pupils"), *[None] * len(headings)]
        else:
            verdict = str(wording.VERDICTS[group.trend.verdict])
            figures = _figure_cells(group.figures.accuracy, group.figures)
            pupils = None if group.key == "quick" else group.pupils  # they are not known
            yield [*row, verdict, pupils, group.help_requests, *figures]


def _comparison(overview: Overview) -> Iterator[Row]:
    names = [
        f"{figure}, {period.name}"
        for figure in (_("Insight"), _("Empathy score"))
        for period in overview.comparison or ()
    ]
    yield [_("Name"), _("Level"), _("Change in insight"), *_headings(*names)]
    for level, group in _levels(overview):
        before, after = group.earlier, group.later
        figures = _cells(before.insight, after.insight, before.accuracy, after.accuracy)
        yield [group.name, level, str(wording.CHANGES[group.change]), *figures]


def _steps(steps: list[Step], verdict: Verdict | None = None) -> Iterator[Row]:
    """With a verdict, the first step is the total that it judges."""
    trend = [_("Trend")] if verdict else []
    yield [_("When"), _("First day"), _("Sessions"), *trend, *_figure_headings()]
    for index, step in enumerate(steps):
        judged = [None if index else str(wording.VERDICTS[verdict])] if verdict else []
        day = step.day.isoformat() if step.sessions else None
        yield [step.label, day, step.sessions, *judged, *_figure_cells(step.score, step.figures)]


def _sessions(history: History) -> Iterator[Row]:
    yield [_("Day"), _("Game"), _("Took part"), _("Absent"), _("Played with")]
    for held in reversed(history.played):
        game = str(held.session.kit.title)
        yield [held.day.isoformat(), game, held.pupils, held.absent, held.session.summary]


def _missed(history: History) -> Iterator[Row]:
    yield [_("Emotion"), _("Most often taken for"), _("Times felt"), _("Times missed")]
    for each in history.often_missed:
        yield [each.emotion.name, each.taken_for.name, each.felt, each.missed]
