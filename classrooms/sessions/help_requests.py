"""“I’d like to talk to an adult”: it reaches the class's teachers and nobody else."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from classrooms.models import Attendance, HelpRequest, Session
from classrooms.sessions.lifecycle import forget_names
from games.live import announce


def on_help_asked(sender: Any, player_id: int, **kwargs: Any) -> None:
    attendance = Attendance.objects.select_related("player").filter(player=player_id).first()
    if attendance:  # a practice game has none
        HelpRequest.objects.get_or_create(attendance=attendance, acknowledged_at=None)
        announce.refresh(announce.room_group(attendance.player.room_id))


@transaction.atomic
def acknowledge(session: Session, request_id: int) -> None:
    HelpRequest.objects.filter(
        pk=request_id, attendance__session=session, acknowledged_at=None
    ).update(acknowledged_at=timezone.now())
    if session.status == Session.Status.ENDED:
        forget_names(session)
    announce.refresh(announce.room_group(session.room_id))
