"""Signs that a list was read, but perhaps not as it was meant."""

import re

from django.utils.translation import gettext as _

from content.sheets import Document, Kind

from . import vocabulary
from .layout import Role, RosterError
from .non_pupils import is_about_adults
from .notes import Notes
from .roster import ListedPupil
from .table import Table

# A letter that an earlier save lost, or UTF-8 that was once read as Western European.
_GARBLED = re.compile(r"[?\ufffd]|[ÃÅÄ][\xa1-\xbf‰‡ˆ™œ–˜]")
_ADULT_TITLE = re.compile(r"\b(Mr|Mrs|Ms|Miss|Dr|Mme|Herr|Frau|Sra?)\.? ")
_ODD = re.compile(r"[\d<>|;=*_@\[\]{}()]")


def check_names(pupils: list[ListedPupil], guessed_encoding: str | None, notes: Notes) -> None:
    for pupil in pupils:
        if _GARBLED.search(pupil.name):
            message = _("Some names have garbled letters. Export the list again as UTF-8 or xlsx.")
            notes.warn(message, pupil.row, source=pupil.source)
        elif _ADULT_TITLE.search(pupil.name):
            message = _("Some names hold an adult's title. Check that they are pupils.")
            notes.warn(message, pupil.row, source=pupil.source)
        elif _ODD.search(pupil.name):
            message = _("Some names hold digits, brackets or symbols. Check them.")
            notes.warn(message, pupil.row, source=pupil.source)
    if guessed_encoding and not all(pupil.name.isascii() for pupil in pupils):
        notes.warn(
            _("The file was read as %(encoding)s. If letters look wrong, choose another encoding.")
            % {"encoding": guessed_encoding}
        )


def check_table(table: Table, document: Document, notes: Notes) -> None:
    if document.kind is Kind.TEXT:
        _check_alignment(table, document.separator or "\n", notes)
    roles = set(table.roles.values())
    whole_names = table.values(table.index(Role.FULL), 50)
    if whole_names and all("|" in name or ";" in name for name in whole_names):
        raise RosterError(
            _("Several columns are joined into one. Separate them with commas, semicolons or tabs.")
        )
    if not roles & vocabulary.FAMILY_ROLES and _may_hide_family_names(table, whole_names):
        notes.warn(_("No family names were found. If a column has them, choose it."))
    if Role.YEAR in roles:
        notes.warn(_("Each class is named by its year and its letter. Check the classes."))


def check_classes(pupils: list[ListedPupil], notes: Notes) -> None:
    """A merged cell names its class in the first row only, and a footer names none."""
    unplaced = [pupil for pupil in pupils if not pupil.classes]
    for pupil in unplaced if len(unplaced) < len(pupils) else ():
        message = _("Some rows have no class, unlike the others. Check them.")
        notes.warn(message, pupil.row, source=pupil.source)


def _may_hide_family_names(table: Table, whole_names: list[str]) -> bool:
    """Two words under "Nombre" may be two given names, so an unused heading counts too."""
    unused = [i for i in range(table.width) if i not in table.roles and table.heading(i)]
    if not any(" " in name or "," in name for name in whole_names):
        return bool(unused)
    own = (table.key(index) for index in unused if not is_about_adults(table.heading(index)))
    unknown = (key for key in own if key not in vocabulary.KNOWN_HEADINGS)
    return any(stem in key for key in unknown for stem in vocabulary.FAMILY_STEMS)


def _check_alignment(table: Table, separator: str, notes: Notes) -> None:
    for row in table.rows:
        cells = (row.cell(index) for index in table.roles)
        if any("\n" in cell and cell.count(separator) > 1 for cell in cells):
            raise RosterError(
                _("Row %(row)d runs on into the rows below it. Remove its stray quotation mark.")
                % {"row": row.number}
            )
        if table.header and any(row.cells[len(table.header.cells) :]):
            notes.warn(
                _(
                    "Some rows have more cells than there are headings, so their columns may have "
                    "shifted. Put quotation marks round any text that holds the separator."
                ),
                row.number,
            )
