"""Who the pupils are in a OneRoster 1.1 or 1.2 zip."""

from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _

from content.sheets import Kind

from .bundle import Bundle, BundleClass, BundleEnrolment, Mode, Organisation
from .doubts import check_names
from .layout import Layout, Options, RosterError
from .non_pupils import reason_too_long
from .notes import Notes, shortlist
from .oneroster_classes import read_classes, read_enrolments
from .oneroster_files import Files, Record
from .roster import ListedPupil, Roster, check_pupil_count

_USERS = "users.csv"
_ENROLMENTS = "enrollments.csv"


def read_oneroster(data: bytes, options: Options) -> Roster:
    notes = Notes()
    files = Files(data, options, notes)
    organisations = [
        Organisation(record["sourcedId"], record["name"], record["type"].lower())
        for record in files.records("orgs")
    ]
    places = [r for r in files.records("enrollments") if r.role in {"student", ""}]
    people = _People(files, places, notes)
    classes = read_classes(files.records("classes"), notes)
    enrolments = read_enrolments(
        [record for record in places if _is_usable(record, files, people, classes, notes)],
        notes,
        is_delta=files.modes["enrollments"] is Mode.DELTA,
    )
    pupils = _with_classes(people.pupils, enrolments, classes)
    if not pupils and files.modes["users"] is Mode.BULK:
        raise RosterError(_("Nobody in this OneRoster export has the role “student”."))

    if options.school:
        known = {org.id for org in organisations} | {s for pupil in pupils for s in pupil.schools}
        if options.school not in known:
            raise RosterError(
                _("The export has no school with the ID “%(id)s”.") % {"id": options.school}
            )
        pupils, enrolments, classes = _of_school(options.school, pupils, enrolments, classes, notes)
    else:
        _warn_of_several_schools(pupils, organisations, notes)

    check_names(pupils, files.encoding if files.encoding_guessed else None, notes)
    bundle = Bundle(
        version=files.version,
        users_mode=files.modes["users"],
        classes_mode=files.modes["classes"],
        enrolments_mode=files.modes["enrollments"],
        organisations=organisations,
        classes=list(classes.values()),
        enrolments=enrolments,
        deactivated_ids=frozenset(people.deactivated_ids),
        possible_pupils=people.possible_pupils,
    )
    layout = Layout(Kind.ZIP, files.encoding, files.encoding_guessed)
    return Roster(pupils, notes.skipped, notes.warnings, layout, bundle)


class _People:
    """Sorts users.csv into pupils and others. 1.1 has the role there, and 1.2 in roles.csv."""

    def __init__(self, files: Files, places: list[Record], notes: Notes) -> None:
        self.pupils: dict[str, ListedPupil] = {}
        self.possible_pupils: list[ListedPupil] = []
        self.other_ids: set[str] = set()
        self._notes = notes
        self._is_delta = files.modes["users"] is Mode.DELTA
        self._enrolled = {record["userSourcedId"] for record in places if record["role"]}
        self._roles: defaultdict[str, list[Record]] = defaultdict(list)
        for role in files.records("roles"):
            self._roles[role["userSourcedId"]].append(role)
        self.deactivated_ids = {
            user_id
            for user_id, roles in self._roles.items()
            if (as_pupil := _as_pupil(roles)) and not any(role.active for role in as_pupil)
        }
        for user in files.records("users"):
            if reason := self._add(user):
                notes.skip(user.row.number, reason, _USERS)
            check_pupil_count(len(self.pupils))

    def _add(self, user: Record) -> str | None:
        """Gives the reason if the user is not added as a pupil."""
        user_id = user["sourcedId"]
        if not user_id:
            return _("This row has no sourcedId.")
        roles = self._roles.get(user_id) or ([user] if user["role"] else [])
        if roles and not _as_pupil(roles):
            self.other_ids.add(user_id)
            return _("The list marks this person as “%(status)s”.") % {"status": roles[0]["role"]}
        if not user.active:
            self.deactivated_ids.add(user_id)
        pupil = self._pupil(user, _as_pupil(roles))
        if not pupil.given:
            return _("There is no name in this row.")
        if reason := reason_too_long(pupil.given, pupil.family, user_id):
            return reason
        if earlier := self.pupils.get(user_id):
            if earlier.name.casefold() != pupil.name.casefold():
                raise RosterError(
                    _("Rows %(first)d and %(second)d of users.csv give two pupils one sourcedId.")
                    % {"first": earlier.row, "second": pupil.row}
                )
            return _("The same pupil as in row %(row)d.") % {"row": earlier.row}
        if not roles and user_id not in self._enrolled:
            if self._is_delta:
                self.possible_pupils.append(pupil)
            return _("The export gives this person no role.")
        if pupil.active and user["enabledUser"].lower() == "false":
            message = _("Some pupils' accounts are disabled. They are still listed.")
            self._notes.warn(message, pupil.row, source=_USERS)
        self.pupils[user_id] = pupil
        return None

    def _pupil(self, user: Record, roles: list[Record]) -> ListedPupil:
        given = user["preferredGivenName"] or user["givenName"]
        family = user["preferredFamilyName"] or user["familyName"]
        schools = [school for role in roles if role.active for school in role.list("orgSourcedId")]
        schools = schools or [*user.list("orgSourcedIds"), *user.list("primaryOrgSourcedId")]
        return ListedPupil(
            given=given or family,
            family=family if given else "",
            external_id=user["sourcedId"],
            classes=(),
            row=user.row.number,
            source=_USERS,
            active=user["sourcedId"] not in self.deactivated_ids,
            schools=tuple(dict.fromkeys(schools)),
        )


def _as_pupil(roles: list[Record]) -> list[Record]:
    return [role for role in roles if role.role == "student"]


def _is_usable(
    place: Record, files: Files, people: _People, classes: dict[str, BundleClass], notes: Notes
) -> bool:
    """Only a bulk file is complete, so only there is an unknown pupil or class a fault."""
    user_id, class_id = place["userSourcedId"], place["classSourcedId"]
    if user_id in people.other_ids:
        if not place["role"]:
            return False
        fault = _("Someone who is not a pupil is enrolled as a student, and was left out.")
    elif not user_id or (user_id not in people.pupils and files.modes["users"] is Mode.BULK):
        fault = _("Some enrolments are for people who are not pupils in users.csv.")
    elif class_id not in classes and (not class_id or files.modes["users"] is Mode.BULK):
        fault = _("Some enrolments are in classes that are not in classes.csv.")
    else:
        return True
    notes.warn(fault, place.row.number, source=_ENROLMENTS)
    return False


def _with_classes(
    pupils: dict[str, ListedPupil],
    enrolments: list[BundleEnrolment],
    classes: dict[str, BundleClass],
) -> list[ListedPupil]:
    names: defaultdict[str, list[str]] = defaultdict(list)
    for enrolment in enrolments:
        if enrolment.active and (found := classes.get(enrolment.class_id)) and found.active:
            names[enrolment.pupil_id].append(found.name)
    return [replace(pupil, classes=tuple(names[key])) for key, pupil in pupils.items()]


def _of_school(
    school: str,
    pupils: list[ListedPupil],
    enrolments: list[BundleEnrolment],
    classes: dict[str, BundleClass],
    notes: Notes,
) -> tuple[list[ListedPupil], list[BundleEnrolment], dict[str, BundleClass]]:
    """Leave out whatever the export places in another school."""
    here = {key: found for key, found in classes.items() if found.school_id in {school, ""}}
    names = {found.name for found in here.values()}
    kept, elsewhere = [], set()
    for pupil in pupils:
        own_classes = tuple(name for name in pupil.classes if name in names)
        if school in pupil.schools or own_classes or not (pupil.schools or pupil.classes):
            kept.append(replace(pupil, classes=own_classes))
        else:
            elsewhere.add(pupil.external_id)
            notes.skip(pupil.row, _("This pupil is at another school."), _USERS)
    other_classes = classes.keys() - here.keys()
    enrolments = [
        enrolment
        for enrolment in enrolments
        if enrolment.pupil_id not in elsewhere and enrolment.class_id not in other_classes
    ]
    return kept, enrolments, here


def _warn_of_several_schools(
    pupils: list[ListedPupil], organisations: list[Organisation], notes: Notes
) -> None:
    attended = {school for pupil in pupils for school in pupil.schools}
    schools = [org for org in organisations if org.id in attended and org.type in {"school", ""}]
    if len(schools) > 1:
        notes.warn(
            _("The export covers several schools: %(names)s. Choose one to read only its pupils.")
            % {"names": shortlist([f"{org.name} ({org.id})" for org in schools])}
        )
