"""The import page, for a new class, an existing class or a whole school."""

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from classrooms import access
from classrooms.classes.forms import NewClassForm
from classrooms.models import Class, Membership, Role
from classrooms.rosters.forms import ListForm
from classrooms.rosters.plan import Plan
from classrooms.rosters.preview import FilePreview
from content.lib.feedback import catching


@never_cache
def new_class(request: HttpRequest, school_id: int) -> HttpResponse:
    membership = access.member(request, school_id, Role.TEACHER, Role.ADMIN)
    into = Class(school=membership.school)
    details = NewClassForm(request.POST or None, instance=into, membership=membership)
    return _import_page(request, membership, into, details)


@never_cache
def class_import(request: HttpRequest, class_id: int) -> HttpResponse:
    into = access.managed_class(request, class_id)
    if into.is_archived:
        return redirect("class", into.pk)
    return _import_page(request, access.member(request, into.school_id), into)


@never_cache
def school_import(request: HttpRequest, school_id: int) -> HttpResponse:
    return _import_page(request, access.member(request, school_id, Role.ADMIN), None)


def _import_page(
    request: HttpRequest,
    membership: Membership,
    into: Class | None,
    details: BaseForm | None = None,
) -> HttpResponse:
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    is_htmx = "HX-Request" in request.headers
    problems = [*_problems(details), *_problems(form)]
    preview = FilePreview(membership, into, form, request.POST) if form.is_valid() else None
    if preview and preview.plan and "confirm" in request.POST and not problems:
        with catching() as refusal:
            plan = preview.confirm()
            messages.success(request, summary(plan, preview.removes))
            done = redirect("class", into.pk) if into else redirect("classes", membership.school_id)
            return HttpResponseClientRedirect(done["Location"]) if is_htmx else done
        problems.append(refusal.message)
    context = {
        "into": into,
        "details": details,
        "form": form,
        "preview": preview,
        "problems": problems,
    }
    return render(request, f"classrooms/rosters/{'preview' if is_htmx else 'import'}.html", context)


def _problems(form: BaseForm | None) -> list[str]:
    """Only the preview is redrawn, or the chosen file would be lost. So errors are shown there."""
    if form is None:
        return []
    labelled = [f"{field.label}: {error}" for field in form for error in field.errors]
    return [*map(str, form.non_field_errors()), *labelled]


def summary(plan: Plan, removed: bool) -> str:
    parts = [gettext("Pupils added: %(count)d.") % {"count": len(plan.added)}]
    if plan.matched:
        parts.append(gettext("Already known: %(count)d.") % {"count": len(plan.matched)})
    if removed:
        parts.append(gettext("Removals: %(count)d.") % {"count": plan.removals})
    if plan.new_classes:
        parts.append(gettext("Next, choose the teachers."))
    return " ".join(parts)
