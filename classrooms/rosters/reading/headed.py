"""Giving columns their roles from the headings above them."""

import re
from collections import defaultdict
from itertools import pairwise

from content.sheets import Row, find_header, normalise_heading
from content.sheets.headings import count_headings

from . import vocabulary
from .layout import Role
from .names import without_part
from .non_pupils import is_about_adults, is_title
from .table import REPEATABLE_ROLES, Table

_SAMPLE_ROWS = 200
_REMARK = re.compile(r"\s*[(\[].*")
_LETTER = re.compile(r"[^\W\d_]")
# "5", "5º", "Year 5", "CM1" and "3º ESO", but not "5B".
_YEAR = re.compile(r"\D*\d{1,2}(?:[º°ª.e]|th|[º°ª]? \w{2,})?|[IVX]{2,4}")


def header_position(rows: list[Row]) -> int | None:
    """Where the header is, even if none of its headings is a name."""
    named = find_header(rows, vocabulary.KNOWN_HEADINGS, needs=vocabulary.NAME_HEADINGS)
    if named is not None and _is_header(rows, named):
        return _first_like(rows, named)
    best = find_header(rows, vocabulary.KNOWN_HEADINGS)
    if best is None or not _is_header(rows, best):
        return None
    if count_headings(rows[best].cells, vocabulary.KNOWN_HEADINGS) > 1:
        return best
    text = " ".join(rows[best].filled)
    return 0 if best == 0 and not any(map(str.isdigit, text)) and not is_title(text) else None


def name_columns(header: Row) -> dict[int, str]:
    keys = enumerate(map(_known_key, header.cells))
    return {index: key for index, key in keys if key in vocabulary.NAME_HEADINGS}


def _first_like(rows: list[Row], position: int) -> int:
    """Of several tables in a sheet, a later one may have the most headings."""
    names = set(name_columns(rows[position]).values())
    for earlier, row in enumerate(rows[: max(position - 1, 0)]):
        is_alike = set(name_columns(row).values()) == names
        if is_alike and count_headings(row.cells, vocabulary.SURE_HEADINGS) > 1:
            return earlier
    return position


def _is_header(rows: list[Row], position: int) -> bool:
    row = rows[position]
    if count_headings(row.cells, vocabulary.KNOWN_HEADINGS) > 1:
        return True
    if not count_headings(row.cells, vocabulary.SURE_HEADINGS):
        return False
    if len(row.filled) == 1:
        # A lone "Pupils" above two columns is a title: as a heading it would lose the second.
        return all(len(below.filled) == 1 for below in rows[position + 1 :])
    # Far down a list, one such word is likelier to be someone's name.
    return sum(len(above.filled) >= len(row.filled) for above in rows[:position]) < 3


def roles_from_headings(table: Table) -> dict[int, Role]:
    """A role that two columns have an equal claim to is given to both; the caller refuses that."""
    keys = _keys_about_pupils(table)
    claims: defaultdict[Role, list[int]] = defaultdict(list)
    for index, key in keys.items():
        if key and vocabulary.ROLE_OF[key] != Role.YEAR:
            claims[vocabulary.ROLE_OF[key]].append(index)

    roles: dict[int, Role] = {}
    for role, indexes in claims.items():
        indexes = [index for index in indexes if table.values(index, 1)] or indexes[:1]
        if role == Role.ID:
            indexes = _likeliest_ids(table, indexes)
        if role != Role.STATUS and indexes:
            best = min(vocabulary.RANK_OF[keys[index]] for index in indexes)
            indexes = [index for index in indexes if vocabulary.RANK_OF[keys[index]] == best]
        if len(indexes) > 1 and role not in REPEATABLE_ROLES:
            indexes = _not_about_adults(table, indexes)
        roles |= dict.fromkeys(indexes, role)
    return _with_year(table, _settle_plain_name(table, roles, keys), keys)


def _keys_about_pupils(table: Table) -> dict[int, str]:
    """Leaves out the names under a "Parent" that spans several, if others name the pupil."""
    keys = {index: _known_key(table.heading(index)) for index in range(table.width)}
    groups = table.above[-1] if table.above else Row(0, ())

    def names_an_adult(index: int) -> bool:
        start = _group_start(groups, index)
        # Every word, since "Teacher: Ms Oak" above the headings is a title.
        words = re.findall(r"[^\W\d_]+", groups.cell(start))
        is_group = bool(words) and all(map(is_about_adults, words)) and not groups.cell(start + 1)
        return is_group and keys[index] in vocabulary.NAME_HEADINGS

    own = {index: key for index, key in keys.items() if not names_an_adult(index)}
    has_names = any(vocabulary.ROLE_OF.get(key) in vocabulary.GIVING_ROLES for key in own.values())
    return own if has_names else keys


def _group_start(groups: Row, index: int) -> int:
    return next((start for start in range(index, 0, -1) if groups.cell(start)), 0)


def _known_key(heading: str) -> str:
    key = normalise_heading(heading.replace("#", "number"))
    if key in vocabulary.ROLE_OF:
        return key
    # "First name (required)" is the pupil's; "First name (parent)" is not.
    if is_about_adults(heading):
        return ""
    key = normalise_heading(_REMARK.sub("", heading))
    return key if key in vocabulary.ROLE_OF else ""


def _likeliest_ids(table: Table, indexes: list[int]) -> list[int]:
    """Leave out a column that only counts the rows: it would match strangers in the next list."""

    def counts_rows(index: int) -> bool:
        return table.key(index) in vocabulary.PLAIN_ID and all(
            value == "1" or (above.isdecimal() and value == str(int(above) + 1))
            for above, value in pairwise(["", *table.values(index)])
        )

    return [index for index in indexes if not counts_rows(index)]


def _not_about_adults(table: Table, indexes: list[int]) -> list[int]:
    """Tell twin headings apart by the row of group names above them: "Pupil", "Parent"."""
    if all(table.values(index) == table.values(indexes[0]) for index in indexes[1:]):
        return indexes[:1]
    if not table.above:
        return indexes
    groups = table.above[-1]
    own = [i for i in indexes if not is_about_adults(groups.cell(_group_start(groups, i)))]
    return own or indexes


def _with_year(table: Table, roles: dict[int, Role], keys: dict[int, str]) -> dict[int, Role]:
    """Where "5" and "A" are in two columns, either alone may run several classes together."""

    def column_of(pattern: re.Pattern[str], *wanted: Role) -> int | None:
        for index, key in keys.items():
            values = table.values(index) if vocabulary.ROLE_OF.get(key) in wanted else []
            if values and all(map(pattern.fullmatch, values)):
                return index
        return None

    chosen = [index for index, role in roles.items() if role == Role.CLASS]
    letter = column_of(_LETTER, Role.CLASS)
    year = column_of(_YEAR, Role.CLASS, Role.YEAR)
    if letter is None or year is None or chosen not in ([letter], [year]):
        return roles
    pairs = {(row.cell(year), row.cell(letter).upper()) for row in table.rows}
    if sum(map(all, pairs)) <= len({value.upper() for value in table.values(chosen[0])}):
        return roles
    return roles | {year: Role.YEAR, letter: Role.CLASS}


def _settle_plain_name(
    table: Table, roles: dict[int, Role], keys: dict[int, str]
) -> dict[int, Role]:
    """Decide what "Name" means: beside "Vorname" a surname, beside "Surname" a given name."""
    index_of = {role: index for index, role in roles.items()}
    given = index_of.get(Role.GIVEN)
    family = index_of.get(Role.FAMILY)
    if given is not None and family is not None:
        return {index: role for index, role in roles.items() if role != Role.FULL}
    plain = [index for index, key in keys.items() if key in vocabulary.NAME]
    if not plain:
        return roles
    best = min(vocabulary.RANK_OF[keys[index]] for index in plain)
    plain = [index for index in plain if vocabulary.RANK_OF[keys[index]] == best]
    plain = _not_about_adults(table, plain) if len(plain) > 1 else plain
    if given is None and family is None:
        # Dutch lists have no other given name than the preferred one.
        given = next((i for i, key in keys.items() if key in {"roepnaam", "rufname"}), None)
    half = family if given is None else given
    if half is None or _contains(table, plain[0], half):
        return roles
    others = {index: role for index, role in roles.items() if role != Role.FULL}
    return others | dict.fromkeys(plain, Role.GIVEN if given is None else Role.FAMILY)


def _contains(table: Table, whole: int, half: int) -> bool:
    pairs = [(row.cell(whole), row.cell(half)) for row in table.rows[:_SAMPLE_ROWS]]
    found = [bool(without_part(name, part)) for name, part in pairs if name and part]
    return sum(found) * 2 > len(found)
