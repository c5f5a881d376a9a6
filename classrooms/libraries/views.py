"""The library pages that need to know about schools or accounts."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET

from classrooms import access
from classrooms.libraries import actions, tallies
from classrooms.models import School, User
from content.curation import access as libraries
from content.curation import evidence
from content.lib.languages import current_language
from content.models import Library

FINDINGS_PER_PAGE = 50


class AccountForm(forms.Form):
    email = forms.EmailField(label=_("Email of someone who has an account"))

    def clean_email(self) -> User:
        if user := User.objects.filter(email__iexact=self.cleaned_data["email"]).first():
            return user
        raise forms.ValidationError(gettext("No account has that email. Invite them first."))


@require_GET
def card_evidence(request: HttpRequest, library_id: int) -> HttpResponse:
    library = libraries.curated(request, library_id)
    school = get_object_or_404(School, library=library)
    found = evidence.findings(library, tallies.by_revision(school), tallies.withdrawals(school))
    lens = request.GET.get("show", "")
    lens = lens if lens in evidence.Lens.values else evidence.Lens.ALL
    pages = Paginator(evidence.through(lens, found), FINDINGS_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    context = {
        "page": page,
        "lens": lens,
        "lenses": [(each, evidence.count(each, found)) for each in evidence.Lens],
        "findings": evidence.with_cards(library, page, current_language()),
        "limits": evidence,
    }
    return libraries.page(request, library, "content/curation/evidence.html", context)


@require_GET
def builtin_library(request: HttpRequest) -> HttpResponse:
    return redirect("cards", libraries.curated(request, Library.builtin().pk).pk)


def builtin_curators(request: HttpRequest) -> HttpResponse:
    access.operator(request)
    form = AccountForm(request.POST or None)
    if form.is_valid():
        actions.set_builtin_curator(form.cleaned_data["email"], "remove" not in request.POST)
        return redirect("builtin-curators")
    context = {"form": form, "curators": User.objects.filter(curates_builtin=True).order_by("name")}
    return libraries.page(request, Library.builtin(), "classrooms/builtin_curators.html", context)
