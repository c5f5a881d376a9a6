"""The projector, with a second language under the first."""

from lxml import html

from content.phrases import actions
from tests import factories
from tests.classrooms.lessons.teaching import Teaching
from tests.lesson import Lesson


def seconds(lesson):
    found = html.fromstring(f"<div>{lesson.projector.html}</div>").find_class("second")
    return [each.text for each in found]


def test_a_lessons_step_is_repeated_until_she_takes_the_language_away(teacher):
    lesson = Teaching(teacher, devices=(1,))
    alone, words = lesson.projector.parts, lesson.entry.revision.words("es")
    assert lesson.do("second-language", text="es") == ""
    assert {words.objective, " ".join(words.steps[0].show.split())} <= set(seconds(lesson))
    assert lesson.entry.words.objective in lesson.projector.text()
    assert lesson.projector.parts["pager"] == alone["pager"]
    lesson.do("second-language", text="")
    assert lesson.projector.parts == alone


def test_a_schools_own_language_shows_only_what_is_translated_and_as_text(school, teacher):
    school.library.languages.create(code="ur", name="اردو")
    actions.save(school.library, "ur", {"Who will be first?": "<b>پہلے کون؟"})
    lesson = Lesson(teacher, factories.lobby(teacher))
    lesson.do("second-language", text="ur")
    assert seconds(lesson) == ["‹b›پہلے کون؟"]
    assert 'lang="ur" dir="rtl"' in lesson.projector.html


def test_another_schools_language_is_refused(teacher):
    factories.school("Other").library.languages.create(code="so", name="Soomaali")
    lesson = Lesson(teacher, factories.lobby(teacher))
    assert "no longer on the list" in lesson.do("second-language", text="so")
    assert lesson.session.second_language == ""
