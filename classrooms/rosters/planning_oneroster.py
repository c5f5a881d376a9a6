"""Working out what a OneRoster zip would change. It removes only what OneRoster brought in."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext

from classrooms.models import Class, Enrolment, Pupil, School, Session
from classrooms.rosters.matching import Matcher, loose_name, plain_id
from classrooms.rosters.plan import Plan
from classrooms.rosters.planning import Planner, only_class
from classrooms.rosters.reading import Bundle, ListedPupil, Mode, Roster


def plan_bundle(
    school: School, roster: Roster, bundle: Bundle, left_out: Collection[str] = ()
) -> Plan:
    planner = Planner(school, roster, left_out)
    classes = _plan_classes(planner, bundle)
    in_use = {each.pk for each in classes.values()}
    places = Enrolment.objects.filter(school_class__school=school)
    planner.load_places(place for place in places if place.school_class_id in in_use)
    known = {pupil.sourced_id: pupil for pupil in planner.pupils.values() if pupil.sourced_id}
    listed = roster.active_pupils + _known_to_be_pupils(roster, bundle, known)
    wanted = _wanted_classes(planner, bundle, classes, {each.external_id for each in listed})
    classes_of = [list(wanted[each.external_id].values()) for each in listed]

    matcher = Matcher(listed)
    matcher.pair(known.items(), lambda position, pupil: [pupil.external_id])
    matcher.pair(
        (
            ((plain_id(pupil.external_id), loose_name(pupil)), pupil)
            for pupil in planner.pupils.values()
            if pupil.external_id and not pupil.sourced_id
        ),
        lambda position, pupil: [(plain_id(pupil.external_id), loose_name(pupil))],
    )
    planner.match_in_classes(matcher, classes_of, lambda listed, pupil: not pupil.sourced_id)
    for position, each in enumerate(listed):
        values = {"given": each.given, "family": each.family, "sourced_id": each.external_id}
        planner.enter(each, matcher.found.get(position), classes_of[position], **values)
    _plan_gone(planner, bundle, known, wanted)
    return planner.plan


def _plan_classes(planner: Planner, bundle: Bundle) -> dict[str, Class]:
    """The classes that will be in use, by sourcedId."""
    plan, by_name = planner.plan, planner.current_classes_by_name()
    carried_forward = {each.previous_id for each in planner.classes.values()}
    known = {
        each.sourced_id: each
        for each in planner.classes.values()
        if each.sourced_id and each.pk not in carried_forward
    }
    classes = {key: each for key, each in known.items() if not each.is_archived}
    active = {each.id: each.name for each in bundle.classes if each.active}
    for key, name in active.items():
        unlinked = [each for each in by_name[name.casefold()] if not each.sourced_id]
        found = known.get(key) or only_class(unlinked)
        if found is None:
            found = Class(school=planner.school, name=name, sourced_id=key)
            planner.add_class(found)
        elif found.is_archived or (found.name, found.sourced_id) != (name, key):
            found.name, found.sourced_id = name, key
            plan.changed_classes.append(found)
        classes[key] = found

    mentioned = {each.id for each in bundle.classes}
    unfinished = planner.school.sessions.exclude(status=Session.Status.ENDED)
    busy = set(unfinished.values_list("school_class", flat=True))
    for key in sorted(classes.keys() - active.keys()):
        if key not in mentioned and bundle.classes_mode is not Mode.BULK:
            continue
        gone = classes.pop(key)
        if gone.pk in busy:
            message = gettext("%(class)s is not in the export, but stays until its sessions end.")
            plan.warnings.append(message % {"class": gone})
        else:
            plan.gone_classes.append(gone)
    return classes


def _known_to_be_pupils(
    roster: Roster, bundle: Bundle, known: dict[str, Pupil]
) -> list[ListedPupil]:
    """Those whom a delta changes without saying that they are pupils."""
    found = {
        each.external_id: each
        for each in bundle.possible_pupils
        if each.active and each.external_id in known
    }
    accounted_for = {each.external_id for each in roster.pupils} | bundle.deactivated_ids
    for enrolment in bundle.enrolments:
        key, pupil = enrolment.pupil_id, known.get(enrolment.pupil_id)
        if pupil and not pupil.is_archived and key not in accounted_for:
            found.setdefault(key, ListedPupil(pupil.given, pupil.family, key, (), 0))
    return list(found.values())


def _wanted_classes(
    planner: Planner, bundle: Bundle, classes: dict[str, Class], listed_ids: set[str]
) -> defaultdict[str, dict[str, Class]]:
    """The classes that each pupil should be in, both by sourcedId."""
    wanted: defaultdict[str, dict[str, Class]] = defaultdict(dict)
    if bundle.enrolments_mode is not Mode.BULK:
        for place in planner.places:
            pupil, each = planner.pupils[place.pupil_id], planner.classes[place.school_class_id]
            with_class = place.ended_with == Enrolment.EndedWith.CLASS and each.is_archived
            with_pupil = place.ended_with == Enrolment.EndedWith.PUPIL and pupil.is_archived
            if pupil.sourced_id and (place.left_on is None or with_class or with_pupil):
                wanted[pupil.sourced_id][each.sourced_id] = each
    unknown = 0
    for enrolment in bundle.enrolments:
        if not enrolment.active:
            wanted[enrolment.pupil_id].pop(enrolment.class_id, None)
        elif enrolment.class_id in classes and enrolment.pupil_id in listed_ids:
            wanted[enrolment.pupil_id][enrolment.class_id] = classes[enrolment.class_id]
        elif enrolment.pupil_id not in bundle.deactivated_ids:
            unknown += 1
    if unknown:
        planner.plan.warnings.append(
            gettext("Enrolments left out because the pupil or class is unknown or gone: %(count)d.")
            % {"count": unknown}
        )
    return wanted


def _plan_gone(
    planner: Planner,
    bundle: Bundle,
    known: dict[str, Pupil],
    wanted: defaultdict[str, dict[str, Class]],
) -> None:
    plan = planner.plan
    matched = {entry.pupil.pk for entry in plan.matched}
    plan.gone_pupils = [
        pupil
        for key, pupil in known.items()
        if not pupil.is_archived
        and pupil.pk not in matched
        and (key in bundle.deactivated_ids or bundle.users_mode is Mode.BULK)
    ]
    gone = {pupil.pk for pupil in plan.gone_pupils}
    joining = {(pupil.pk, each.pk) for pupil, each in plan.joining}
    for place in planner.places:
        pupil, each = planner.pupils[place.pupil_id], planner.classes[place.school_class_id]
        if pupil.pk in gone or pupil.is_archived:
            continue
        belongs = not pupil.sourced_id or each.sourced_id in wanted[pupil.sourced_id]
        was_archived_with_it = each.is_archived and place.ended_with == Enrolment.EndedWith.CLASS
        if place.left_on is None and not belongs:
            planner.leave(place)
        elif belongs and was_archived_with_it and (pupil.pk, each.pk) not in joining:
            plan.joining.append((pupil, each))
