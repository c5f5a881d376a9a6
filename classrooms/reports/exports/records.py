"""A school's finished games as JSON lines, which `feelroom measure` reads."""

import json
from collections.abc import Callable
from datetime import datetime, time
from typing import IO

from classrooms.models import Report
from classrooms.reports.exports.periods import period_of
from games.models import Table
from games.tables.records import record_of

BATCH_SIZE = 25


def write(report: Report, file: IO[bytes], progress: Callable[[float], None]) -> None:
    school, period = report.reader.school, period_of(report)
    sessions = school.sessions.filter(
        started_at__gte=datetime.combine(period.first_day, time.min, school.zone),
        started_at__lte=datetime.combine(period.last_day, time.max, school.zone),
    )
    sessions = sessions.exclude(school_class__is_erased=True).order_by("pk")  # its games are going
    total, done, last = sessions.count(), 0, 0
    # Short queries, not one cursor: that would hold SQLite's snapshot open for the whole export.
    while batch := list(sessions.filter(pk__gt=last)[:BATCH_SIZE]):
        extras = {
            session.room_id: {
                "session": session.pk,
                "class": session.school_class_id,
                "day": session.started_at and session.started_at.astimezone(school.zone).date(),
                "simulated": session.is_simulated,
            }
            for session in batch
        }
        tables = Table.objects.filter(room__in=extras, over=True).defer("setup")
        for table in tables.order_by("room", "number"):
            record = record_of(table) | extras[table.room_id]
            file.write(json.dumps(record, default=str).encode() + b"\n")
        done, last = done + len(batch), batch[-1].pk
        progress(0.05 + 0.9 * done / max(done, total))
