"""Comparing a file with a library. Nothing is written here."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from content.curation import advice, catalogue
from content.curation.revisions import Words
from content.exchange import cells
from content.exchange.cells import Vocabulary, comparable, is_blank
from content.exchange.columns import LABELS, Line
from content.exchange.matching import languages_by_text, match
from content.exchange.plan import CardPlan, Difference, Plan, Step
from content.models import Card, Library, Revision, Status, Tag


def make_plan(library: Library, lines: Sequence[Line], language: str = "en") -> Plan:
    """`language` is that of new situations, where the file does not say."""
    steps = [Step(line) for line in lines]
    cards = match(steps, catalogue.entries(library))
    vocabulary = Vocabulary(library)
    seen = Counter(filter(None, map(_recognised_language, steps)))
    usual = max(seen, key=seen.__getitem__, default="")
    for card in cards:
        _check_number(library, card)
        _compare_details(card, vocabulary)
        for step in card.steps:
            with step.checking():
                _compare_words(step, vocabulary, _language(step, vocabulary, usual, language))
            with step.checking():
                _compare_hidden(step, library)
    return Plan(cards, steps)


def _check_number(library: Library, card: CardPlan) -> None:
    if card.entry or card.number is None:
        return
    operators = range(Card.FIRST_OPERATOR_NUMBER, Card.FIRST_SCHOOL_NUMBER)
    if not (card.number in operators if library.is_builtin else card.number >= operators.stop):
        message = _("There is no card %(number)d. To add a card, leave its number empty.")
        for step in card.steps:
            step.problems.append(message % {"number": card.number})


def _compare_details(plan: CardPlan, vocabulary: Vocabulary) -> None:
    card, first = plan.entry.card if plan.entry else None, plan.steps[0]
    before = {
        each: getattr(card, each, None) for each in ("theme", "category", "min_age", "status")
    }
    theme = _agreed(plan, "theme", lambda cell: vocabulary.theme(cell, before["theme"]))
    if not (theme := theme or before["theme"]):
        if all(is_blank(step.cell("theme")) for step in plan.steps):
            first.problems.append(_("A new card needs a theme."))
        return
    category = _agreed(
        plan, "category", lambda cell: vocabulary.category(cell, theme, before["category"])
    )
    if "category" not in first.line.cells and theme == before["theme"]:
        category = before["category"]
    age = _agreed(plan, "min_age", lambda cell: cells.whole_number("min_age", cell))
    plan.details = {
        "theme": theme,
        "category": category,
        "min_age": age or before["min_age"] or theme.min_age,
        "status": _agreed(plan, "status", vocabulary.status) or before["status"] or Status.DRAFT,
    }
    if any(step.problems for step in plan.steps):
        return
    for column, after in plan.details.items():
        if after == before[column]:
            continue
        _note(first, column, before[column], after)
        if plan.entry and not plan.entry.is_own:
            message = _(
                "%(column)s: this card is built in. A school can only hide, reword or translate it."
            )
            first.problems.append(message % {"column": LABELS[column]})


def _agreed(plan: CardPlan, column: str, read: Callable[[str], Any]) -> Any:
    """What a card's rows say about the card. One row is enough, but they must not disagree."""
    rows: dict[Any, int] = {}
    for step in plan.steps:
        if is_blank(step.cell(column)):
            continue
        with step.checking():
            rows.setdefault(value := read(step.cell(column)), step.line.row)
            if value != (agreed := next(iter(rows))):
                message = _("%(column)s: row %(row)d says otherwise for the same card.")
                raise cells.BadCell(message % {"column": LABELS[column], "row": rows[agreed]})
    return next(iter(rows), None)


def _recognised_language(step: Step) -> str:
    if step.existing is None:
        return ""
    return languages_by_text(step.existing.revision).get(comparable(step.cell("text")), "")


def _language(step: Step, vocabulary: Vocabulary, usual: str, default: str) -> str:
    """Where the file does not say, an edited line is in the language of the unedited ones."""
    revision = step.existing.revision if step.existing else None
    if not is_blank(step.cell("language")):
        given = vocabulary.language(step.cell("language"), revision.language if revision else None)
        return revision.language if revision and _is_untranslated(step, revision, given) else given
    if revision is None:
        return default
    return _recognised_language(step) or revision.in_language(usual).language


def _is_untranslated(step: Step, revision: Revision, language: str) -> bool:
    """An export holds the original where there is no translation. Left so, it is not one."""
    return revision.in_language(language) is revision and all(
        comparable(step.cell(column)) == comparable(getattr(revision, column))
        for column in ("text", "question")
        if column in step.line.cells
    )


def _compare_words(step: Step, vocabulary: Vocabulary, language: str) -> None:
    revision = step.existing.revision if step.existing else None
    original = Words.of(revision) if revision else Words("", "", language=language)
    before = original
    if revision and language != revision.language:
        shown = revision.in_language(language)
        before = replace(
            original, text=shown.text, question=shown.question, language=shown.language
        )
    after = replace(before, language=language)
    if before.language != language:  # a first translation inherits no words
        before = after = replace(after, text="", question="")
    given = {"text": "", **step.line.cells}
    for column in ("text", "question"):
        old = getattr(before, column)
        if column in given and (not old or comparable(given[column]) != comparable(old)):
            after = replace(after, **{column: cells.sentence(column, given[column])})  # type: ignore[arg-type]
    if "tags" in given:
        after = replace(after, tags=vocabulary.tags(given["tags"]))

    is_translation = language != original.language
    wanted = replace(original, tags=after.tags) if is_translation else after
    step.words = wanted if wanted != original else None
    for column in ("text", "question", "tags"):
        if getattr(before, column) != getattr(after, column):
            suffix = f" ({language})" if is_translation and column != "tags" else ""
            _note(step, column, getattr(before, column), getattr(after, column), suffix)
    if (before.text, before.question) != (after.text, after.question):
        step.translation = after if is_translation else None
        step.warnings += advice.about(after)
        if not after.question:
            step.warnings.append(_("There is no question to talk about."))


def _compare_hidden(step: Step, library: Library) -> None:
    if "hidden" not in step.line.cells:
        return
    before = bool(step.existing and step.existing.is_hidden)
    after = cells.yes_or_no("hidden", step.cell("hidden"))
    if after and library.is_builtin:
        raise cells.BadCell(_("Only a school can hide a situation. Retire the card instead."))
    if after != before:
        step.hidden = after
        _note(step, "hidden", before, after)


def _note(step: Step, column: str, before: Any, after: Any, suffix: str = "") -> None:
    label = f"{LABELS[column]}{suffix}"
    step.differences.append(Difference(label, _shown(column, before), _shown(column, after)))


def _shown(column: str, value: Any) -> str:
    if column == "hidden":
        return _("Yes") if value else _("No")
    if not value:
        return ""
    if column == "tags":
        return ", ".join(str(Tag(tag).label) for tag in value)
    return str(Status(value).label if column == "status" else value)
