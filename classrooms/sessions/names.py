"""The names that pupils see: given names, and no more than tells namesakes apart."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import regex
from django.utils.translation import gettext

from classrooms.models import Pupil
from content.errors import NotPossible
from games.wordfilter import is_clean

MAX_TYPED = 20
MAX_STORED = 80
MAX_INITIALS = 3


def short_names(pupils: Sequence[Pupil]) -> dict[int, str]:
    names = {pupil.pk: f"{pupil.given[:55]} {pupil.label}".strip() for pupil in pupils}
    for length in range(1, MAX_INITIALS + 1):
        counts = Counter(name.casefold() for name in names.values())
        for pupil in pupils:
            if counts[names[pupil.pk].casefold()] > 1 and pupil.family and not pupil.label:
                initials = "".join(regex.findall(r"\X", pupil.family)[:length]).strip()
                names[pupil.pk] = f"{pupil.given[:55]} {initials}."
    counts, seen = Counter(name.casefold() for name in names.values()), Counter[str]()
    for pk in sorted(names):
        if counts[key := names[pk].casefold()] > 1:
            seen[key] += 1
            names[pk] += f" ({seen[key]})"
    return names


def tidy_name(typed: str) -> str:
    # Control and direction marks could hide a word or upset the names around it. Joiners stay.
    visible = regex.sub(r"[^\P{C}\u200c\u200d]", " ", unicodedata.normalize("NFC", typed))
    name: str = " ".join(visible.split())
    if not any(character.isalpha() for character in name):
        raise NotPossible(gettext("Type a first name."))
    if len(name) > MAX_STORED or len(regex.findall(r"\X", name)) > MAX_TYPED:
        raise NotPossible(
            gettext("A name can have at most %(most)s letters.") % {"most": MAX_TYPED}
        )
    return name


def pupil_typed_name(typed: str) -> str:
    name = tidy_name(typed)
    if not is_clean(name):
        raise NotPossible(
            gettext(
                "That name cannot be used. If it is yours, type its first letter for now, "
                "and your teacher can change it."
            )
        )
    return name
