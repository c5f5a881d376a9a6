"""The Celery application and its schedule. `docs/architecture.md` gives the reasons."""

import os
from datetime import timedelta

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# Each task runs when a worker starts, and then at this interval. Every worker keeps the schedule,
# so a task reads from the database what is due, and must be safe to run twice at once.
SCHEDULE: dict[str, timedelta] = {
    "classrooms.privacy.tasks.apply_retention": timedelta(hours=1),
    "classrooms.privacy.tasks.close_forgotten_sessions": timedelta(minutes=10),
    "classrooms.privacy.tasks.finish_erasures": timedelta(seconds=15),
    "classrooms.reports.exports.tasks.queue_overdue_reports": timedelta(seconds=15),
    "classrooms.reports.exports.tasks.run_report_schedules": timedelta(minutes=10),
    "classrooms.safeguarding.tasks.follow_up_requests": timedelta(minutes=1),
}

app = Celery("feelroom")
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost",
    broker_transport_options={} if settings.REDIS_URL else {"polling_interval": 0.5},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # Several workers share the work evenly. The embedded one has nobody to leave it to.
    worker_prefetch_multiplier=1 if settings.REDIS_URL else 0,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    task_default_queue="feelroom",
    task_ignore_result=True,
    imports=sorted({task.rpartition(".")[0] for task in SCHEDULE}),
    beat_schedule={task: {"task": task, "schedule": every} for task, every in SCHEDULE.items()},
)
