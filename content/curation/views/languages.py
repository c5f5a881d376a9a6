"""The languages of a library's pupils, and how far each has got."""

from collections import Counter

from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from content.curation import access, catalogue
from content.curation.actions import groupings
from content.curation.forms.groupings import LanguageForm
from content.curation.search import translation_state
from content.curation.views.common import posted
from content.lib.feedback import submitted
from content.models import Language, Status


def languages(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.curated(request, library_id)
    form = LanguageForm(posted(request))
    if submitted(form, lambda: groupings.add_language(library, **form.cleaned_data)):
        done = gettext("Pupils can now choose %(name)s. Translate the cards that they will play.")
        messages.success(request, done % form.cleaned_data)
        return redirect("card-languages", library.pk)
    in_play = catalogue.entries(library, Q(status=Status.PUBLISHED))
    revisions = [line.revision for entry in in_play for line in entry.lines if not line.is_hidden]
    shipped = dict(settings.LANGUAGES)
    own = set(library.languages.exclude(code__in=shipped).values_list("code", flat=True))
    found = [
        (code, name, code in own, Counter(translation_state(each, code) for each in revisions))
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
