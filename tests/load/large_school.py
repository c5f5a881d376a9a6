"""A school at ten times the usual size, written in bulk: `build()`.

One session is really played. The database copies its rows for every other, which takes seconds.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from random import Random

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import F

from classrooms.demo.actions.sessions import as_held_on, hold_session
from classrooms.demo.actions.year import add_terms
from classrooms.libraries import tallies
from classrooms.models import (
    AuditEntry,
    Class,
    Enrolment,
    Participant,
    PlayerSums,
    Pupil,
    Role,
    RoundSums,
    School,
    Session,
    SessionSums,
    TableSums,
    ThemeCount,
    User,
)
from classrooms.models.sums import SituationSums
from classrooms.reports.measures.trends import day_number
from content.models import Card, Change, Library, Revision, Situation, Status, Theme, Translation
from games.kits import DEFAULT_KIT
from games.models import Move, Player, Room, Seat, Table
from tests import factories
from tests.load.history import add_lessons, cloned

CLASS_SIZE = 30
DAYS_OF_PLAY = 300  # in a year


@dataclass
class LargeSchool:
    school: School
    head: User  # has every role, and teaches the first class
    classes: list[Class]  # this year's


@transaction.atomic
def build(cards=5000, classes=60, years=5, sessions=30, stored_games=2, head=None):
    """`sessions` is for each class in each year. Its latest `stored_games` keep tables and moves.

    With a `head`, it is her school that grows. The deck must be installed.
    """
    _on_postgresql("SET LOCAL session_replication_role = replica")  # checks no foreign key
    head = head or factories.member(factories.school("Large School"), *Role)
    school = head.memberships.get().school
    add_terms(school)
    add_cards(school.library, cards, head)
    by_year = _add_classes(school, head, classes, years)
    _add_play(school, head, by_year, sessions, stored_games)
    add_lessons(school)
    _on_postgresql("SET LOCAL session_replication_role = origin")
    _on_postgresql("ANALYZE")  # as it would have done by itself over the years
    return LargeSchool(school, head, by_year[-1])


def add_cards(library, count, author=None):
    """Published cards in the built-in themes for all ages, with their French and their history."""
    chance = Random(count)
    deck = list(Revision.objects.filter(library__is_builtin=True).order_by("pk"))
    french = Translation.objects.filter(library__is_builtin=True, language="fr").order_by("pk")
    english, french = _writer(deck, chance), _writer(list(french), chance)
    themes = list(Theme.objects.filter(library__is_builtin=True, min_age=8, needs_adult=False))
    cards = Card.objects.bulk_create(
        Card(
            library=library,
            number=Card.FIRST_SCHOOL_NUMBER + n,
            theme=themes[n % len(themes)],
            status=Status.PUBLISHED,
            was_published=True,
        )
        for n in range(count)
    )
    situations = Situation.objects.bulk_create(
        Situation(card_id=card.pk, position=position) for card in cards for position in (1, 2, 3)
    )
    revisions = Revision.objects.bulk_create(
        Revision(
            situation_id=situation.pk,
            library_id=library.pk,
            tags=like.tags,
            feelings=like.feelings,
            **english(),
        )
        for situation, like in zip(situations, chance.choices(deck, k=3 * count), strict=True)
    )
    if count:
        Situation.objects.filter(card__library=library).update(
            current=F("pk") + (revisions[0].pk - situations[0].pk)
        )
    Translation.objects.bulk_create(
        Translation(revision_id=each.pk, library_id=library.pk, language="fr", **french())
        for each in revisions
    )
    Change.objects.bulk_create(
        Change(library=library, author=author, card_id=card.pk, kind="created") for card in cards
    )
    collection = library.collection_set.create(slug="all-ours", name="All of ours")
    collection.cards.add(*cards)


def _writer(models, chance):
    """New texts with the deck's own mix of words: each word is followed as it is there."""
    following = defaultdict(list)
    for each in models:
        for word, after in pairwise(["", *each.text.split(), ""]):
            following[word].append(after)

    def write():
        words = [chance.choice(following[""])]
        while len(words) < 20:
            words.append(chance.choice(following[words[-1]]))
        text = " ".join(filter(None, words))
        return {"text": text, "question": chance.choice(models).question}

    return write


def _add_classes(school, head, count, years):
    """Each year's classes, oldest first. The same children go up together."""
    today = school.today()
    teachers = [head, *(factories.member(school, "teacher") for _ in range(count - 1))]
    pupils = Pupil.objects.bulk_create(
        Pupil(school=school, given=factories.NAMES[n], family=f"Family{number}x{n}")
        for number in range(count)
        for n in range(CLASS_SIZE)
    )
    by_year, made = [], [None] * count
    for ago in reversed(range(years)):
        ended = today - timedelta(365 * ago) if ago else None
        made = Class.objects.bulk_create(
            Class(
                school=school,
                name=f"Class {number}",
                age=10,
                year_group=f"Year {number % 6}",
                previous=previous,
                is_archived=bool(ago),
                archived_on=ended,
            )
            for number, previous in enumerate(made)
        )
        Class.teachers.through.objects.bulk_create(
            Class.teachers.through(class_id=each.pk, user_id=teacher.pk)
            for each, teacher in zip(made, teachers, strict=True)
        )
        Enrolment.objects.bulk_create(
            Enrolment(
                pupil_id=pupil.pk,
                school_class_id=made[n // CLASS_SIZE].pk,
                joined_on=today - timedelta(365 * (ago + 1)),
                left_on=ended,
                ended_with=Enrolment.EndedWith.CLASS if ago else "",
            )
            for n, pupil in enumerate(pupils)
        )
        by_year.append(made)
    return by_year


def _add_play(school, head, by_year, sessions, stored_games):
    today, count = school.today(), len(by_year[0])
    themes = [factories.theme("school")]
    options = {"themes": themes, "fitted": True, "excluded_cards": [], "rounds": 8}
    model = hold_session(
        by_year[-1][0],
        head,
        today,
        Random(1),
        game="feelinks",
        options=options,
        material=DEFAULT_KIT.material(Library.builtin(), options),
    )
    teachers = dict(Class.teachers.through.objects.values_list("class_id", "user_id"))
    diary = [
        (each, today - timedelta(365 * ago + 1 + DAYS_OF_PLAY * left // sessions))
        for ago, classes in reversed(list(enumerate(reversed(by_year))))
        for left in reversed(range(sessions))
        for each in classes
    ]
    rooms = Room.objects.bulk_create(Room(game="feelinks") for _ in diary)
    held = Session.objects.bulk_create(
        cloned(
            model,
            school_class=each,
            teacher_id=teachers[each.pk],
            room=room,
            **as_held_on(school, day),
        )
        for room, (each, day) in zip(rooms, diary, strict=True)
    )
    SessionSums.objects.bulk_create(
        cloned(
            model.sums,
            session=each,
            school_class=each.school_class,
            day=each.planned_for,
            month=each.planned_for.replace(day=1),
            day_number=day_number(each.planned_for),
        )
        for each in held
    )
    _copy_rows(model, held, count, stored_games)
    played = defaultdict(list)
    for each in held:
        played[each.school_class_id].append(each.pk)
    _add_up_situations(school, model)
    model.room.delete()
    Participant.objects.filter(school_class__in=played).delete()
    enrolled = Enrolment.objects.filter(school_class__in=played)
    Participant.objects.bulk_create(
        Participant(school_class_id=pk, pupil_id=pupil, sessions=played[pk])
        for pk, pupil in enrolled.values_list("school_class", "pupil")
    )
    AuditEntry.objects.bulk_create(
        AuditEntry(school=school, actor=head, kind="view", event="pupil-report-viewed", pupil_id=pk)
        for pk in enrolled.values_list("pupil", flat=True)
    )


def _add_up_situations(school, model):
    rounds = RoundSums.objects.filter(session__school=school).exclude(session=model)
    SituationSums.objects.filter(school=school).delete()
    SituationSums.objects.bulk_create(
        SituationSums(school_id=school.pk, revision_id=pk, **vars(tally))
        for pk, tally in tallies.of_rounds(rounds).items()
    )


def _copy_rows(model, held, classes, stored_games):
    """Gives each of `held` the rows of `model`. Its classes take turns, in order of id."""
    every = _Copier(held)
    room, session = {"room_id": "s.room_id"}, {"session_id": "s.id"}
    player = every.copy(Player.objects.filter(room=model.room), **room)
    attendance = every.copy(
        model.attendances.all(),
        player_id=player("player_id"),
        pupil_id=f"m.pupil_id + {CLASS_SIZE} * ((s.id - {held[0].pk}) % {classes})",
        **session,
    )
    sums = PlayerSums.objects.filter(attendance__session=model)
    every.copy(sums, attendance_id=attendance("attendance_id"))
    every.copy(TableSums.objects.filter(session=model), **session)
    every.copy(ThemeCount.objects.filter(held__session=model), held_id="s.id")
    every.copy(RoundSums.objects.filter(session=model), **session, **_any_card(model.school))
    if stored_games:
        latest = _Copier(held[-classes * stored_games :])
        table = latest.copy(Table.objects.filter(room=model.room), **room)("table_id")
        seats = Seat.objects.filter(table__room=model.room)
        latest.copy(seats, table_id=table, player_id=player("player_id"))
        latest.copy(Move.objects.filter(table__room=model.room), table_id=table)


def _any_card(school):
    """Columns that spread the rounds evenly over the school's own situations, if it has any."""
    own = Revision.objects.filter(library=school.library).order_by("pk")
    if not own:
        return {}
    place = f"((s.id * 211 + m.id * 7) % {len(own)})"
    first = f"({own[0].pk} + {place} / 3 * 3)"
    chosen, second, third = (f"({first} + ({place} + {n}) % 3)" for n in range(3))
    others = f"'[' || {second} || ', ' || {third} || ']'"
    return {
        "card": f"{Card.FIRST_SCHOOL_NUMBER} + {place} / 3",
        "revision_id": chosen,
        "passed_over": f"({others})::jsonb" if connection.vendor == "postgresql" else others,
    }


class _Copier:
    """Copies rows once for each of some sessions, whose ids have no gap."""

    def __init__(self, sessions):
        self.first, self.last = sessions[0].pk, sessions[-1].pk

    def copy(self, rows, **changed):
        """`changed` holds SQL over the row `m` and the session `s`.

        Returns a function that gives the SQL for a column which points to one of the copies.
        """
        meta, quoted = rows.model._meta, connection.ops.quote_name
        ids = sorted(rows.values_list("pk", flat=True))
        start, step = rows.model.objects.latest("pk").pk + 1 - ids[0], ids[-1] - ids[0] + 1

        def copy_of(column):
            return f"m.{column} + {start} + (s.id - {self.first}) * {step}"

        columns = {each.column: f"m.{quoted(each.column)}" for each in meta.concrete_fields}
        columns |= {meta.pk.column: copy_of(meta.pk.column)} | changed
        _run(
            f"INSERT INTO {meta.db_table} ({', '.join(map(quoted, columns))}) "
            f"SELECT {', '.join(columns.values())} "
            f"FROM {Session._meta.db_table} s CROSS JOIN {meta.db_table} m "
            f"WHERE s.id BETWEEN {self.first} AND {self.last} "
            f"AND m.{meta.pk.column} IN ({', '.join(map(str, ids))})"
        )
        for sql in connection.ops.sequence_reset_sql(no_style(), [rows.model]):
            _run(sql)
        return copy_of


def _on_postgresql(sql):
    if connection.vendor == "postgresql":
        _run(sql)


def _run(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
