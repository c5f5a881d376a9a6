from classrooms.models.audit import AuditEntry
from classrooms.models.classes import Class, Enrolment, KeepApart, NameHash, NameHashKey, Pupil
from classrooms.models.links import ClassLink, SessionPass
from classrooms.models.lti import Course, Platform, PlatformPupil
from classrooms.models.plans import CalendarFeed, PaperLesson, Plan, PlannedLesson
from classrooms.models.privacy import ClockReading, Erasure, WithheldText
from classrooms.models.reports import Report, ReportPiece, ReportSchedule
from classrooms.models.safeguarding import TalkMail, TalkRequest, TalkStep
from classrooms.models.schools import Invitation, Membership, Role, School, Term, User
from classrooms.models.sessions import Attendance, Session
from classrooms.models.sums import (
    Participant,
    PlayerSums,
    RoundSums,
    SessionSums,
    TableSums,
    ThemeCount,
)
from classrooms.models.supports import Support
from classrooms.models.voice import VoiceCount
from classrooms.models.whole_class import ClassGame
