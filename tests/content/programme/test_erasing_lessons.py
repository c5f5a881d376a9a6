import pytest

from classrooms.privacy.actions import erasing, finishing
from classrooms.privacy.actions.cards import mentions_of
from classrooms.privacy.names import Search
from content.models import Lesson, LessonChange, LessonOverride, LessonRevision, Statement
from content.programme import catalogue
from content.programme.actions import lessons
from tests import factories
from tests.classrooms.privacy.traces import places_holding
from tests.content.curation.pages import Person


@pytest.fixture
def admin(school):
    return factories.member(school, "admin")


@pytest.fixture
def pupil(school, library, entry):
    """Named in a reworded lesson, in a copy's history, in a translation and in a statement."""
    curator, pk = Person(school, "curator"), entry.lesson.pk
    curator.open("lesson-edit", pk)(talk_notes="Ask Xanthe Quillfeather.\nThen thank Xanthe.")
    curator.open("lesson-translate", pk, "fr")(talk_notes="Merci, Xanthe.")
    copy = lessons.copy(library, curator.user, pk).pk
    curator.open("lesson-edit", copy)(talk_notes="Ask anyone.", status="published")
    curator.post("framework", statements="Listens, as Xanthe Quillfeather does")
    return school.pupils.create(given="Xanthe", family="Quillfeather")


def test_erasing_a_pupil_strikes_their_name_from_lessons(library, entry, pupil, admin):
    assert places_holding("Xanthe")
    erasing.erase_pupil(pupil, by=admin)
    assert places_holding("Xanthe", "Quillfeather") == set()
    revision = catalogue.find(library, entry.lesson.pk).revision
    assert revision.words("en").step("talk").notes == "Ask … ….\nThen thank …."
    assert revision.words("fr").step("talk").notes == "Merci, …."


def test_a_part_of_a_name_in_a_lesson_is_struck_if_ticked(school, library, entry, admin):
    Person(school, "curator").open("lesson-edit", entry.lesson.pk)(home="Ask Xanthe.")
    pupil = school.pupils.create(given="Xanthe", family="Quillfeather")
    [mention] = mentions_of(Search(school, [pupil]))
    assert not mention.is_certain
    assert mention.label.endswith("Ask Xanthe.")
    erasing.erase_pupil(pupil, by=admin, cards=[mention.key])
    assert catalogue.find(library, entry.lesson.pk).words.home == "Ask …."


def test_erasing_a_school_removes_its_lessons(school, pupil, admin):
    erasing.erase_school(school, by=admin)
    finishing.finish_due()
    assert Lesson.objects.count() == LessonRevision.objects.count() == 54
    assert not any(model.objects.exists() for model in (LessonChange, LessonOverride, Statement))
