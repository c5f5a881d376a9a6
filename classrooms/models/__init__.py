from classrooms.models.audit import AuditEntry
from classrooms.models.classes import Class, Enrolment, KeepApart, Pupil
from classrooms.models.schools import Membership, Role, School, Term, User
from classrooms.models.sessions import Attendance, HelpRequest, Session

__all__ = [
    "Attendance",
    "AuditEntry",
    "Class",
    "Enrolment",
    "HelpRequest",
    "KeepApart",
    "Membership",
    "Pupil",
    "Role",
    "School",
    "Session",
    "Term",
    "User",
]
