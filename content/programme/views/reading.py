"""The programme and its lessons, as teachers read and print them."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext
from django.views.decorators.http import require_GET

from content.curation.access import browsed, may_curate, page
from content.lib.pdf import Paper
from content.models import Band, Language, Status, Tag, Unit
from content.programme import access, catalogue, home_notes, printing
from content.programme.forms.home_notes import HomeNotesForm
from content.programme.situations import Situations


@require_GET
def programme(request: HttpRequest, library_id: int) -> HttpResponse:
    """A curator also sees the lessons that are not on offer."""
    library = browsed(request, library_id)
    band = next((each for each in Band if each == request.GET.get("band")), Band.YOUNGEST)
    entries = (catalogue.entries if may_curate(request, library) else catalogue.lessons)(library)
    in_band = [each for each in entries if each.lesson.band == band]
    context = {
        "bands": list(Band),
        "band": band,
        "units": [(unit, [each for each in in_band if each.lesson.unit == unit]) for unit in Unit],
        "in_review": [
            each for each in entries if each.is_own and each.lesson.status == Status.REVIEW
        ],
    }
    return page(request, library, "content/programme/programme.html", context)


@require_GET
def lesson(request: HttpRequest, library_id: int, lesson_id: int) -> HttpResponse:
    library = browsed(request, library_id)
    entry = access.lesson(request, library, lesson_id)
    steps = entry.words.steps
    context = {
        "entry": entry,
        "steps": [(step, printing.added_by_feelroom(step.kind, entry.revision)) for step in steps],
        "situations": Situations(library).of(entry.revision),
        "statements": library.statements.filter(lessons=entry.lesson),
    }
    return page(request, library, "content/programme/lesson.html", context)


@require_GET
def plan(request: HttpRequest, library_id: int, lesson_id: int) -> HttpResponse:
    library = browsed(request, library_id)
    entry = access.lesson(request, library, lesson_id)
    paper = Paper.LETTER if request.GET.get("paper") == Paper.LETTER else Paper.A4
    without = [tag for tag in Tag.values if tag in request.GET.getlist("without")]
    return _download(printing.plan_pdf(library, entry, paper, without), entry.words.title)


@require_GET
def home_note(request: HttpRequest, library_id: int, lesson_id: int) -> HttpResponse:
    library = browsed(request, library_id)
    entry = access.lesson(request, library, lesson_id)
    revision = entry.revision
    offered = {revision.language: revision.language} | Language.offered(library.pk)
    languages = {
        code: name for code, name in offered.items() if "home" in revision.passages_in(code)
    }
    form = HomeNotesForm(request.GET, languages)
    if form.is_valid():
        pdf = printing.home_notes_pdf(revision, form.counts, form.cleaned_data["paper"])
        return _download(pdf, f"{gettext('Note for families')} {entry.words.title}")
    notes = [(name, home_notes.home_note(revision, code)) for code, name in languages.items()]
    context = {"entry": entry, "form": form, "notes": notes}
    return page(request, library, "content/programme/home_note.html", context)


def _download(pdf: bytes, title: str) -> HttpResponse:
    name = f"{slugify(title, allow_unicode=True) or 'lesson'}.pdf"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(pdf, content_type="application/pdf", headers=headers)
