"""Setting a pupil's support, and printing previews."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from classrooms import access
from classrooms.lessons.planning.next_lessons import unfinished_session
from classrooms.models import Session
from classrooms.supports import actions, previews
from classrooms.supports.forms import SupportForm
from content.lib.feedback import reporting, submitted
from content.lib.pdf import Paper
from content.programme import catalogue


@require_POST
def save(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = access.managed_pupil(request, pupil_id)
    membership = access.member(request, pupil.school_id)
    form = SupportForm(request.POST, membership=membership, pupil=pupil)
    if submitted(form, lambda: actions.save(pupil, form.changes(), by=membership.user)):
        messages.success(request, gettext("The help for %(name)s is saved.") % {"name": pupil})
        return redirect("pupil", pupil.pk)
    return render(request, "classrooms/supports/page.html", {"pupil": pupil, "form": form})


@require_GET
@never_cache
def lesson_previews(request: HttpRequest, class_id: int, lesson_id: int) -> HttpResponse:
    school_class = access.taught_class(request, class_id)
    entry = catalogue.find(school_class.school.library, lesson_id)
    if not (entry and entry.lesson.was_published):
        raise Http404
    entry = entry.replacement or entry
    with reporting(request):
        if session := unfinished_session(school_class, entry):
            return _download(previews.of_session(school_class, session, _paper(request)))
        return _download(previews.of_lesson(school_class, entry.revision, _paper(request)))
    return redirect("class-lesson", class_id, lesson_id)


@require_GET
@never_cache
def session_previews(request: HttpRequest, session_id: int) -> HttpResponse:
    session = get_object_or_404(Session, pk=session_id)
    school_class = access.taught_class(request, session.school_class_id or 0)
    with reporting(request):
        return _download(previews.of_session(school_class, session, _paper(request)))
    return redirect("school", session.school_id)


def _paper(request: HttpRequest) -> str:
    return Paper.LETTER if request.GET.get("paper") == Paper.LETTER else Paper.A4


def _download(pdf: bytes) -> HttpResponse:
    name = f"{slugify(gettext('Preview'), allow_unicode=True)}.pdf"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(pdf, content_type="application/pdf", headers=headers)
