"""Comparing a file with a library. Nothing is written here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from content.curation import advice, fitting
from content.curation.actions.revisions import Words
from content.exchange import cells
from content.exchange.cells import Vocabulary, comparable, is_blank
from content.exchange.columns import LABELS, LISTS, Line
from content.exchange.known_texts import KnownTexts
from content.exchange.matching import match
from content.exchange.past_values import PastValues
from content.exchange.plan import CardPlan, Difference, Plan, Step
from content.exchange.row_languages import RowLanguages
from content.models import Card, Library, Revision, Status, Tag

WORDS = ("text", "question")


def make_plan(
    library: Library, lines: Sequence[Line], language: str = "", *, go_back: bool = False
) -> Plan:
    """`language` is that of rows that name none. It is worked out if it is not given.

    A cell that holds what the card said earlier is held back, unless `go_back` is set.
    """
    steps = [Step(line) for line in lines]
    vocabulary, known = Vocabulary(library), KnownTexts(library)
    cards = match(steps, known, vocabulary)
    languages = RowLanguages(steps, known, vocabulary, language)
    stored = [card.entry.card.pk for card in cards if card.entry]
    guard = None if go_back else PastValues(library, stored)
    for card in cards:
        _check_number(library, card)
        _compare_details(card, vocabulary, guard)
        for step in card.steps:
            with step.checking():
                _compare_words(step, vocabulary, languages, guard)
            with step.checking():
                _compare_hidden(step, library, go_back)
    return Plan(cards, steps)


def _check_number(library: Library, card: CardPlan) -> None:
    if card.entry or card.number is None:
        return
    operators = range(Card.FIRST_OPERATOR_NUMBER, Card.FIRST_SCHOOL_NUMBER)
    if not (card.number in operators if library.is_builtin else card.number >= operators.stop):
        message = _("There is no card %(number)d. To add a card, leave its number empty.")
        for step in card.steps:
            step.problems.append(message % {"number": card.number})


def _compare_details(plan: CardPlan, vocabulary: Vocabulary, earlier: PastValues | None) -> None:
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
    if card and earlier:
        changed = [each for each in before if plan.details[each] != before[each]]
        old = {each for each in changed if earlier.had_detail(card.pk, each, plan.details[each])}
        if "theme" in changed:  # a category goes with its theme
            old = old | {"category"} if "theme" in old else old - {"category"}
        for column in filter(old.__contains__, changed):
            first.held_back.append(_difference(column, before[column], plan.details[column]))
            plan.details[column] = before[column]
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


def _is_original(step: Step, revision: Revision) -> bool:
    """An export holds the original where there was no translation. Left so, it is not one."""
    return all(
        comparable(step.cell(column)) == comparable(getattr(revision, column))
        for column in WORDS
        if column in step.line.cells
    )


def _compare_words(
    step: Step, vocabulary: Vocabulary, languages: RowLanguages, earlier: PastValues | None
) -> None:
    revision, language = step.existing.revision if step.existing else None, languages.of(step)
    if revision and _is_original(step, revision):
        language = revision.language
    original = Words.of(revision) if revision else Words("", "", language=language)
    is_translation = language != original.language
    before = original
    if revision and is_translation:
        shown = revision.in_language(language)
        text, question = (shown.text, shown.question) if shown is not revision else ("", "")
        before = replace(original, text=text, question=question, language=language)
    after = _typed(step, before, vocabulary)
    if revision and earlier:
        after = _without_earlier(step, revision, before, after, earlier)

    wanted = (
        replace(original, tags=after.tags, feelings=after.feelings) if is_translation else after
    )
    step.words = wanted if wanted != original else None
    for column in (*WORDS, *LISTS):
        if getattr(before, column) != getattr(after, column):
            suffix = f" ({language})" if is_translation and column in WORDS else ""
            _note(step, column, getattr(before, column), getattr(after, column), suffix)
    if revision is None:
        _note(step, "language", "", vocabulary.languages.get(language, language))
    if (before.text, before.question) != (after.text, after.question):
        step.translation = after if is_translation else None
        step.warnings += advice.about(after)
        if not after.question:
            step.warnings.append(_("There is no question to talk about."))
        if (evident := languages.evident_in(after.text, language)) != language:
            message = _("It looks like “%(evident)s”, but its language is given as “%(given)s”.")
            step.warnings.append(message % {"evident": evident, "given": language})


def _typed(step: Step, before: Words, vocabulary: Vocabulary) -> Words:
    after, given = before, {"text": "", **step.line.cells}
    for column in WORDS:
        old = getattr(before, column)
        if column in given and (not old or comparable(given[column]) != comparable(old)):
            after = replace(after, **{column: cells.sentence(column, given[column])})  # type: ignore[arg-type]
    if "tags" in given:
        after = replace(after, tags=vocabulary.tags(given["tags"]))
    if "feelings" in given:
        after = replace(after, feelings=vocabulary.feelings(given["feelings"]))
    return after


def _without_earlier(
    step: Step, revision: Revision, before: Words, after: Words, earlier: PastValues
) -> Words:
    """`after`, but for the parts that the situation has had before."""
    changed = [each for each in (*WORDS, *LISTS) if getattr(before, each) != getattr(after, each)]
    old = {
        column
        for column in WORDS
        if column in changed
        and earlier.had_words(revision.situation_id, column, cell := getattr(after, column))
        and (before.text or comparable(cell) != comparable(getattr(revision, column)))
    }
    if old and not before.text:  # a first translation is taken whole, or not at all
        old = set(WORDS)
    old |= {
        column
        for column in LISTS
        if earlier.had_list(revision.situation_id, column, getattr(after, column))
    }
    for column in filter(old.__contains__, changed):
        step.held_back.append(_difference(column, getattr(before, column), getattr(after, column)))
    return replace(after, **{column: getattr(before, column) for column in old})


def _compare_hidden(step: Step, library: Library, go_back: bool) -> None:
    if "hidden" not in step.line.cells:
        return
    before = bool(step.existing and step.existing.is_hidden)
    after = cells.yes_or_no("hidden", step.cell("hidden"))
    if after and library.is_builtin:
        raise cells.BadCell(_("Only a school can hide a situation. Retire the card instead."))
    if before and is_blank(step.cell("hidden")) and not go_back:  # an export never writes "no"
        step.held_back.append(_difference("hidden", before, after))
    elif after != before:
        step.hidden = after
        _note(step, "hidden", before, after)


def _note(step: Step, column: str, before: Any, after: Any, suffix: str = "") -> None:
    step.differences.append(_difference(column, before, after, suffix))


def _difference(column: str, before: Any, after: Any, suffix: str = "") -> Difference:
    return Difference(f"{LABELS[column]}{suffix}", _shown(column, before), _shown(column, after))


def _shown(column: str, value: Any) -> str:
    if column == "hidden":
        return _("Yes") if value else _("No")
    if not value:
        return ""
    if column == "tags":
        return ", ".join(str(Tag(tag).label) for tag in value)
    if column == "feelings":
        return fitting.names(value)
    return str(Status(value).label if column == "status" else value)
