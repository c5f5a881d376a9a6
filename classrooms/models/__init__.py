from classrooms.models.audit import AuditEntry
from classrooms.models.classes import Class, Enrolment, KeepApart, Pupil
from classrooms.models.reports import Report, ReportPiece, ReportSchedule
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
    "Report",
    "ReportPiece",
    "ReportSchedule",
    "Role",
    "School",
    "Session",
    "Term",
    "User",
]
