"""Writing to the audit log."""

from django.utils.translation import gettext_lazy as _

from classrooms.models import AuditEntry, Class, Pupil, School, User

Kind = AuditEntry.Kind

# Every event that may be logged, with its kind and how the log words it.
EVENTS = {
    "class-list-imported": (Kind.IMPORT, _("Imported a class list")),
}


def log(
    school: School,
    actor: User | None,
    event: str,
    *,
    pupil: Pupil | None = None,
    school_class: Class | None = None,
    **facts: object,
) -> None:
    """`facts` must hold no pupil's name: erasure does not look there."""
    AuditEntry.objects.create(
        school=school,
        actor=actor,
        kind=EVENTS[event][0],
        event=event,
        pupil=pupil,
        school_class=school_class,
        facts=facts,
    )
