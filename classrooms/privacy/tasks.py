from celery import shared_task

from classrooms.privacy.actions import finishing, retention


@shared_task  # type: ignore[untyped-decorator]
def close_forgotten_sessions() -> None:
    retention.close_forgotten_sessions()


@shared_task  # type: ignore[untyped-decorator]
def apply_retention() -> None:
    retention.apply()


@shared_task  # type: ignore[untyped-decorator]
def finish_erasures() -> None:
    finishing.finish_due()
