"""A pupil takes their name, on a device of their own or one that they share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext

from classrooms.models import Attendance, Session
from classrooms.sessions.actions import lock_session
from classrooms.sessions.roll.actions import add_player, given_up_names, roll, set_status
from classrooms.sessions.roll.entries import Entry, entries
from classrooms.sessions.roll.names import answering_to, pupil_typed_name
from classrooms.sessions.seating.actions import placing
from content.lib.errors import NotPossible
from content.lib.names import with_name
from content.lib.text import fold
from games.models import Device, Player
from games.tables import store
from games.tables.actions import devices

MAX_PLAYERS = 120
NOT_LISTED = (Attendance.Status.REMOVED, Attendance.Status.OPTED_OUT)


class Arrival(NamedTuple):
    """The device that is asking for a name."""

    device: Device
    token: str | None  # for its cookie, if it came without one for this session
    players: list[Player]  # already on it


def needs_card(session: Session) -> bool:
    return bool(session.school_class and session.school_class.uses_join_cards)


def shows_names(session: Session) -> bool:
    """Anyone with the code can read the list, so it is up only until the start."""
    is_lobby = session.status == Session.Status.LOBBY
    return is_lobby and bool(session.school_class_id) and not needs_card(session)


def listed(session: Session) -> list[Entry]:
    """The names to choose from."""
    everyone = entries(session) if shows_names(session) else []
    return [each for each in everyone if each.status not in NOT_LISTED]


def is_closed_to_all(session: Session) -> bool:
    """Whether joining is locked, and nobody has a place to come back to."""
    if not session.is_locked:
        return False
    has_place = Q(is_released=True) | Q(status=Attendance.Status.PRESENT)
    returning = session.attendances.filter(has_place, player__device=None)
    return not returning.exists()


def token_for(session: Session, browser: str) -> str:
    """The same each time that one browser asks, until the session gets a new code."""
    return devices.new_token(f"{session.room_id}:{session.code}:{browser}" if browser else "")


def claim(
    session: Session,
    attendance_id: int,
    device: Device | None,
    language: str = "",
    browser: str = "",
) -> str | None:
    """Returns the token for the browser's cookie, if it had none for this session.

    `language` is the one that the pupil chose when joining, if they chose one. `browser` is a
    secret that it already holds, so that two taps sent before any answer come from one device.
    """
    if needs_card(session):
        raise NotPossible(gettext("Type the code on your card."))
    with _lock_for_joining(session, device, browser) as arrival:
        return _take_name(session, _listed_attendance(session, pk=attendance_id), arrival, language)


def _listed_attendance(session: Session, **lookup: object) -> Attendance:
    for attendance in session.attendances.filter(**lookup).select_related("player"):
        if attendance.status not in NOT_LISTED:
            return attendance
    raise NotPossible(gettext("That name is not on the list. Ask your teacher."))


def card_holder(session: Session, card_code: str) -> Attendance:
    return _listed_attendance(session, pupil__card_code=card_code)


def claim_with_card(
    session: Session, card_code: str, device: Device | None, language: str = "", browser: str = ""
) -> str | None:
    with _lock_for_joining(session, device, browser) as arrival:
        return _take_name(session, card_holder(session, card_code), arrival, language)


def claim_as(
    session: Session, pupil_id: int, device: Device | None, language: str = "", browser: str = ""
) -> str | None:
    """For a pupil whom a learning platform has vouched for."""
    with _lock_for_joining(session, device, browser) as arrival:
        return _take_name(session, _listed_attendance(session, pupil=pupil_id), arrival, language)


def claim_typed(
    session: Session, typed: str, device: Device | None, language: str = "", browser: str = ""
) -> str | None:
    """A name from the class's list, or any name in a quick session."""
    if needs_card(session):
        raise NotPossible(gettext("Type the code on your card."))
    with _lock_for_joining(session, device, browser) as arrival:
        if session.school_class_id:
            attendance = _classmate(session, typed)
        else:
            attendance = _guest(session, pupil_typed_name(typed), arrival.device)
        return _take_name(session, attendance, arrival, language)


def is_listed_name(session: Session, typed: str) -> bool:
    return any(each.status not in NOT_LISTED for each in answering_to(typed, list(roll(session))))


def _classmate(session: Session, typed: str) -> Attendance:
    """Namesakes always have to say which they are: the one who is in may be on a second device."""
    found = answering_to(typed, list(roll(session)))
    if len(found) > 1:
        raise NotPossible(
            gettext(
                "More than one pupil has that name. "
                "Type your family name after it, or ask your teacher."
            )
        )
    if not found or found[0].status in NOT_LISTED:
        raise NotPossible(
            gettext("That name is not on the list. Check the spelling, or ask your teacher.")
        )
    return found[0]


def _guest(session: Session, name: str, device: Device) -> Attendance:
    """A name that was given back holds no place."""
    given_up = given_up_names(session)
    Player.objects.filter(attendance__in=given_up).delete()
    same = next((each for each in roll(session) if fold(each.name) == fold(name)), None)
    if same and (same.status in NOT_LISTED or same.player.device_id not in (None, device.pk)):
        raise NotPossible(
            gettext("Someone already has that name. Add the first letter of your family name.")
        )
    if not same and session.attendances.exclude(pk__in=given_up).count() >= MAX_PLAYERS:
        raise NotPossible(gettext("This game is full. Ask your teacher."))
    return same or add_player(session, name)


@contextmanager
def _lock_for_joining(session: Session, device: Device | None, browser: str) -> Iterator[Arrival]:
    """Lock the session, and find or make the browser's device. A refusal undoes that."""
    code = session.code
    with lock_session(session):
        if not session.is_open or session.code != code:
            raise NotPossible(gettext("That game has just closed. Ask your teacher."))
        token, is_new = None, False
        if device is None or device.room_id != session.room_id:
            token = token_for(session, browser)
            device, is_new = devices.find_or_create(session.room_id, token)
        players = [] if is_new else list(device.players.all())
        if players and all(player.is_removed for player in players):
            raise _device_barred()
        yield Arrival(device, token, players)


def _device_barred() -> NotPossible:
    return NotPossible(gettext("This device can only join again if your teacher agrees. Ask them."))


def _take_name(
    session: Session, attendance: Attendance, arrival: Arrival, language: str
) -> str | None:
    player, device = attendance.player, arrival.device
    if player.device_id == device.pk:
        return arrival.token
    if any(each.is_removed for each in arrival.players):
        raise _device_barred()
    if player.device_id:
        message = gettext("%(name)s is already playing on another device. Ask your teacher.")
        raise NotPossible(with_name(message, player.name))
    table = placing.current_table(attendance) if session.has_started else None
    if session.is_locked and table is None and not attendance.is_released:
        raise NotPossible(gettext("Your teacher has closed joining. Ask them to let you in."))
    if len(arrival.players) >= session.kit.rules.max_seats:
        raise NotPossible(gettext("This device has a full table already. Use another one."))
    if table and store.table_of_device(device.pk) not in (None, table.pk):
        message = gettext("%(name)s, you play at table %(number)s. Join on a device there.")
        raise NotPossible(with_name(message, player.name, number=table.number))
    if language and not player.given_language:
        player.language = language
        player.save(update_fields=["language"])
    devices.hand_over(player, device)
    if attendance.is_released:
        Attendance.objects.filter(pk=attendance.pk).update(is_released=False)
    if attendance.status == Attendance.Status.ABSENT:
        set_status(attendance, Attendance.Status.EXPECTED)
    if session.has_started and table is None:
        try:
            placing.seat_latecomer(session, attendance)
        except NotPossible:
            # The real reason may be a keep-apart pair.
            message = gettext("You cannot share this device today. Ask your teacher.")
            raise NotPossible(message) from None
    return arrival.token
