"""Who sits with whom when a session starts, and why a wish cannot be met."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations
from random import Random

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.models import Attendance, KeepApart, Session
from classrooms.models.links import SessionPass
from classrooms.sessions.roll.actions import roll
from classrooms.sessions.seating.needs import buddy_pairs, supports_in
from classrooms.sessions.seating.tables import Reason, SeatingError, plan_tables
from content.lib.errors import NotPossible
from content.lib.feedback import catching
from games.models import Seat

Plan = dict[int, list[Attendance]]  # by table number

REASONS = {
    Reason.APART_BUT_SHARE_A_DEVICE: _(
        "%(names)s are to be kept apart, but share a device. Release one of them."
    ),
    Reason.GROUP_TOO_LARGE: _(
        "%(names)s share one device, and are more than a table holds. Release some of them."
    ),
    Reason.GROUPS_DO_NOT_FIT: _(
        "The groups that share devices do not fit into tables (%(names)s). Release some of them."
    ),
    Reason.TOO_MANY_APART: _(
        "There are too few tables to keep these pupils apart: %(names)s. "
        "Remove a keep-apart pair on the class’s page."
    ),
}
# For someone who runs the session by a pass, and is not to learn who is kept apart.
UNEXPLAINED = {
    Reason.APART_BUT_SHARE_A_DEVICE: _(
        "Tables cannot be made while these pupils share a device: %(names)s. Release one of them."
    ),
    Reason.TOO_MANY_APART: _(
        "Tables cannot be made with the pupils who have joined. "
        "Wait for more, or go on with the projector alone."
    ),
}


def names_of(attendances: Iterable[Attendance]) -> str:
    return ", ".join(sorted(attendance.name for attendance in attendances))


def pairs_apart(attendances: Iterable[Attendance]) -> list[tuple[int, int]]:
    """The keep-apart pairs among these pupils, as attendance ids."""
    by_pupil = {each.pupil_id: each.pk for each in attendances if each.pupil_id}
    pairs = KeepApart.objects.filter(first__in=by_pupil, second__in=by_pupil)
    return [(by_pupil[a], by_pupil[b]) for a, b in pairs.values_list("first", "second")]


def sharing_devices(attendances: Iterable[Attendance]) -> list[list[Attendance]]:
    by_device = defaultdict(list)
    for attendance in attendances:
        by_device[attendance.player.device_id or -attendance.pk].append(attendance)
    return list(by_device.values())


def times_met(attendances: Iterable[Attendance]) -> Counter[frozenset[int]]:
    by_pupil = {each.pupil_id: each.pk for each in attendances if each.pupil_id}
    tables = defaultdict(set)
    seats = Seat.objects.filter(player__attendance__pupil__in=by_pupil)
    for table_id, pupil_id in seats.values_list("table", "player__attendance__pupil"):
        tables[table_id].add(by_pupil[pupil_id])
    return Counter(frozenset(pair) for table in tables.values() for pair in combinations(table, 2))


def automatic_plan(session: Session, pupils: Sequence[Attendance], *, new_faces: bool) -> Plan:
    rules, by_id = session.kit.rules, {each.pk: each for each in pupils}
    apart, met = pairs_apart(pupils), times_met(pupils) if new_faces else None
    buddies = [(one.pk, other.pk) for one, other in buddy_pairs(pupils, supports_in(session))]

    def plan(smallest: int) -> list[list[int]]:
        return plan_tables(
            list(by_id),
            size=session.table_size,
            smallest=smallest,
            largest=rules.max_seats,
            apart=apart,
            together=[[each.pk for each in group] for group in sharing_devices(pupils)],
            buddies=buddies,
            met=met,
            rng=Random(),
        )

    for smallest in dict.fromkeys((rules.min_seats, 2)):  # computer players can fill a table up
        try:
            tables = plan(smallest)
        except SeatingError as error:
            reasons = REASONS | UNEXPLAINED if session.held_pass else REASONS
            reason = reasons[error.reason] % {"names": names_of(by_id[pk] for pk in error.pupils)}
        else:
            return {number: [by_id[pk] for pk in table] for number, table in enumerate(tables, 1)}
    raise NotPossible(reason)


def plan_by_hand(session: Session, pupils: Sequence[Attendance]) -> Plan:
    """The teacher's plan for those who are here. Anyone she left out goes where there is room."""
    plan: Plan = defaultdict(list)
    unplanned = []
    for group in sharing_devices(pupils):
        numbers = {each.planned_table for each in group if each.planned_table}
        if len(numbers) > 1:
            message = gettext("%(names)s share a device, so they must sit at one table.")
            raise NotPossible(message % {"names": names_of(group)})
        if numbers:
            plan[numbers.pop()] += group
        else:
            unplanned.append(group)
    if not plan:
        raise NotPossible(gettext("There is no seating plan yet. Open Seating to make one."))
    supports, most = supports_in(session), session.kit.rules.max_seats

    def misfit(group: list[Attendance], table: list[Attendance]) -> tuple[int, ...]:
        united = len(buddy_pairs(table + group, supports)) - len(buddy_pairs(table, supports))
        return bool(pairs_apart(table + group)), len(table + group) > most, -united, len(table)

    for group in unplanned:
        min(plan.values(), key=partial(misfit, group)).extend(group)
    for number, table in plan.items():
        check_table(session, number, table)
        if len(table) == 1:
            message = gettext("%(name)s would be alone at table %(number)s. Change the seating.")
            raise NotPossible(message % {"name": table[0].name, "number": number})
    return dict(sorted(plan.items()))


def buddies_split(session: Session) -> list[str]:
    """A warning for each pair of buddies whom the saved plan puts at different tables."""
    pupils = [each for each in roll(session) if each.may_play and each.planned_table]
    message = gettext("These buddies are at different tables: %(names)s.")
    return sorted(
        {
            message % {"names": names_of(pair)}
            for pair in buddy_pairs(pupils, supports_in(session))
            if pair[0].planned_table != pair[1].planned_table and not pairs_apart(pair)
        }
    )


def check_table(session: Session, number: int, table: Sequence[Attendance]) -> None:
    most = session.kit.rules.max_seats
    if len(table) > most:
        message = gettext("Table %(number)s would have %(count)s players; the most is %(most)s.")
        raise NotPossible(message % {"number": number, "count": len(table), "most": most})
    if pairs := pairs_apart(table):
        if session.held_pass:
            raise NotPossible(gettext("They cannot sit at that table today. Choose another."))
        message = gettext("%(names)s are to be kept apart, so both cannot sit at table %(number)s.")
        names = names_of(each for each in table if each.pk in pairs[0])
        raise NotPossible(message % {"names": names, "number": number})


def opening_plan(session: Session, pupils: Sequence[Attendance]) -> Plan:
    if session.seating == Session.Seating.BY_HAND:
        if session.held_pass != SessionPass.Kind.COVER:
            return plan_by_hand(session, pupils)
        with catching():  # cover cannot mend a plan that absences have spoilt
            return plan_by_hand(session, pupils)
    return automatic_plan(session, pupils, new_faces=session.seating == Session.Seating.NEW_FACES)
