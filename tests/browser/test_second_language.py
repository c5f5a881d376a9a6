"""With a second language, every step of a lesson still fits the wall."""

from django.urls import reverse
from playwright.sync_api import expect

from classrooms.lessons.running.actions import steps
from content.programme import catalogue
from tests import factories
from tests.browser.steps import look
from tests.browser.test_whole_class import WALLS
from tests.lesson import Lesson

FITS = "document.documentElement.scrollHeight <= innerHeight"


def test_she_chooses_a_second_language_and_the_lesson_fits(signed_in, school, teacher):
    def length(revision):
        return sum(len(step.show) for step in revision.words("fr").steps)

    revision = max((each.revision for each in catalogue.lessons(school.library, "8-9")), key=length)
    otters = factories.school_class(teacher, 29)
    session = steps.start_lesson(school, teacher, otters, revision, mode="whole-class")
    lesson, wall = (
        Lesson(teacher, session),
        signed_in(teacher, reverse("projector", args=[session.pk])),
    )
    wall.get_by_title("Second language").click()
    wall.get_by_role("combobox", name="Second language").select_option("fr")
    expect(wall.locator("h1 .second")).to_have_text(revision.words("fr").objective)
    wall.get_by_title("Second language").click()

    for number, step in enumerate(("", 1, 2, *["on"] * 4, 3, 4, 5)):
        if step:
            before = wall.locator("main").inner_text()
            onward = wall.locator("#step-next").get_attribute("value")
            counts = "0=12 1=5 2=4 3=3" if number == 5 else ""
            lesson.do(onward if step == "on" else f"step {step}", text=counts)
            expect(wall.locator("main")).not_to_have_text(before, use_inner_text=True)
        expect(wall.locator(".second").first).to_be_visible()
        for size in WALLS:
            wall.set_viewport_size(size)
            expect(wall.locator("#step-next")).to_be_in_viewport(ratio=1)
            assert wall.evaluate(FITS), step
            look(wall, f"second-language-{number}-{size['width']}")
