"""Writing to the audit log."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from classrooms.models import AuditEntry, Class, Pupil, School, User

Kind = AuditEntry.Kind

# Every event that may be logged, with its kind and how the log words it.
EVENTS = {
    "pupil-report-viewed": (Kind.VIEW, _("Viewed a pupil’s page")),
    "invited": (Kind.ROLES, _("Invited someone")),
    "invitation-revoked": (Kind.ROLES, _("Revoked an invitation")),
    "invitation-accepted": (Kind.ROLES, _("Accepted an invitation")),
    "roles-changed": (Kind.ROLES, _("Changed a member’s roles")),
    "member-removed": (Kind.ROLES, _("Removed a member")),
    "class-handed-over": (Kind.ROLES, _("Handed a class to another teacher")),
    "password-link-made": (Kind.ROLES, _("Made a link to set a new password")),
    "lead-named": (Kind.ROLES, _("Named a safeguarding lead")),
    "lead-removed": (Kind.ROLES, _("Took away the role of safeguarding lead")),
    "second-factor-reset": (Kind.ROLES, _("Reset a member’s second factor")),
    "second-factor-added": (Kind.SETTINGS, _("Added a second factor")),
    "second-factor-removed": (Kind.SETTINGS, _("Removed a second factor")),
    "recovery-code-used": (Kind.SETTINGS, _("Used a recovery code")),
    "second-factor-required": (Kind.SETTINGS, _("Required a second factor of all staff")),
    "second-factor-optional": (Kind.SETTINGS, _("Made a second factor optional")),
    "retention-changed": (Kind.SETTINGS, _("Changed the retention period")),
    "pupils-searched": (Kind.VIEW, _("Searched for pupils")),
    "pupil-data-viewed": (Kind.VIEW, _("Looked at what is held about a pupil")),
    "pupil-data-exported": (Kind.EXPORT, _("Exported everything held about a pupil")),
    "records-exported": (Kind.EXPORT, _("Exported game records")),
    "records-downloaded": (Kind.EXPORT, _("Downloaded game records")),
    "report-downloaded": (Kind.EXPORT, _("Downloaded a report")),
    "pupil-erased": (Kind.ERASURE, _("Erased a pupil")),
    "class-erased": (Kind.ERASURE, _("Erased a class")),
    "leavers-erased": (Kind.ERASURE, _("Erased pupils who left long ago")),
    "erasure-repeated": (Kind.ERASURE, _("Repeated an erasure after a backup was restored")),
    "answers-unlinked": (Kind.ERASURE, _("Unlinked old answers from pupils")),
    "cards-imported": (Kind.IMPORT, _("Imported cards")),
    "cards-exported": (Kind.EXPORT, _("Exported the cards")),
    "class-list-imported": (Kind.IMPORT, _("Imported a class list")),
    "class-teachers-changed": (Kind.ROLES, _("Changed the teachers of a class")),
    "join-cards-shown": (Kind.EXPORT, _("Opened join cards for printing")),
    "pupils-merged": (Kind.IMPORT, _("Merged two records of one pupil")),
    "support-changed": (Kind.SETTINGS, _("Changed the help that a pupil gets")),
    "cover-arranged": (Kind.ROLES, _("Made a link for cover")),
    "cover-revoked": (Kind.ROLES, _("Revoked a link for cover")),
    "cover-opened": (Kind.ROLES, _("Let someone in with a link for cover")),
    "phone-connected": (Kind.ROLES, _("Put a phone in control of a session")),
    "phone-disconnected": (Kind.ROLES, _("Disconnected a phone from a session")),
    "safeguarding-changed": (Kind.SETTINGS, _("Changed the safeguarding settings")),
    "platform-registered": (Kind.SETTINGS, _("Registered a learning platform")),
    "platform-removed": (Kind.SETTINGS, _("Removed a learning platform")),
    "course-connected": (Kind.SETTINGS, _("Connected a class to a course")),
    "course-disconnected": (Kind.SETTINGS, _("Disconnected a class from a course")),
    "talk-requests-listed": (Kind.VIEW, _("Opened their list of requests to talk")),
    "talk-request-viewed": (Kind.VIEW, _("Viewed a request to talk")),
    "talk-request-exported": (Kind.EXPORT, _("Exported a request to talk")),
}


@transaction.atomic
def log(
    school: School,
    actor: User | None,
    event: str,
    *,
    member: User | None = None,
    pupil: Pupil | None = None,
    school_class: Class | None = None,
    **facts: object,
) -> None:
    """`facts` must hold no pupil's name: erasure does not look there."""
    if pupil:  # who may be being erased at this moment
        pupil = Pupil.objects.select_for_update(no_key=True).filter(pk=pupil.pk).first()
    AuditEntry.objects.create(
        school=school,
        actor=actor,
        kind=EVENTS[event][0],
        event=event,
        member=member,
        pupil=pupil,
        school_class=school_class,
        facts=facts,
    )


def wording(entry: AuditEntry) -> str:
    """An event that this version no longer knows is worded by its kind."""
    return str(EVENTS[entry.event][1]) if entry.event in EVENTS else entry.get_kind_display()
