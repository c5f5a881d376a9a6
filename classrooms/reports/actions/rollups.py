"""Adding up a session once it is over, so that no report reads a vote again."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from classrooms.libraries import tallies
from classrooms.models import (
    Attendance,
    PlayerSums,
    RoundSums,
    Session,
    SessionSums,
    TableSums,
    ThemeCount,
    VoiceCount,
)
from classrooms.reports.actions.participants import save_participants, took_part
from classrooms.reports.actions.situation_sums import replace_tallies
from classrooms.reports.aggregates import ACCURACY, added, columns, totals
from classrooms.reports.limits import MIN_GROUP
from classrooms.reports.measures import Sums, sums_of_round
from classrooms.reports.measures.sums import accuracy_sums
from classrooms.reports.measures.trends import day_number, point
from classrooms.sessions.whole_class.games import game_of
from content.lib.errors import NotPossible
from content.models import Revision
from games.kits import DEFAULT_KIT
from games.kits.base import MeasuredRound
from games.kits.whole_class import WholeClassGame
from games.models import Seat, Table
from games.tables.records import state_of

MAX_PAPER_GUESSES = 999
MAX_PAPER_TABLES = 999
WHOLE_CLASS_TABLE = 0  # the number under which the class’s own score is kept


@dataclass
class _Players:
    """Who stands behind a session's figures, by player id."""

    own: dict[int, Sums] = field(default_factory=lambda: defaultdict(Sums))
    measured: set[int] = field(default_factory=set)
    with_insight: set[int] = field(default_factory=set)

    def add(self, round_: MeasuredRound, sums: Sums, player_at: dict[int, int]) -> None:
        votes, guesses = round_.record["votes"], round_.record["guesses"]
        seats = {guess[key] for guess in guesses for key in ("by", "about")} & set(player_at)
        self.measured |= {player_at[seat] for seat in seats}
        if sums.insight_guesses:
            self.with_insight |= {player_at[seat] for seat in seats}
        for seat in seats:
            own = [g["guess"] == votes[str(g["about"])] for g in guesses if g["by"] == seat]
            self.own[player_at[seat]] += accuracy_sums(sum(own), len(own))

    @property
    def are_enough(self) -> bool:
        """Tables of two give no insight, so it may rest on fewer pupils than accuracy does."""
        behind_insight = len(self.with_insight or self.measured)
        return behind_insight >= MIN_GROUP


@transaction.atomic
def roll_up_session(session: Session) -> SessionSums:
    """Write what reports need of a session. Calling it again replaces what it wrote.

    Figures are left as they are once the session's tables have been erased.
    """
    tables = list(Table.objects.filter(room=session.room_id))
    if not tables and session.table_sums.filter(is_hand_counted=False).exists():
        return SessionSums.objects.get(session=session)
    day = session.played_on
    absent = session.attendances.filter(status=Attendance.Status.ABSENT, player__seats=None)
    counted = tallies.of_rounds(session.round_sums.all())
    players = _roll_up_tables(session, tables)
    if game := game_of(session):
        _roll_up_class(session, game)
    replace_tallies(session.school_id, counted, tallies.of_rounds(session.round_sums.all()))
    sums = added(session.table_sums.aggregate(**totals()))
    plotted = point(day, sums)
    SessionSums.objects.filter(session=session).delete()
    held = SessionSums.objects.create(
        session=session,
        school_id=session.school_id,
        school_class_id=session.school_class_id,
        day=day,
        month=day.replace(day=1),
        day_number=day_number(day),
        pupils=_head_count(session, game),
        absent=absent.count(),
        is_reviewable=players.are_enough,
        insight=plotted.y if plotted else None,
        weight=plotted.weight if plotted else None,
        **columns(sums),
    )
    themes = Counter(session.round_sums.exclude(theme=None).values_list("theme", flat=True))
    ThemeCount.objects.bulk_create(
        ThemeCount(held=held, theme_id=theme, rounds=rounds) for theme, rounds in themes.items()
    )
    save_participants(session)
    return held


@transaction.atomic
def save_paper_result(session: Session, table_number: int, score: int, guesses: int) -> None:
    """Save or correct the score of a table that played with printed cards.

    It counts for stars and attendance, never insight. Mark who was present first, or call
    `roll_up_session` afterwards.
    """
    if not 1 <= guesses <= MAX_PAPER_GUESSES:
        message = gettext("The number of guesses must be between 1 and %(most)s.")
        raise NotPossible(message % {"most": MAX_PAPER_GUESSES})
    if not 0 <= score <= guesses:
        message = gettext("The score must be between 0 and the number of guesses, %(guesses)s.")
        raise NotPossible(message % {"guesses": guesses})
    if not 1 <= table_number <= MAX_PAPER_TABLES:
        message = gettext("A table’s number must be between 1 and %(most)s.")
        raise NotPossible(message % {"most": MAX_PAPER_TABLES})
    if Table.objects.filter(room=session.room_id, number=table_number).exists():
        message = gettext("Table %(number)s played on screens. Choose another number.")
        raise NotPossible(message % {"number": table_number})
    result = DEFAULT_KIT.paper.result(score, guesses)
    TableSums.objects.update_or_create(
        session=session, number=table_number, is_hand_counted=True, defaults={"result": result}
    )
    roll_up_session(session)


def _roll_up_tables(session: Session, tables: Sequence[Table]) -> _Players:
    session.round_sums.all().delete()
    session.table_sums.filter(is_hand_counted=False).delete()
    PlayerSums.objects.filter(attendance__session=session).delete()

    player_at: dict[int, dict[int, int]] = defaultdict(dict)
    last_table: dict[int, int] = {}  # a pupil who was moved counts where they finished
    seats = Seat.objects.filter(table__room=session.room_id).order_by("pk")
    for table_id, seat, player_id in seats.values_list("table", "number", "player"):
        player_at[table_id][seat] = player_id
        last_table[player_id] = table_id
    pupils_at = Counter(last_table.values())

    players, rounds, games = _Players(), [], []
    for table in tables:
        state, total = state_of(table), Sums()
        for round_ in session.kit.measured_rounds(state):
            sums = sums_of_round(round_.record)
            players.add(round_, sums, player_at[table.pk])
            rounds.append(_round_row(session, round_, sums))
            total += sums
        games.append(
            TableSums(
                session=session,
                number=table.number,
                pupils=pupils_at[table.pk],
                result=session.kit.rules.result(state),
                **columns(total),
            )
        )
    _set_themes(rounds)
    RoundSums.objects.bulk_create(rounds)
    TableSums.objects.bulk_create(games)
    PlayerSums.objects.bulk_create(
        PlayerSums(attendance_id=pk, **columns(players.own[player_id], ACCURACY))
        for pk, player_id in session.attendances.values_list("pk", "player")
        if player_id in players.own
    )
    return players


def _roll_up_class(session: Session, game: WholeClassGame) -> None:
    """Raised hands give spreads and stars. They hold no single vote, so every sum stays at zero."""
    rounds = [
        RoundSums(
            session=session,
            card=each.card,
            revision_id=each.revision,
            spread=dict(sorted(each.spread.items())),
        )
        for each in game.rounds()
    ]
    _set_themes(rounds)
    RoundSums.objects.bulk_create(rounds)
    TableSums.objects.update_or_create(
        session=session,
        number=WHOLE_CLASS_TABLE,
        is_hand_counted=True,
        defaults={"result": game.result()},
    )


def _head_count(session: Session, game: WholeClassGame | None) -> int:
    """Those marked present. With no full register, at least as many as raised a hand at once."""
    marked = took_part(session.pk).count()
    unmarked = session.attendances.filter(status=Attendance.Status.EXPECTED).count()
    is_listed = session.school_class_id is not None and session.attendances.exists()
    if session.how_played.knows_absences or (is_listed and not unmarked):
        return marked
    voice = VoiceCount.objects.filter(session=session).first()
    hands = max(game.head_count() if game else 0, voice.total if voice else 0)
    return max(marked, min(hands, marked + unmarked) if is_listed else hands)


def _round_row(session: Session, round_: MeasuredRound, sums: Sums) -> RoundSums:
    """Only votes that the table saw are counted: a pupil who passed keeps theirs."""
    spread: Counter[str] = Counter()
    mistaken: dict[str, Counter[str]] = defaultdict(Counter)
    for guess in round_.record["guesses"]:
        felt = round_.record["votes"][str(guess["about"])]
        spread[felt] += 1
        if guess["guess"] != felt:
            mistaken[felt][guess["guess"]] += 1
    # Sorted, because the order of the guesses would tell whose vote was whose.
    return RoundSums(
        session=session,
        card=round_.record["card"],
        revision_id=round_.revision,
        spread=dict(sorted(spread.items())),
        mistaken={felt: dict(sorted(mistaken[felt].items())) for felt in sorted(mistaken)},
        passes=round_.passes,
        passed_over=list(round_.passed_over),
        **columns(sums),
    )


def _set_themes(rounds: Sequence[RoundSums]) -> None:
    revisions = Revision.objects.filter(pk__in={row.revision_id for row in rounds})
    found = revisions.values_list("pk", "situation__card__theme", "situation__card__category")
    places: dict[int | None, tuple[int | None, ...]] = {place[0]: place for place in found}
    for row in rounds:
        row.revision_id, row.theme_id, row.category_id = places.get(row.revision_id, (None,) * 3)


def on_session_ended(
    session: Session, scores: Mapping[int, tuple[int, int]], **kwargs: Any
) -> None:
    for number, score in scores.items():
        save_paper_result(session, number, *score)
    if not scores:
        roll_up_session(session)
