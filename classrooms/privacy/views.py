"""The privacy pages, most of which are an admin's."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from classrooms import access
from classrooms.audit import actions as audit
from classrooms.classes.names import possible_duplicates
from classrooms.classes.search import matching
from classrooms.models import AuditEntry, Erasure, Role, Session
from classrooms.privacy.actions import clock, erasing, leavers, ledger, withheld
from classrooms.privacy.export import export_pupil
from classrooms.privacy.forms import ConfirmForm, DecisionForm, ErasePupilForm, SearchForm
from classrooms.privacy.log import details
from classrooms.privacy.mentions import notes_naming
from classrooms.safeguarding.actions.auditing import entries_for
from content.lib.feedback import form_errors, reporting, require_valid

MAX_MATCHES = 30
ENTRIES_PER_PAGE = 50


@never_cache
def privacy(request: HttpRequest, school_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    form = SearchForm(request.POST or None)
    found = (
        matching(admin.school.pupils.all(), form.cleaned_data["text"]) if form.is_valid() else []
    )
    if found:
        audit.log(admin.school, admin.user, "pupils-searched", found=len(found))
    pupils = admin.school.pupils.filter(pk__in=found[:MAX_MATCHES])
    context = {
        "form": form,
        "pupils": pupils.prefetch_related("enrolments__school_class"),
        "has_more": len(found) > MAX_MATCHES,
        "leavers": leavers.leavers(admin.school).count(),
        "classes": access.managed_classes(admin).order_by("is_archived", "name"),
    }
    return render(request, "classrooms/privacy/privacy.html", context)


@never_cache
def pupil(request: HttpRequest, school_id: int, pupil_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    subject = get_object_or_404(admin.school.pupils, pk=pupil_id)
    form = ErasePupilForm(request.POST or None, subject)
    if form.is_valid():
        nicknames, cards = form.cleaned_data["nicknames"], form.cleaned_data.get("cards", ())
        with reporting(request, gettext("The pupil has been erased.")):
            erasing.erase_pupil(subject, by=admin.user, nicknames=nicknames, cards=cards)
        return redirect("privacy", school_id)
    wiped = [finding.is_only_about_them for _text, finding in notes_naming(subject)]
    audit.log(admin.school, admin.user, "pupil-data-viewed", pupil=subject)
    context = {
        "pupil": subject,
        "form": form,
        "enrolments": subject.enrolments.select_related("school_class").order_by("joined_on"),
        "sessions": subject.attendances.count(),
        "notes": wiped.count(True),
        "doubtful_notes": wiped.count(False),
        "duplicates": possible_duplicates(subject),
        **_under_way(Q(attendances__pupil=subject)),
    }
    return render(request, "classrooms/privacy/pupil.html", context)


def _under_way(sessions: Q) -> dict[str, int]:
    """What erasing would interrupt."""
    return {"playing": Session.objects.filter(sessions).exclude(code=None).count()}


@require_POST
@never_cache
def export(request: HttpRequest, school_id: int, pupil_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    data = export_pupil(get_object_or_404(admin.school.pupils, pk=pupil_id), by=admin.user)
    response: HttpResponse
    if request.POST.get("format") == "html":
        extension, response = "html", render(request, "classrooms/privacy/export.html", data)
    else:
        readable = {"indent": 2, "ensure_ascii": False}
        extension, response = "json", JsonResponse(data, json_dumps_params=readable)
    name = f"pupil-{pupil_id}-{data['made_on']}.{extension}"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


@never_cache
def erase_class(request: HttpRequest, school_id: int, class_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    subject = get_object_or_404(access.managed_classes(admin), pk=class_id)
    form = ConfirmForm(request.POST or None, subject.name)
    if form.is_valid():
        with reporting(request):
            return redirect("erasure", erasing.erase_class(subject, by=admin.user).pk)
        return redirect("privacy", school_id)
    going = erasing.pupils_going_with(subject)
    context = {
        "class": subject,
        "form": form,
        "going": going,
        "staying": subject.enrolments.exclude(pupil__in=going).values("pupil").distinct().count(),
        **_under_way(Q(school_class=subject)),
    }
    return render(request, "classrooms/privacy/erase_class.html", context)


def erase_school(request: HttpRequest, school_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    form = ConfirmForm(request.POST or None, admin.school.name)
    if form.is_valid():
        with form_errors(form):
            return redirect("erasure", erasing.erase_school(admin.school, by=admin.user).pk)
    under_way = _under_way(Q(school=school_id))
    return render(request, "classrooms/privacy/erase_school.html", {"form": form, **under_way})


@login_not_required
@never_cache
def erasure(request: HttpRequest, erasure_id: UUID) -> HttpResponse:
    """It needs no sign-in, since the admin's account may go with her school. It names nothing."""
    row = get_object_or_404(Erasure, pk=erasure_id)
    context = {
        "erasure": row,
        "is_whole_school": ledger.record_of(row).is_whole_school,
        "needs_worker": bool(settings.REDIS_URL),
    }
    return render(request, "classrooms/privacy/erasure.html", context)


@never_cache
def audit_log(request: HttpRequest, school_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    entries = entries_for(admin).select_related("actor", "member", "pupil", "school_class")
    if (kind := request.GET.get("kind")) in AuditEntry.Kind.values:
        entries = entries.filter(kind=kind)
    page = Paginator(entries, ENTRIES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [(entry, audit.wording(entry), details(entry)) for entry in page],
        "kinds": AuditEntry.Kind.choices,
        "kind": kind,
    }
    return render(request, "classrooms/privacy/audit_log.html", context)


@never_cache
def leaver_list(request: HttpRequest, school_id: int) -> HttpResponse:
    admin = access.member(request, school_id, Role.ADMIN)
    rows = Paginator(leavers.by_due_date(admin.school), ENTRIES_PER_PAGE)
    context = {"page": rows.get_page(request.GET.get("page"))}
    return render(request, "classrooms/privacy/leavers.html", context)


@never_cache
def withheld_texts(request: HttpRequest, school_id: int) -> HttpResponse:
    author = access.member(request, school_id, Role.TEACHER, Role.CURATOR)
    if request.method == "POST":
        form, is_kept = DecisionForm(request.POST), request.POST.get("do") == "keep"
        with reporting(request, gettext("It is back.") if is_kept else gettext("It is deleted.")):
            require_valid(form)
            words = form.cleaned_data["words"] if is_kept else ""
            withheld.decide(author, form.cleaned_data["withheld"], words)
        return redirect("withheld-texts", school_id)
    texts = withheld.waiting_for(author).select_related("session__school_class")
    return render(request, "classrooms/privacy/withheld.html", {"texts": texts})


@require_POST
def confirm_clock(request: HttpRequest) -> HttpResponse:
    access.operator(request)
    clock.confirm()
    messages.success(request, gettext("Retention will go on within the hour."))
    return redirect("installation")
