"""A school's picture packs. Teachers look; curators change."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from content.curation import access
from content.errors import NotPossible
from content.models import Library, Pack, Picture
from content.pictures import actions
from content.pictures.forms import DescriptionForm, PackForm, UploadForm, WaitingForm


def _school_library(request: HttpRequest, library_id: int) -> Library:
    """Uploads belong to one school, so the built-in library takes none."""
    library = access.curated(request, library_id)
    if library.is_builtin:
        raise Http404
    return library


def _own_pack(request: HttpRequest, library_id: int, pack_id: int) -> Pack:
    return get_object_or_404(Pack, library=_school_library(request, library_id), pk=pack_id)


def _own_picture(request: HttpRequest, library_id: int, picture_id: int) -> Picture:
    library = _school_library(request, library_id)
    return get_object_or_404(Picture, pack__library=library, pk=picture_id)


@login_required
def packs(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.browsed(request, library_id)
    form = PackForm(request.POST if request.method == "POST" else None, library=library)
    if form.is_bound:
        _school_library(request, library_id)
    if form.is_valid():
        return redirect("pack", library_id, actions.create_pack(library, **form.cleaned_data).pk)
    size = Count("pictures", filter=Q(pictures__is_retired=False))
    found = Pack.objects.filter(library.sees()).annotate(size=size).select_related("library")
    context = {"packs": found.order_by("pk"), "form": form}
    return access.page(request, library, "content/pictures/packs.html", context)


@login_required
def pack(request: HttpRequest, library_id: int, pack_id: int) -> HttpResponse:
    library = access.browsed(request, library_id)
    shown = get_object_or_404(Pack.objects.filter(library.sees()), pk=pack_id)
    if request.method != "POST":
        return _pack_page(request, library, shown)
    shown = _own_pack(request, library_id, pack_id)
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _pack_page(request, library, shown, form=form)
    for refusal in actions.add_files(shown, form.cleaned_data["pictures"]):
        messages.error(request, refusal)
    return redirect("pack", library_id, pack_id)


@login_required
@require_POST
def describe_waiting(request: HttpRequest, library_id: int, pack_id: int) -> HttpResponse:
    shown = _own_pack(request, library_id, pack_id)
    waiting = _waiting(shown, request.POST)
    if not all(form.is_valid() for form in waiting):
        return _pack_page(request, shown.library, shown, undescribed=waiting)
    for form in waiting:
        if form.cleaned_data["delete"]:
            actions.remove(form.picture)
        elif description := form.cleaned_data["description"]:
            actions.describe(form.picture, description)
    messages.success(request, gettext("Saved."))
    return redirect("pack", library_id, pack_id)


def _waiting(shown: Pack, data: QueryDict | None = None) -> list[WaitingForm]:
    return [WaitingForm(data, picture) for picture in shown.pictures.filter(description="")]


def _pack_page(
    request: HttpRequest, library: Library, shown: Pack, **bound_forms: object
) -> HttpResponse:
    described = shown.pictures.exclude(description="")
    pictures = list(described.order_by("pk" if shown.library.is_builtin else "-pk"))
    context = {
        "pack": shown,
        "form": UploadForm(),
        "undescribed": _waiting(shown),
        "may_change": not shown.library.is_builtin and access.may_curate(request, library),
        "pictures": [each for each in pictures if not each.is_retired],
        "retired": [each for each in pictures if each.is_retired],
    }
    return access.page(request, library, "content/pictures/pack.html", context | bound_forms)


@login_required
def rename_pack(request: HttpRequest, library_id: int, pack_id: int) -> HttpResponse:
    shown = _own_pack(request, library_id, pack_id)
    form = PackForm(request.POST or None, library=shown.library, pack=shown)
    if form.is_valid():
        actions.rename_pack(shown, **form.cleaned_data)
        return redirect("pack", library_id, pack_id)
    context = {"pack": shown, "form": form}
    return access.page(request, shown.library, "content/pictures/edit.html", context)


@login_required
@require_POST
def delete_pack(request: HttpRequest, library_id: int, pack_id: int) -> HttpResponse:
    try:
        actions.delete_pack(_own_pack(request, library_id, pack_id))
    except NotPossible as error:
        messages.error(request, str(error))
        return redirect("pack", library_id, pack_id)
    messages.success(request, gettext("The pack is deleted."))
    return redirect("packs", library_id)


@login_required
def describe(request: HttpRequest, library_id: int, picture_id: int) -> HttpResponse:
    picture = _own_picture(request, library_id, picture_id)
    form = DescriptionForm(request.POST or None, initial={"description": picture.description})
    if form.is_valid():
        actions.describe(picture, **form.cleaned_data)
        messages.success(request, gettext("The description is saved."))
        return redirect("pack", library_id, picture.pack_id)
    context = {"pack": picture.pack, "picture": picture, "form": form}
    return access.page(request, picture.pack.library, "content/pictures/edit.html", context)


@login_required
@require_POST
def remove(request: HttpRequest, library_id: int, picture_id: int) -> HttpResponse:
    picture = _own_picture(request, library_id, picture_id)
    if actions.remove(picture):
        messages.success(request, gettext("The picture is deleted."))
    else:
        message = gettext("A game holds that picture, so it is retired: no new game will use it.")
        messages.success(request, message)
    return redirect("pack", library_id, picture.pack_id)


@login_required
@require_POST
def restore(request: HttpRequest, library_id: int, picture_id: int) -> HttpResponse:
    picture = _own_picture(request, library_id, picture_id)
    actions.restore(picture)
    messages.success(request, gettext("The picture is back in its pack."))
    return redirect("pack", library_id, picture.pack_id)
