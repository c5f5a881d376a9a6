"""Taking pupils out of everything. The sums that reports read hold no pupil, and stay."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from classrooms.classes.actions.classes import classes_with_rolls
from classrooms.classes.actions.name_hashes import remember_erased
from classrooms.models import Attendance, Class, PlayerSums, Pupil, School, Session, WithheldText
from classrooms.privacy.actions import withheld
from classrooms.privacy.actions.cards import struck_wordings
from classrooms.privacy.actions.labels import struck_labels
from classrooms.privacy.mentions import texts_naming
from classrooms.privacy.names import Search
from classrooms.safeguarding.actions import forgetting
from classrooms.sessions.actions import edit_session
from classrooms.sessions.roll.actions import sync_open_sessions, take_out
from content import texts
from content.curation.actions.cards import lock as lock_library
from games.models import Clue, Player
from games.tables.actions import tables


def unlink(attendances: QuerySet[Attendance]) -> int:
    """Cut the link from pupils to their seats, and wipe what could still tell whose they were."""
    Clue.objects.filter(player__attendance__in=attendances).update(text="")
    WithheldText.objects.filter(clue__player__attendance__in=attendances).delete()
    nobody = {"name": "", "given_language": "", "display": ""}
    Player.objects.filter(attendance__in=attendances).exclude(**nobody).update(**nobody)
    PlayerSums.objects.filter(attendance__in=attendances).delete()
    return attendances.exclude(pupil=None).update(pupil=None)


def uids(pupils: Collection[Pupil]) -> list[UUID]:
    return [uid for pupil in pupils for uid in (pupil.uid, *map(UUID, pupil.merged_uids))]


class PupilErasure:
    """Making one searches the school's texts for the pupils' names, which needs no lock.

    `cards` are the keys of the uncertain mentions that the admin says are about them.
    `with_class` is a class that is erased with them, whose own texts need no search.
    """

    def __init__(
        self,
        school: School,
        pupils: Collection[Pupil],
        *,
        nicknames: str = "",
        cards: Collection[str] = (),
        is_retention: bool = False,
        with_class: Class | None = None,
    ) -> None:
        self.school, self.pupils, self.is_retention = school, pupils, is_retention
        search = Search(school, pupils, nicknames)
        going = set(with_class.sessions.values_list("pk", flat=True)) if with_class else set()
        self._texts = [each for each in texts_naming(search) if each[0].session_id not in going]
        self._struck = [*struck_wordings(search, cards), *struck_labels(search)]

        classes = school.classes.filter(pk__in=_classes_of(pupils))
        self._with_rolls = classes_with_rolls(classes)
        self._attendances = Attendance.objects.filter(pupil__in=pupils)
        theirs = Q(school_class__in=classes) | Q(pk__in=self._attendances.values("session"))
        unfinished = school.sessions.filter(theirs).exclude(status=Session.Status.ENDED)
        self._sessions = list(unfinished.values_list("pk", flat=True))

    @property
    def text_keys(self) -> list[str]:
        """Of the notes and clues that name them."""
        return [text.key for text, _finding in self._texts]

    def write(self) -> None:
        """The caller holds the school's lock, and neither it nor its library has changed."""
        records = Pupil.objects.filter(pk__in=[pupil.pk for pupil in self.pupils])
        # With these locked, nothing can gain a link to a pupil before they are deleted.
        sessions = Session.objects.filter(pk__in=self._sessions).order_by("pk")
        list(sessions.select_for_update(no_key=True).values_list("pk"))
        list(records.select_for_update().values_list("pk"))

        in_play = Attendance.objects.filter(session__in=self._sessions, pupil__in=self.pupils)
        unfinished = list(in_play.exclude(session__status=Session.Status.ENDED))
        for attendance in unfinished:
            with edit_session(attendance.session):
                take_out(attendance, Attendance.Status.REMOVED)
        withheld.remove_mentions(self.school, self._texts)
        self._strike_out()
        forgetting.before_erasing_pupils(self.pupils)
        unlink(self._attendances)
        for session in {attendance.session for attendance in unfinished}:
            for table_id in session.room.tables.values_list("pk", flat=True):
                tables.redraw(table_id)
        if not self.is_retention:
            remember_erased(self.school, self.pupils)
        records.delete()
        for school_class in self._with_rolls:
            sync_open_sessions(school_class)

    def _strike_out(self) -> None:
        if self._struck:
            lock_library(self.school.library)
            transaction.on_commit(texts.forget)
        for row, values in self._struck:
            row.update(**values)


def _classes_of(pupils: Collection[Pupil]) -> list[int]:
    return list(Class.objects.filter(enrolments__pupil__in=pupils).values_list("pk", flat=True))
