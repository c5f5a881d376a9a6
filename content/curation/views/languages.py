"""The languages of a library's pupils, and how far each has got."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from content.curation import access
from content.curation.actions import groupings
from content.curation.forms.groupings import LanguageForm
from content.curation.search import translation_counts
from content.curation.views.common import posted
from content.lib.feedback import submitted
from content.models import Language


def languages(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.curated(request, library_id)
    form = LanguageForm(posted(request))
    if submitted(form, lambda: groupings.add_language(library, **form.cleaned_data)):
        done = gettext("Pupils can now choose %(name)s. Translate the cards that they will play.")
        messages.success(request, done % form.cleaned_data)
        return redirect("card-languages", library.pk)
    counts = translation_counts(library)
    shipped = dict(settings.LANGUAGES)
    own = set(library.languages.exclude(code__in=shipped).values_list("code", flat=True))
    found = [
        (code, name, code in own, counts[code])
        for code, name in Language.offered(library.pk).items()
    ]
    context = {"form": form, "found": found, "shipped": shipped}
    return access.page(request, library, "content/curation/languages.html", context)


@require_POST
def remove_language(request: HttpRequest, library_id: int, language: str) -> HttpResponse:
    library = access.curated(request, library_id)
    found = get_object_or_404(library.languages, code=language)
    groupings.remove_language(found)
    done = gettext("%(name)s is no longer offered. Add it again to get its translations back.")
    messages.success(request, done % {"name": found})
    return redirect("card-languages", library.pk)
