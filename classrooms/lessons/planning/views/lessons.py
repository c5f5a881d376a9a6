"""One lesson of one class: starting it, changing its place in the plan, and its note."""

from dataclasses import dataclass
from datetime import date

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from classrooms import access
from classrooms.lessons.planning.actions import lessons as actions
from classrooms.lessons.planning.families import notes_needed
from classrooms.lessons.planning.forms import DayForm, SwapForm
from classrooms.lessons.planning.next_lessons import can_fill_a_table, unfinished_session
from classrooms.lessons.planning.progress import ClassLesson, find, progress
from classrooms.lessons.planning.substitutes import Substitutes
from classrooms.models import Class
from classrooms.models.supports import avoided_tags
from classrooms.school_years import first_month, year_start
from content.lib.errors import NotPossible
from content.lib.feedback import reporting, require_valid
from content.programme import catalogue
from content.programme.catalogue import Entry


@dataclass(frozen=True)
class Page:
    school_class: Class
    entry: Entry
    year: date
    lessons: list[ClassLesson]  # of that year

    def swap_form(self, *data: object) -> SwapForm:
        offered = catalogue.lessons(self.school_class.school.library)
        return SwapForm(*data, entry=self.entry, lessons=self.lessons, offered=offered)


def class_lesson(request: HttpRequest, class_id: int, lesson_id: int) -> HttpResponse:
    page = _page(request, class_id, lesson_id)
    if request.method == "POST":
        with reporting(request):
            messages.success(request, _change(request, page))
            return redirect("class-plan", class_id)
        return redirect(request.get_full_path())
    school_class, entry, lesson = page.school_class, page.entry, find(page.lessons, page.entry)
    school, today = school_class.school, school_class.school.today()
    day = (lesson and lesson.day) or today
    taught_classes = access.taught_classes(access.member(request, school.pk))
    counts = {f"in_{code}": count for code, count in notes_needed(school_class).items()}
    without = {"without": sorted({*school_class.excluded_tags, *avoided_tags(school_class)})}
    context = {
        "class": school_class,
        "entry": entry,
        "lesson": lesson,
        "teaches": taught_classes.filter(pk=class_id).exists(),
        "session": unfinished_session(school_class, entry),
        "can_fill_a_table": can_fill_a_table(school_class),
        "substitutes": Substitutes(school.library, [school_class]).of(school_class, entry),
        "plan": reverse("lesson-plan", args=[school.library_id, entry.lesson.pk], query=without),
        "notes": reverse("lesson-home", args=[school.library_id, entry.lesson.pk], query=counts),
        "move_form": DayForm(prefix="move", initial={"day": max(day, today)}),
        "taught_form": DayForm(prefix="taught", initial={"day": min(day, today)}),
        "swap_form": page.swap_form(),
    }
    return render(request, "classrooms/planning/class_lesson.html", context)


def _page(request: HttpRequest, class_id: int, lesson_id: int) -> Page:
    """In the school year that starts in `?year=`, or else in this one."""
    school_class = access.managed_class(request, class_id)
    school = school_class.school
    entry = catalogue.find(school.library, lesson_id)
    if not (entry and entry.lesson.was_published):
        raise Http404
    lessons = progress(school, [school_class])[class_id]
    years = {str(each.year.year): each.year for each in lessons}
    this_year = year_start(school.today(), first_month(school.terms.all()))
    year = years.get(request.GET.get("year", ""), this_year)
    in_year = [each for each in lessons if each.year == year]
    return Page(school_class, entry.replacement or entry, year, in_year)


def _change(request: HttpRequest, page: Page) -> str:
    """Returns what to tell her."""
    lesson = page.school_class, page.year, page.entry
    match request.POST.get("do"):
        case "move":
            actions.move(*lesson, _day(request, "move"))
            return gettext("The lesson is moved.")
        case "swap":
            require_valid(form := page.swap_form(request.POST))
            actions.swap(*lesson, form.chosen())
            return gettext("The lessons are swapped.")
        case "skip":
            actions.skip(*lesson)
            return gettext("The lesson is skipped.")
        case "put-back":
            actions.put_back(*lesson)
            return gettext("The lesson is back in the plan.")
        case "taught":
            actions.mark_taught(*lesson, _day(request, "taught"))
            return gettext("The lesson is marked as taught.")
        case "not-taught":
            actions.unmark_taught(*lesson)
            return gettext("The lesson is no longer marked as taught.")
    raise NotPossible(gettext("That choice is no longer on the list. Choose again."))


def _day(request: HttpRequest, prefix: str) -> date:
    form = DayForm(request.POST, prefix=prefix)
    if not form.is_valid():
        raise NotPossible(form.errors["day"][0])
    day: date = form.cleaned_data["day"]
    return day
