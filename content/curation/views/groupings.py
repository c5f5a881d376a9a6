"""Collections, themes and categories."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_GET

from content.curation import access, catalogue
from content.curation.forms.groupings import CategoryForm, CollectionForm, GroupingForm, ThemeForm
from content.curation.views.common import page_of_cards, posted, readable
from content.lib.feedback import reporting, submitted
from content.lib.languages import current_language
from content.models import Category, Collection, Library, Theme


@require_GET
def collections(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.browsed(request, library_id)
    found = Collection.objects.filter(library.sees()).annotate(size=Count("cards")).order_by("pk")
    return access.page(request, library, "content/curation/collections.html", {"found": found})


@require_GET
def collection(request: HttpRequest, library_id: int, collection_id: int) -> HttpResponse:
    library = access.browsed(request, library_id)
    found = get_object_or_404(Collection, library.sees(), pk=collection_id)
    numbers = readable(request, library).filter(collections=found).values_list("number", flat=True)
    context = {"collection": found} | page_of_cards(request, library, numbers, current_language())
    return access.page(request, library, "content/curation/collection.html", context)


def edit_collection(
    request: HttpRequest, library_id: int, collection_id: int | None = None
) -> HttpResponse:
    library = access.curated(request, library_id)
    seen = {str(each.pk): each for each in Collection.objects.filter(library.sees())}
    row, copied = _own(Collection, library, collection_id), seen.get(request.GET.get("copy", ""))
    form = CollectionForm(posted(request), library, row, copied)
    return _edit(request, form, gettext("New collection"), "collections")


@require_GET
def themes(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.curated(request, library_id)
    sizes = Counter(catalogue.cards(library).values_list("theme", flat=True))
    categories = list(Category.objects.filter(library.sees()))
    found = [
        (theme, sizes[theme.pk], [each for each in categories if each.theme_id == theme.pk])
        for theme in Theme.objects.filter(library.sees())
    ]
    return access.page(request, library, "content/curation/themes.html", {"found": found})


def edit_theme(request: HttpRequest, library_id: int, theme_id: int | None = None) -> HttpResponse:
    library = access.curated(request, library_id)
    form = ThemeForm(posted(request), library, _own(Theme, library, theme_id))
    return _edit(request, form, gettext("New theme"), "themes")


def edit_category(
    request: HttpRequest, library_id: int, category_id: int | None = None
) -> HttpResponse:
    library = access.curated(request, library_id)
    form = CategoryForm(posted(request), library, _own(Category, library, category_id))
    return _edit(request, form, gettext("New category"), "themes")


def _own(model: Any, library: Library, pk: int | None) -> Any:
    return model() if pk is None else get_object_or_404(model, library=library, pk=pk)


def _edit(request: HttpRequest, form: GroupingForm, title_if_new: str, back: str) -> HttpResponse:
    library, row = form.library, form.row
    title = str(row) if row.pk else title_if_new
    if "delete" in request.POST and row.pk:
        with reporting(request, gettext("%(name)s is deleted.") % {"name": row}):
            form.delete()
            return redirect(back, library.pk)
        return redirect(request.path)
    if submitted(form, form.save):
        messages.success(request, gettext("%(name)s is saved.") % {"name": row})
        return redirect(back, library.pk)
    context = {"form": form, "title": title, "back": back}
    return access.page(request, library, "content/curation/grouping.html", context)
