from itertools import chain

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext, ngettext

from content.curation import access
from content.curation.views.common import posted
from content.lib.feedback import submitted
from content.models import Language, Library
from content.models.phrases import Phrasebook
from content.phrases import actions, originals, sheet
from content.phrases.forms import MAX_PROBLEMS, PhrasesForm, SheetForm

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def phrases(request: HttpRequest, library_id: int, language: str) -> HttpResponse:
    library = access.curated(request, library_id)
    name, parts = _name_of(library, language), originals.by_part()
    if (part := request.GET.get("part", originals.FEELINGS)) not in parts:
        raise Http404
    known = Phrasebook.in_force(library.pk, language)
    form = PhrasesForm(posted(request), language, parts[part], known)
    if submitted(form, lambda: actions.save(library, language, form.changes())):
        messages.success(request, gettext("The translations are saved."))
        return redirect(request.get_full_path())
    progress = [
        (slug, label, sum(each in known for each in parts[slug]), len(parts[slug]))
        for slug, label in originals.PARTS.items()
    ]
    context = {"code": language, "name": name, "form": form, "part": part, "progress": progress}
    return access.page(request, library, "content/phrases/phrases.html", context)


def spreadsheet(request: HttpRequest, library_id: int, language: str) -> HttpResponse:
    library = access.curated(request, library_id)
    name, english = _name_of(library, language), list(chain(*originals.by_part().values()))
    if "download" in request.GET:
        data = sheet.as_xlsx(name, english, Phrasebook.in_force(library.pk, language))
        disposition = content_disposition_header(True, f"feelroom-{language}.xlsx")
        return HttpResponse(data, XLSX, headers={"Content-Disposition": disposition})
    form = SheetForm(posted(request), request.FILES or None, english)
    if submitted(
        form, lambda: actions.save(library, language, form.cleaned_data["file"].translations)
    ):
        _report(request, form.cleaned_data["file"])
        return redirect("phrases", library.pk, language)
    context = {"code": language, "name": name, "form": form}
    return access.page(request, library, "content/phrases/spreadsheet.html", context)


def _name_of(library: Library, language: str) -> str:
    """Of a language that curators have added. A shipped one has its catalogue."""
    name = Language.offered(library.pk).get(language)
    if name is None or language in dict(settings.LANGUAGES):
        raise Http404
    return name


def _report(request: HttpRequest, found: sheet.Reading) -> None:
    count = len(found.translations)
    saved = ngettext("%(count)s translation is saved.", "%(count)s translations are saved.", count)
    messages.success(request, saved % {"count": count})
    if rows := found.unknown:
        listed = ", ".join(map(str, rows[:MAX_PROBLEMS])) + ("…" if rows[MAX_PROBLEMS:] else "")
        left = gettext("These rows were left out, as no screen has their English: %(rows)s")
        messages.warning(request, left % {"rows": listed})
