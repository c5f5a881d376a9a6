"""Working out what a list would change in one class, or in a whole school."""

from collections.abc import Collection
from functools import partial

from django.utils.translation import gettext

from classrooms import access
from classrooms.classes.names import OPTED_OUT_ELSEWHERE, loose_name, plain_id
from classrooms.models import Class, Enrolment, Membership, School
from classrooms.rosters.identities import Identities, Identity, lasting_id
from classrooms.rosters.matching import Matcher
from classrooms.rosters.plan import Plan
from classrooms.rosters.plan_builder import Planner, only_class
from classrooms.rosters.questions import Choices
from classrooms.rosters.reading.roster import ListedPupil, Roster
from content.lib.errors import NotPossible


def plan_class(
    membership: Membership, school_class: Class, roster: Roster, choices: Choices, only: str = ""
) -> Plan:
    """The class may be unsaved. `only` picks one class out of a list that has several.

    Colleagues' pupils are never matched, since that would hand their records to the importer.
    """
    planner, listed = Planner(school_class.school, roster, choices), []
    for pupil in roster.active_pupils:
        if not only or only in pupil.classes:
            listed.append(pupil)
        else:
            planner.skip(pupil, gettext("This pupil is in another class."))
    colleagues = set(access.colleagues_pupils(membership).values_list("pk", flat=True))
    managed = set(access.managed_pupils(membership).values_list("pk", flat=True))
    places = list(school_class.enrolments.all()) if school_class.pk else []
    planner.load_places(place for place in places if place.pupil_id not in colleagues)
    planner.name_classes(access.managed_classes(membership))

    identities = Identities(school_class.school, planner.pupils.values(), listed)
    matcher = Matcher(listed, [[school_class]] * len(listed), identities, user_ids=roster.user_ids)
    matcher.match((pk for pk in planner.pupils if pk not in colleagues), planner.places)
    moved = _skip_moved(planner, matcher, {each.pupil_id for each in places} & colleagues)
    own = {pupil_id for pupil_id, _class_id in planner.open_places}
    may_suggest = [pk for pk in planner.pupils if pk in managed]
    planner.enter_all(matcher, partial(_values, own), may_suggest, skipped_rows=moved)
    _find_leavers(planner, {school_class.pk})
    _note_second_records(planner.plan, identities, colleagues & planner.pupils.keys())
    _copy_opt_outs(planner.plan, identities, planner.pupils.keys() - managed)
    return planner.plan


def _skip_moved(planner: Planner, matcher: Matcher, moved: Collection[int]) -> set[int]:
    """Leave out the rows of pupils who went from this class to a colleague's, and give them."""
    rows = set()
    by_name = {
        name: each for pk in moved for each in matcher.identities.of[pk] for name in each.names
    }
    for row, listed in enumerate(matcher.listed):
        identity = None if row in matcher.found else by_name.get(matcher.names[row])
        if identity and not matcher.ids_differ(row, identity):
            rows.add(row)
            reason = gettext("Moved to another teacher’s class. An admin can move them back.")
            planner.skip(listed, reason)
    return rows


def _note_second_records(plan: Plan, identities: Identities, colleagues: Collection[int]) -> None:
    known = {
        (key, name)
        for pk in colleagues
        for each in identities.of[pk]
        for key in each.ids
        for name in each.names
    }
    note = gettext("Also in another teacher’s class. An admin can merge the two records.")
    for entry in plan.new:
        if (plain_id(entry.listed.external_id), loose_name(entry.listed)) in known:
            entry.notes.append(note)


def _copy_opt_outs(plan: Plan, identities: Identities, unseen: Collection[int]) -> None:
    """A family's refusal holds in every class, unless IDs show that the row is a namesake."""
    refused = [each for pk in unseen for each in identities.of[pk] if each.pupil.opted_out]
    for entry in plan.added:
        name, own_id = loose_name(entry.listed), lasting_id(entry.listed.external_id)
        if any(
            not own_id or own_id in each.ids or not lasting_id(each.pupil.external_id)
            for each in refused
            if name in each.names
        ):
            entry.pupil.opted_out = True
            entry.notes.append(str(OPTED_OUT_ELSEWHERE))


def plan_school(school: School, roster: Roster, choices: Choices) -> Plan:
    planner, listed = Planner(school, roster, choices), roster.active_pupils
    planner.load_places(
        Enrolment.objects.filter(school_class__school=school, school_class__is_archived=False)
    )
    planner.name_classes(school.classes.all())
    existing = planner.current_classes_by_name()
    named = {
        name: only_class(existing[name.casefold()]) or Class(school=school, name=name)
        for name in sorted({name for pupil in listed for name in pupil.classes})
    }
    if not named:
        raise NotPossible(
            gettext(
                "The list has no class column. Choose it under “Correct how the list is read”, "
                "or use “Add a class” for a list of one class."
            )
        )
    classes = [[named[name] for name in pupil.classes] for pupil in listed]
    covered = {each.pk for each in named.values() if each.pk}
    matcher = Matcher(listed, classes, Identities(school, planner.pupils.values(), listed))
    matcher.match(planner.pupils, planner.places)
    # A name alone shows a change of class only if the list also covers the class that was left.
    elsewhere = {pupil_id for pupil_id, class_id in planner.open_places if class_id not in covered}
    matcher.match_by_name(
        pk for pk, pupil in planner.pupils.items() if not pupil.is_archived and pk not in elsewhere
    )
    planner.enter_all(matcher, partial(_values, planner.pupils), planner.pupils)
    for each in named.values():
        if not each.pk:
            planner.add_class(each)
    _find_leavers(planner, covered)
    return planner.plan


def _values(
    own: Collection[int], listed: ListedPupil, identity: Identity | None
) -> dict[str, object]:
    """A list changes only the ID, and only of `own` pupils. An ID that was edited away stays so."""
    if identity is None or (
        listed.external_id
        and identity.pupil.pk in own
        and plain_id(listed.external_id) not in identity.ids
    ):
        return {"external_id": listed.external_id}
    return {}


def _find_leavers(planner: Planner, covered: Collection[int]) -> None:
    staying = {
        (entry.pupil.pk, each.pk) for entry in planner.plan.matched for each in entry.classes
    }
    for key, place in planner.open_places.items():
        if place.school_class_id in covered and key not in staying:
            planner.leave(place)
