"""One quick query that tells whether a session's staff screens need drawing again."""

from typing import NamedTuple, Self

from django.utils import timezone

from classrooms.models import Session
from games.tables import sql
from games.tables.actions import devices

READ_OUTLINE = """
    SELECT s.status, s.step, s.slide, s.is_locked,
        (SELECT COALESCE(SUM(version), 0) FROM games_table WHERE room_id = s.room_id) AS versions,
        (SELECT SUM(id + device_id) FROM games_player WHERE room_id = s.room_id) AS joined,
        (SELECT SUM(id) FROM games_device WHERE room_id = s.room_id AND seen_at < %s) AS offline,
        (SELECT 1 FROM django_session WHERE session_key = %s AND expire_date > %s) AS signed_in
    FROM classrooms_session s WHERE s.id = %s
"""


class Outline(NamedTuple):
    versions: int  # of all its tables, each of which counts its moves
    rest: tuple[object, ...]

    def after(self, moves: int) -> Self:
        return self._replace(versions=self.versions + moves)


def outline(session: Session, sign_in_key: str | None) -> Outline:
    times = sql.moment(devices.offline_before()), sql.moment(timezone.now())
    [rows] = sql.run((READ_OUTLINE, [times[0], sign_in_key, times[1], session.pk]))
    return Outline(rows[0].pop("versions"), tuple(rows[0].values())) if rows else Outline(0, ())
