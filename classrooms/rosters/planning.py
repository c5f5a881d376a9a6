"""Working out what a list would change in one class, or in a whole school."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from django.utils.translation import gettext

from classrooms.models import Class, Enrolment, Pupil, School
from classrooms.rosters.matching import (
    Matcher,
    Person,
    exact_name,
    ids_of,
    loose_name,
    plain_id,
    share_a_name,
)
from classrooms.rosters.plan import Entry, Plan, class_key, row_key
from classrooms.rosters.reading import ListedPupil, Roster, SkippedRow
from content.errors import NotPossible


class Planner:
    """Reads the school's records once. It changes them only in memory."""

    def __init__(self, school: School, roster: Roster, left_out: Collection[str]) -> None:
        self.school, self.left_out = school, left_out
        self.plan = Plan(list(roster.skipped), list(roster.warnings))
        self.pupils = {pupil.pk: pupil for pupil in school.pupils.order_by("is_archived", "pk")}
        self.classes = {each.pk: each for each in school.classes.order_by("pk")}
        # Present pupils come before former ones, so that they are matched first.
        self.places: list[Enrolment] = []
        self.open_places: dict[tuple[int, int], Enrolment] = {}
        for pupil in roster.pupils:
            if not pupil.active:
                self.skip(pupil, gettext("The export deactivates this pupil."))

    def load_places(self, places: Iterable[Enrolment]) -> None:
        self.places = sorted(places, key=lambda place: (bool(place.left_on), place.pupil_id))
        self.open_places = {
            (place.pupil_id, place.school_class_id): place
            for place in self.places
            if place.left_on is None
        }

    def skip(self, listed: ListedPupil, reason: str) -> None:
        self.plan.skipped.append(SkippedRow(listed.row, f"{listed.name}: {reason}", listed.source))

    def leaves_out(self, school_class: Class) -> bool:
        return not school_class.pk and class_key(school_class) in self.left_out

    def add_class(self, school_class: Class) -> None:
        self.plan.offered_classes.append((school_class, self.leaves_out(school_class)))

    def match_in_classes(
        self,
        matcher: Matcher,
        classes: Sequence[list[Class]],
        agree: Callable[[ListedPupil, Pupil], bool],
    ) -> None:
        def by(name: Callable[[Person], str]) -> None:
            members = ((each.school_class_id, self.pupils[each.pupil_id]) for each in self.places)
            matcher.pair(
                (((class_id, name(pupil)), pupil) for class_id, pupil in members),
                lambda position, listed: [(each.pk, name(listed)) for each in classes[position]],
                agree,
            )

        by(exact_name)
        by(loose_name)

    def enter(
        self, listed: ListedPupil, pupil: Pupil | None, classes: list[Class], **values: str
    ) -> Entry:
        """Add the pupil, or give the one who was matched these `values`."""
        wanted = [each for each in classes if not self.leaves_out(each)]
        if pupil is None and classes and not wanted:
            self.skip(listed, gettext("Their class is left out."))
            return Entry(listed, Pupil(), [])
        classes = wanted
        if pupil is None:
            values = {"given": listed.given, "family": listed.family, **values}
            entry = Entry(listed, Pupil(school=self.school, **values), classes)
            entry.is_left_out = row_key(listed) in self.left_out
            self.plan.new.append(entry)
        else:
            entry, was = Entry(listed, pupil, classes), str(pupil)
            if pupil.is_archived:
                entry.notes.append(gettext("Restored."))
            for name, value in {"is_archived": False, **values}.items():
                entry.is_changed |= getattr(pupil, name) != value
                setattr(pupil, name, value)
            if str(pupil) != was:
                entry.notes.append(gettext("Renamed from %(name)s.") % {"name": was})
            self.plan.matched.append(entry)
        for school_class in [] if entry.is_left_out else classes:
            self.join(entry, school_class)
        return entry

    def join(self, entry: Entry, school_class: Class) -> None:
        if (entry.pupil.pk, school_class.pk) not in self.open_places:
            self.plan.joining.append((entry.pupil, school_class))
            if entry.pupil.pk and school_class.name:
                entry.notes.append(gettext("Joins %(class)s.") % {"class": school_class})

    def leave(self, place: Enrolment) -> None:
        place.pupil = self.pupils[place.pupil_id]
        place.school_class = self.classes[place.school_class_id]
        self.plan.leaving.append(place)

    def current_classes_by_name(self) -> defaultdict[str, list[Class]]:
        by_name = defaultdict(list)
        for each in self.classes.values():
            if not each.is_archived:
                by_name[each.name.casefold()].append(each)
        return by_name


def only_class(same_name: list[Class]) -> Class | None:
    if len(same_name) > 1:
        raise NotPossible(
            gettext("The school has several classes called %(name)s. Rename all but one first.")
            % {"name": same_name[0]}
        )
    return same_name[0] if same_name else None


def plan_class(
    school_class: Class,
    roster: Roster,
    left_out: Collection[str] = (),
    only: str = "",
    *,
    out_of_reach: Collection[int] = (),
) -> Plan:
    """The class may be unsaved. `only` picks one class out of a list that has several.

    Pupils `out_of_reach` are never matched, since that would hand their records to the importer.
    """
    planner, listed = Planner(school_class.school, roster, left_out), []
    withheld = [planner.pupils.pop(pk) for pk in out_of_reach if pk in planner.pupils]
    places = school_class.enrolments.all() if school_class.pk else ()
    planner.load_places(place for place in places if place.pupil_id in planner.pupils)
    for pupil in roster.active_pupils:
        if not only or only in pupil.classes:
            listed.append(pupil)
        else:
            planner.skip(pupil, gettext("This pupil is in another class."))
    # Outside the class it takes both the ID and the name to match, and nothing is altered.
    own = {pupil_id for pupil_id, _class_id in planner.open_places}
    classes = [[school_class]] * len(listed)
    _enter_all(planner, _match(planner, listed, classes, own), classes, own)
    _find_leavers(planner, {school_class.pk})
    _note_second_records(planner.plan, withheld)
    return planner.plan


def _note_second_records(plan: Plan, withheld: Iterable[Pupil]) -> None:
    known = {(key, loose_name(pupil)): pupil for pupil in withheld for key in ids_of(pupil)}
    for entry in plan.new:
        if first := known.get((plain_id(entry.listed.external_id), loose_name(entry.listed))):
            entry.pupil.opted_out = first.opted_out  # a family's refusal holds in every class
            entry.notes.append(
                gettext("Also in another teacher’s class. An admin can merge the two records.")
            )


def plan_school(school: School, roster: Roster, left_out: Collection[str] = ()) -> Plan:
    planner, listed = Planner(school, roster, left_out), roster.active_pupils
    planner.load_places(
        Enrolment.objects.filter(school_class__school=school, school_class__is_archived=False)
    )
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
    matcher = _match(planner, listed, classes, planner.pupils)
    # A name alone shows a change of class only if the list also covers the class that was left.
    elsewhere = {pupil_id for pupil_id, class_id in planner.open_places if class_id not in covered}
    free = (each for each in planner.pupils.values() if not each.is_archived)
    matcher.pair(
        ((loose_name(pupil), pupil) for pupil in free if pupil.pk not in elsewhere),
        lambda position, pupil: [loose_name(pupil)],
        _ids_agree,
    )
    _enter_all(planner, matcher, classes, planner.pupils)
    for each in named.values():
        if not each.pk:
            planner.add_class(each)
    _find_leavers(planner, covered)
    return planner.plan


def _ids_agree(listed: ListedPupil, pupil: Pupil) -> bool:
    both_have_one = listed.external_id and pupil.external_id
    return not both_have_one or plain_id(listed.external_id) in ids_of(pupil)


def _match(
    planner: Planner, listed: list[ListedPupil], classes: list[list[Class]], own: Collection[int]
) -> Matcher:
    matcher = Matcher(listed)
    pupils = sorted(planner.pupils.values(), key=lambda pupil: pupil.pk not in own)
    with_ids = [(key, pupil) for pupil in pupils for key in ids_of(pupil)]
    matcher.pair(
        (((key, loose_name(pupil)), pupil) for key, pupil in with_ids),
        lambda position, pupil: [(plain_id(pupil.external_id), loose_name(pupil))],
    )
    planner.match_in_classes(matcher, classes, _ids_agree)
    # An ID under a wholly different name is more likely another system's than a change of name.
    matcher.pair(
        ((key, pupil) for key, pupil in with_ids if pupil.pk in own),
        lambda position, pupil: [plain_id(pupil.external_id)],
        share_a_name,
    )
    return matcher


def _enter_all(
    planner: Planner, matcher: Matcher, classes: list[list[Class]], own: Collection[int]
) -> None:
    present = {exact_name(planner.pupils[pk]) for pk, _class_id in planner.open_places}
    for position, listed in enumerate(matcher.listed):
        pupil, values = matcher.found.get(position), {}
        if pupil is None or (pupil.pk in own and not pupil.external_id):
            values["external_id"] = listed.external_id
        # A different spelling alone renames nobody: the teacher may have mended it.
        if pupil and pupil.pk in own and loose_name(pupil) != loose_name(listed):
            values |= {"given": listed.given, "family": listed.family}
        entry = planner.enter(listed, pupil, classes[position], **values)
        if not pupil and exact_name(listed) in present:
            entry.notes.append(gettext("Another pupil already has this name."))


def _find_leavers(planner: Planner, covered: Collection[int]) -> None:
    staying = {
        (entry.pupil.pk, each.pk) for entry in planner.plan.matched for each in entry.classes
    }
    for key, place in planner.open_places.items():
        if place.school_class_id in covered and key not in staying:
            planner.leave(place)
