"""Finding the texts that are worded almost alike. It compares letters, not meanings."""

import re
from collections.abc import Mapping
from functools import cache, reduce
from operator import or_
from typing import Generic, TypeVar

from content.lib.text import fold

K = TypeVar("K")

# The share of letter triples that two texts must have in common (Dice's coefficient).
NEAR_DUPLICATE_SHARE = 0.6
SKETCH_BITS = 2048

_WORD = re.compile(r"[^\W_]+")


class Texts(Generic[K]):
    """Texts to compare others with. Make one for a request, and let it go: it holds their words.

    Each has a sketch: a number with a bit set for each triple within its words. Sketches are
    made a word at a time, and rule out nearly every text without its triples being listed.
    """

    def __init__(self, texts: Mapping[K, str]) -> None:
        self.texts = texts
        self._of_word = cache(_sketch_of_word)
        self._sketches = [(each, each.bit_count()) for each in map(self._sketch, texts.values())]

    def near(self, text: str) -> list[K]:
        """The keys of those that are worded almost like this one, closest first."""
        triples, sketch = letter_triples(text), self._sketch(text)
        if not triples:
            return []
        # Those that span two words, or share a bit, might be in any text.
        unseen = len(triples) - sketch.bit_count()
        shares: dict[K, float] = {}
        for key, (other, size) in zip(self.texts, self._sketches, strict=True):
            at_most = 2 * ((sketch & other).bit_count() + unseen) / (len(triples) + size)
            if at_most >= NEAR_DUPLICATE_SHARE:
                theirs = letter_triples(self.texts[key])
                shares[key] = 2 * len(triples & theirs) / (len(triples) + len(theirs))
        near = (key for key, share in shares.items() if share >= NEAR_DUPLICATE_SHARE)
        return sorted(near, key=shares.__getitem__, reverse=True)

    def _sketch(self, text: str) -> int:
        return reduce(or_, map(self._of_word, text.split()), 0)


def letter_triples(text: str) -> set[str]:
    padded = f" {' '.join(_WORD.findall(fold(text)))} "
    return {padded[start : start + 3] for start in range(len(padded) - 2)}


def _sketch_of_word(word: str) -> int:
    within = (each for each in letter_triples(word) if each[1] != " ")
    return reduce(or_, (1 << hash(each) % SKETCH_BITS for each in within), 0)
