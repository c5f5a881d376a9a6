"""The child who has opened the help screen."""

from dataclasses import astuple, dataclass
from datetime import timedelta

from django.core import signing

from classrooms.models import Attendance
from games.models import Device

MAX_TICKET_AGE = timedelta(minutes=20)
SALT = "feelroom.talk"


@dataclass(frozen=True)
class Child:
    session_id: int
    player_id: int
    name: str
    table: int | None
    language: str
    own_device_id: int | None  # None if she shares it

    @property
    def ticket(self) -> str:
        """Her screen holds this, so she can still send if the session ends while she reads."""
        return signing.dumps(astuple(self), salt=SALT)


def with_ticket(ticket: str) -> Child | None:
    try:
        return Child(*signing.loads(ticket, salt=SALT, max_age=MAX_TICKET_AGE))
    except signing.BadSignature:
        return None


def on_device(device: Device) -> list[Child]:
    """Everyone who is on it, with a seat or without. A practice game has nobody."""
    here = Attendance.objects.filter(player__device=device).select_related("player").order_by("pk")
    return [
        Child(
            each.session_id,
            each.player_id,
            each.name,
            each.player.seats.filter(last_round=None)
            .values_list("table__number", flat=True)
            .first(),
            each.player.language,
            device.pk if len(here) == 1 else None,
        )
        for each in here
    ]
