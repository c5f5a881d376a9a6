"""Every class's plan at a glance, planning the year, and one class's plan."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_GET, require_POST

from classrooms import access
from classrooms.lessons.planning import feeds
from classrooms.lessons.planning.actions import plans as actions
from classrooms.lessons.planning.drafts import Choices, Draft, drafts, usual_days
from classrooms.lessons.planning.forms import PlanForm
from classrooms.lessons.planning.progress import ClassLesson, State, current, next_lesson, progress
from classrooms.lessons.planning.substitutes import Substitutes
from classrooms.lessons.planning.weeks import is_school_day, terms_between
from classrooms.models import CalendarFeed, Class, Role, School, Term
from classrooms.staff.links import staff_link
from content.lib.feedback import reporting, submitted


@require_GET
def plans(request: HttpRequest, school_id: int) -> HttpResponse:
    membership = access.member(request, school_id, Role.TEACHER, Role.ADMIN)
    classes = list(access.managed_classes(membership).filter(is_archived=False))
    lessons = current(membership.school, classes)
    feed = CalendarFeed.objects.filter(membership=membership).first()
    context = {
        "rows": [{"class": each, **_summary(lessons[each.pk])} for each in classes],
        "link": staff_link(request, feeds.path_of(feed)) if feed else "",
    }
    return render(request, "classrooms/planning/plans.html", context)


def _summary(lessons: list[ClassLesson]) -> dict[str, object]:
    states = [each.state for each in lessons]
    return {
        "has_plan": any(each.planned for each in lessons),
        "next": next_lesson(lessons),
        "taught": states.count(State.TAUGHT),
        "missed": states.count(State.MISSED),
        "total": states.count(State.TAUGHT) + sum(each.is_due for each in lessons),
    }


def plan_year(request: HttpRequest, school_id: int) -> HttpResponse:
    """A GET with the choices shows what they would give, and a POST saves it."""
    membership = access.member(request, school_id, Role.TEACHER, Role.ADMIN)
    school = membership.school
    classes = access.managed_classes(membership).filter(is_archived=False)
    data = request.POST or (request.GET if "weekday" in request.GET else None)
    first_day, last_day = usual_days(school)
    initial: dict[str, Any] = {"first_day": first_day, "last_day": last_day}
    if data is None:
        initial |= _ticked(school, list(classes), request.GET.get("class"))
    form = PlanForm(data, school=school, classes=classes, initial=initial)
    if request.POST and submitted(form, lambda: actions.plan_year(school, form.choices())):
        planned = form.choices().classes
        message = ngettext(
            "The year is planned for %(count)d class.",
            "The year is planned for %(count)d classes.",
            len(planned),
        )
        messages.success(request, message % {"count": len(planned)})
        if len(planned) == 1:
            return redirect("class-plan", planned[0].pk)
        return redirect("plans", school_id)
    is_previewed = form.is_valid()
    days = form.cleaned_data if is_previewed else initial
    context = {
        "form": form,
        "chosen": PlanForm(data, school=school, classes=classes, auto_id=False),
        "has_classes": classes.exists(),
        "terms": terms_between(school.terms.all(), days["first_day"], days["last_day"]),
        "preview": _preview(school, form.choices()) if is_previewed else None,
    }
    return render(request, "classrooms/planning/plan_year.html", context)


def _ticked(school: School, classes: list[Class], asked_for: str | None) -> dict[str, Any]:
    """The class that was asked for, or else all that have nothing still to teach."""
    if chosen := next((each for each in classes if str(each.pk) == asked_for), None):
        plan = chosen.plans.order_by("first_day").last()
        return {"classes": [chosen.pk]} | ({"weekday": plan.weekday} if plan else {})
    lessons = current(school, classes)
    return {"classes": [pk for pk in lessons if not next_lesson(lessons[pk])]}


def _preview(school: School, choices: Choices) -> list[dict[str, object]]:
    substitutes = Substitutes(school.library, choices.classes)
    drawn: dict[object, str] = {}

    def listed(draft: Draft) -> str:
        """Drawn once for all the classes that get the same lessons on the same days."""
        key = tuple((entry.lesson.pk, day) for entry, day in draft.lessons)
        if key not in drawn:
            drawn[key] = render_to_string(
                "classrooms/planning/draft_lessons.html", {"draft": draft}
            )
        return drawn[key]

    return [
        {
            "draft": draft,
            "lessons": listed(draft),
            "substitutes": [
                (entry, found)
                for entry, _day in draft.lessons
                if (found := substitutes.of(draft.school_class, entry))
            ],
        }
        for draft in drafts(school, choices)
    ]


@require_GET
def class_plan(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.managed_class(request, class_id)
    school = school_class.school
    lessons = (progress if school_class.is_archived else current)(school, [school_class])[class_id]
    terms, substitutes = list(school.terms.all()), Substitutes(school.library, [school_class])
    rows = [
        {
            "lesson": each,
            "is_holiday": _is_in_the_holidays(each, terms),
            "substitutes": substitutes.of(school_class, each.entry) if each.is_due else [],
        }
        for each in lessons
    ]
    context = {"class": school_class, "rows": rows, **_summary(lessons)}
    return render(request, "classrooms/planning/class_plan.html", context)


def _is_in_the_holidays(lesson: ClassLesson, terms: list[Term]) -> bool:
    """As when the terms were typed in after the year was planned."""
    if not (lesson.state == State.PLANNED and lesson.planned and lesson.day):
        return False
    plan = lesson.planned.plan
    return not is_school_day(lesson.day, terms_between(terms, plan.first_day, plan.last_day))


@require_POST
def remove_plan(request: HttpRequest, class_id: int) -> HttpResponse:
    with reporting(request, gettext("The plan is removed. What was taught still counts.")):
        actions.remove_plan(access.managed_class(request, class_id))
    return redirect("class-plan", class_id)
