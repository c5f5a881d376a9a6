"""Which language a row is in, where its file does not say."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from django.conf import settings
from django.utils.translation import gettext as _

from content.exchange.cells import BadCell, Vocabulary, comparable, is_blank, sentence
from content.exchange.known_texts import KnownTexts
from content.exchange.matching import languages_by_text
from content.exchange.plan import Step
from content.lib.languages import current_language

MIN_LETTERS = 8  # fewer show no language
# Shares of a text's letters that are in words which one language's cards use.
FAMILIAR, EVIDENT = 0.3, 0.5
MIN_LEAD = 0.2  # over the next language


class RowLanguages:
    """`chosen` is the curator's answer for rows that name no language, if she gave one."""

    def __init__(
        self, steps: Sequence[Step], known: KnownTexts, vocabulary: Vocabulary, chosen: str
    ) -> None:
        self.known, self.vocabulary, self.chosen = known, vocabulary, chosen
        seen: Counter[str] = Counter()
        for step in steps:
            with suppress(BadCell):
                seen.update(filter(None, [self._named(step) or _recognised(step)]))
        self.usual = max(seen, key=seen.__getitem__, default="")

    def of(self, step: Step) -> str:
        """Raises BadCell rather than put words in a language that they may not be in."""
        text, revision = step.cell("text"), step.existing.revision if step.existing else None
        if named := self._named(step):
            # An export in one language also gives that language to its untranslated rows.
            is_doubtful = revision is None and self._is_foreign(text, named)
            return self.evident_in(text, named) if is_doubtful else named
        if known := _recognised(step) or self.chosen:
            return known
        expected = self.usual or (revision.language if revision else current_language())
        language = self.evident_in(text, expected)
        is_unsupported = language == revision.language if revision else not self.usual
        if is_unsupported and self._is_foreign(sentence("text", text), language):
            raise BadCell(
                _("Its language is not clear. Give it in a “language” column, or with the file.")
            )
        return language

    def evident_in(self, text: str, expected: str) -> str:
        """The language whose cards clearly use most of these words, or else `expected`."""
        if expected not in dict(settings.LANGUAGES):  # too few of its words are known to compare
            return expected
        ranked = sorted(self._shares(text).items(), key=lambda each: -each[1])
        (language, best), (_next, second) = ranked[:2]
        return language if best >= EVIDENT and best - second >= MIN_LEAD else expected

    def _is_foreign(self, text: str, language: str) -> bool:
        shares = self._shares(text)
        is_likely = shares.get(language, 0) >= max(FAMILIAR, max(shares.values()) - MIN_LEAD)
        return sum(map(len, _words(text))) >= MIN_LETTERS and not is_likely

    def _shares(self, text: str) -> dict[str, float]:
        words = _words(text)
        letters = sum(map(len, words)) or 1
        shares = {
            language: sum(len(word) for word in words if word in known) / letters
            for language, known in self._known_words.items()
        }
        return dict.fromkeys(self.vocabulary.languages, 0.0) | shares

    @cached_property
    def _known_words(self) -> dict[str, set[str]]:
        written = defaultdict(set)
        for each in self.known.present():
            written[each.language].update(f"{each.text} {each.question}".split())
        return {language: set(_words(" ".join(found))) for language, found in written.items()}

    def _named(self, step: Step) -> str:
        if is_blank(cell := step.cell("language")):
            return ""
        own = step.existing.revision.language if step.existing else None
        return self.vocabulary.language(cell, own)


def _recognised(step: Step) -> str:
    if step.existing is None:
        return ""
    return languages_by_text(step.existing.revision).get(comparable(step.cell("text")), "")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", comparable(text).casefold())
