from celery import shared_task

from classrooms.models import School
from classrooms.privacy import retention


@shared_task  # type: ignore[untyped-decorator]
def close_forgotten_sessions() -> None:
    retention.close_forgotten_sessions()


@shared_task  # type: ignore[untyped-decorator]
def apply_retention() -> None:
    for school in School.objects.all():
        retention.unlink_old_answers(school)
    retention.delete_leftovers()
