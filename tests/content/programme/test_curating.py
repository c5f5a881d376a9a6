"""Curators at work on lessons, through their pages."""

import pytest

from content.models import Lesson, LessonRevision, Status
from content.programme import catalogue
from content.programme.actions import lessons
from content.programme.versions import PASSAGES
from tests import factories
from tests.content.curation.pages import Person

COMPLETE = {name: f"Our {name}" for name in PASSAGES} | {
    **{f"situation_{n}": f"{n}.1" for n in range(1, 5)},
    "competencies": ["self-awareness"],
    "feeling": "joy",
    "voice": "useful",
    "band": "8-9",
    "unit": "naming-feelings",
}


@pytest.fixture
def curator(school):
    return Person(school, "curator")


@pytest.fixture
def pk(entry):
    return entry.lesson.pk


def words(person, pk, language="en"):
    return catalogue.find(person.library, pk).revision.words(language)


def offered(person, band):
    return [each.words.title for each in catalogue.lessons(person.library, band)]


def undo(person, pk, nth=0):
    change = person.get("lesson-history", pk).context["events"][nth].change
    return person.post("lesson-undo", change.pk)


def test_a_lesson_is_drafted_reviewed_published_and_retired(curator, school, deck):
    teacher = Person(school, "teacher")
    outsider = Person(factories.school("Other School"), "curator")
    page = curator.open("new-lesson")(**COMPLETE | {"home": "", "place": 1})
    pk = page.context["entry"].lesson.pk
    assert teacher.get("lesson", pk).status_code == 404

    curator.open("lesson-edit", pk)(status="review")
    assert "Waiting for review" in curator.get("programme", band="12-14").text
    assert "Our title" not in teacher.get("programme").text
    assert "needs every text" in curator.open("lesson-edit", pk)(status="published").text
    assert Lesson.objects.get(pk=pk).status == Status.REVIEW

    curator.open("lesson-edit", pk)(status="published", home="We talked.")
    assert offered(teacher, "8-9").index("Our title") == 1
    assert "Our talk_notes" in teacher.get("lesson", pk).text
    assert outsider.get("lesson", pk).status_code == 404
    assert len(catalogue.lessons(outsider.library)) == len(catalogue.lessons(deck)) == 54

    version = lessons.version(curator.library, pk)
    assert "Retire it" in curator.post("lesson-delete", pk, version=version).text
    curator.open("lesson-edit", pk)(status="retired")
    assert "Our title" not in offered(teacher, "8-9")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1.2", "same card"), ("81, 1", "ages 12 and over"), ("999.1", "Choose from the list")],
)
def test_a_situation_that_does_not_fit_is_refused(curator, typed, cause):
    page = curator.open("new-lesson")(**COMPLETE | {"situation_4": typed})
    assert cause in page.text
    assert "Our close_notes" in page.text
    assert not curator.library.lesson_set.exists()


def test_a_published_copy_takes_the_originals_place(curator, entry, pk):
    copy, second = (lessons.copy(curator.library, curator.user, pk).pk for _ in range(2))
    assert words(curator, copy, "fr") == entry.revision.words("fr")
    assert catalogue.lessons_by_id(curator.library)[pk].lesson.pk == pk
    curator.open("lesson-edit", copy)(title="Ours", status="published")
    assert offered(curator, "12-14")[0] == "Ours"
    assert len(offered(curator, "12-14")) == 18
    assert catalogue.lessons_by_id(curator.library)[pk].lesson.pk == copy
    assert "already takes" in curator.open("lesson-edit", second)(status="published").text
    undo(curator, copy, nth=1)
    assert offered(curator, "12-14")[0] == entry.words.title


def test_a_school_rewords_and_hides_a_builtin_lesson_for_itself(curator, deck, entry, pk):
    curator.open("lesson-edit", pk)(title="Ours", hidden="on", status="retired")
    assert words(curator, pk).title == "Ours"
    assert len(offered(curator, "12-14")) == 17
    assert catalogue.lessons(deck, "12-14")[0].revision == entry.revision
    undo(curator, pk, nth=1)
    assert offered(curator, "12-14")[0] == "Ours"
    undo(curator, pk, nth=1)
    assert catalogue.find(curator.library, pk).revision == entry.revision


def test_saving_an_untouched_form_changes_nothing(curator, entry, pk):
    as_sent = entry.revision.steps["open_notes"].replace("\n", "\r\n")
    curator.open("lesson-edit", pk)(open_notes=as_sent)
    curator.open("lesson-translate", pk, "fr")()
    assert not entry.lesson.changes.exists()


def test_two_curators_edits_merge_and_a_clash_is_shown(curator, pk):
    first, second, third = (curator.open("lesson-edit", pk) for _ in range(3))
    first(title="First", hidden="on")
    second(home="Second")
    assert (words(curator, pk).title, words(curator, pk).home) == ("First", "Second")
    assert catalogue.find(curator.library, pk).is_hidden
    page = third(title="Third")
    assert "Someone else made this “First”" in page.text
    assert words(curator, pk).title == "First"
    curator.form_on(page)()
    assert (words(curator, pk).title, words(curator, pk).home) == ("Third", "Second")


def test_undo_leaves_later_changes_and_refuses_to_lose_one(curator, entry, pk):
    for typed in ({"title": "One"}, {"home": "Two"}, {"title": "Three"}):
        curator.open("lesson-edit", pk)(**typed)
    assert "A later change" in undo(curator, pk, nth=2).text
    undo(curator, pk, nth=1)
    assert (words(curator, pk).title, words(curator, pk).home) == ("Three", entry.words.home)


def test_buttons_on_an_old_page_destroy_nothing(curator, pk):
    copy = lessons.copy(curator.library, curator.user, pk).pk
    for route, lesson in (("lesson-use-builtin", pk), ("lesson-delete", copy)):
        seen = curator.get("lesson-history", lesson).context["version"]
        curator.open("lesson-edit", lesson)(title="Unseen")
        assert "Someone else changed" in curator.post(route, lesson, version=seen).text
        assert words(curator, lesson).title == "Unseen"
        curator.post(route, lesson, version=lessons.version(curator.library, lesson))
    assert "Unseen" not in [each.words.title for each in catalogue.entries(curator.library)]


def test_an_edit_outdates_only_its_own_passages_translation(curator, entry, pk):
    french = entry.revision.words("fr")
    curator.open("lesson-edit", pk)(title="Ours")
    assert (words(curator, pk, "fr").title, words(curator, pk, "fr").home) == ("Ours", french.home)
    curator.open("lesson-translate", pk, "fr")(confirm="on")
    assert words(curator, pk, "fr") == french


def test_a_translation_of_words_that_changed_meanwhile_is_outdated(curator, pk):
    curator.library.languages.create(code="cs", name="Čeština")
    translate = curator.open("lesson-translate", pk, "cs")
    curator.open("lesson-edit", pk)(title="Ours")
    translate(title="Název", home="Domů")
    assert (words(curator, pk, "cs").title, words(curator, pk, "cs").home) == ("Ours", "Domů")


def test_an_upgrade_goes_around_every_curators_work(curator, school, deck, entry, pk, upgrade):
    operator = Person(school, "admin", library=deck, is_operator=True)
    was, french = entry.words, entry.revision.words("fr")
    operator.open("lesson-edit", pk)(objective="The operator’s", place=7)
    curator.open("lesson-edit", pk)(title="Ours")
    curator.open("lesson-translate", pk, "fr")(home="Le nôtre")
    first_line = was.step("talk").show.splitlines()[0]
    upgrade(
        (was.title, "New title"),
        (was.objective, "New objective"),
        (first_line, "New line"),
        (was.home, "New note"),
    )
    ours, theirs = words(curator, pk), words(operator, pk)
    assert (ours.title, ours.objective, ours.home) == ("Ours", "The operator’s", "New note")
    assert (theirs.title, theirs.objective) == ("New title", "The operator’s")
    assert ours.step("talk").show.startswith("New line")
    assert Lesson.objects.get(pk=pk).place == 7
    # The school's French was for the old note: it is kept to correct, and the shipped one shows.
    assert words(curator, pk, "fr").home == french.home
    assert "Le nôtre" in curator.get("lesson-translate", pk, "fr").text
    edit = curator.library.lessonchange_set.get(kind="edited")
    curator.post("lesson-undo", edit.pk)
    assert words(curator, pk).title == "New title"


def test_a_pasted_framework_tags_lessons_for_one_school(curator, pk):
    outsider = Person(factories.school("Other School"), "curator")
    theirs = outsider.library.statements.create(text="Theirs")
    theirs.lessons.add(pk)
    pasted = "• Names feelings\r\n\r\n- R2\tListens <well>\r\nnames feelings \r\n"
    curator.post("framework", statements=pasted)
    curator.post("framework", statements=pasted)
    first, second = curator.library.statements.all()
    assert (first.text.lower(), second.text) == ("names feelings", "R2 Listens <well>")

    curator.open("lesson-edit", pk)(statements=[second.pk])
    page = curator.get("lesson", pk).text
    assert "R2 Listens &lt;well&gt;" in page
    assert "Theirs" not in page
    assert theirs.lessons.exists()
    assert "It was kept" in curator.post("statement-remove", second.pk).text
    curator.post("statement-remove", second.pk, lessons=[pk])
    assert list(curator.library.statements.all()) == [first]
    assert curator.get("lesson-history", pk).status_code == 200


def test_too_long_a_framework_is_refused_whole(curator):
    many = "\n".join(f"Statement {n}" for n in range(301))
    assert "would make 301" in curator.post("framework", statements=many).text
    assert "Line 2 is over" in curator.post("framework", statements="A\n" + "b" * 501).text
    assert not curator.library.statements.exists()


def test_revisions_never_change(curator, entry, pk):
    before = list(LessonRevision.objects.filter(lesson=pk).values())
    curator.open("lesson-edit", pk)(title="Ours")
    curator.open("lesson-translate", pk, "es")(home="Nuestra")
    assert list(LessonRevision.objects.filter(lesson=pk).order_by("pk").values())[:1] == before
