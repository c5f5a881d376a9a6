"""A pupil takes their name, on a device of their own or one that they share."""

from django.utils.translation import gettext

from classrooms.models import Attendance, Session
from classrooms.sessions import placing
from classrooms.sessions.entries import Entry, entries
from classrooms.sessions.locking import holding
from classrooms.sessions.names import pupil_typed_name
from classrooms.sessions.roll import add_player, roll, set_status
from content.errors import NotPossible
from content.wording_checks import fold
from games import devices
from games.models import Device
from games.tables import store

MAX_PLAYERS = 120
OPEN = (Session.Status.LOBBY, Session.Status.PLAYING)
NOT_LISTED = (Attendance.Status.REMOVED, Attendance.Status.OPTED_OUT)


def needs_card(session: Session) -> bool:
    return bool(session.school_class and session.school_class.uses_join_cards)


def listed(session: Session) -> list[Entry]:
    """The names to choose from. A quick session lists only those that were released."""
    if needs_card(session):
        return []
    names = [each for each in entries(session) if each.status not in NOT_LISTED]
    if session.school_class_id:
        return names
    return [each for each in names if each.has_had_seat and not each.device_id]


def claim(
    session: Session, attendance_id: int, device: Device | None, language: str = ""
) -> str | None:
    """Returns the token of a new device, if the browser had none for this session.

    `language` is the one that the pupil chose at the door, if they chose one.
    """
    if needs_card(session):
        raise NotPossible(gettext("Type the code on your card."))
    with holding(session, *OPEN):
        return _take(session, _on_the_list(session, pk=attendance_id), device, language)


def _on_the_list(session: Session, **lookup: object) -> Attendance:
    for attendance in session.attendances.filter(**lookup).select_related("player"):
        if attendance.status not in NOT_LISTED:
            return attendance
    raise NotPossible(gettext("That name is not on the list. Ask your teacher."))


def card_holder(session: Session, card_code: str) -> Attendance:
    return _on_the_list(session, pupil__card_code=card_code)


def claim_with_card(
    session: Session, card_code: str, device: Device | None, language: str = ""
) -> str | None:
    with holding(session, *OPEN):
        return _take(session, card_holder(session, card_code), device, language)


def claim_typed(
    session: Session, typed: str, device: Device | None, language: str = ""
) -> str | None:
    name = pupil_typed_name(typed)
    with holding(session, *OPEN):
        if session.school_class_id:
            raise NotPossible(gettext("Tap your name in the list."))
        everyone = list(roll(session))
        same = next((each for each in everyone if fold(each.name) == fold(name)), None)
        is_mine = same and device and same.player.device_id == device.pk
        if same and (same.status in NOT_LISTED or (same.player.device_id and not is_mine)):
            raise NotPossible(
                gettext("Someone already has that name. Add the first letter of your family name.")
            )
        if not same and len(everyone) >= MAX_PLAYERS:
            raise NotPossible(gettext("This game is full. Ask your teacher."))
        return _take(session, same or add_player(session, name), device, language)


def _take(
    session: Session, attendance: Attendance, device: Device | None, language: str
) -> str | None:
    player, token = attendance.player, None
    if device and player.device_id == device.pk:
        return None
    if player.device_id:
        message = gettext("%(name)s is already playing on another device. Ask your teacher.")
        raise NotPossible(message % {"name": player.name})
    table = placing.current_table(attendance) if session.has_started else None
    if session.is_locked and table is None:
        raise NotPossible(gettext("Your teacher has closed joining. Ask them to let you in."))
    if device is None or device.room_id != session.room_id:
        device, token = devices.create(session.room_id)
    elif device.players.count() >= session.kit.rules.max_seats:
        raise NotPossible(gettext("This device has a full table already. Use another one."))
    if table and store.table_of_device(device.pk) not in (None, table.pk):
        message = gettext("%(name)s, you play at table %(number)s. Join on a device there.")
        raise NotPossible(message % {"name": player.name, "number": table.number})
    if language:
        player.language = language
        player.save(update_fields=["language"])
    devices.hand_over(player, device)
    if attendance.status == Attendance.Status.ABSENT:
        set_status(attendance, Attendance.Status.EXPECTED)
    if session.has_started and table is None:
        try:
            placing.seat_latecomer(session, attendance)
        except NotPossible:
            # The real reason may be a keep-apart pair.
            message = gettext("You cannot share this device today. Ask your teacher.")
            raise NotPossible(message) from None
    return token
