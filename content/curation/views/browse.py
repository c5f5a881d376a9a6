"""Finding cards, and acting on many at once."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_GET, require_POST
from django.views.decorators.vary import vary_on_headers

from content.curation import access, catalogue, labels
from content.curation.actions import bulk
from content.curation.forms.browse import BulkForm, SearchForm
from content.curation.views.common import page_of_cards, readable
from content.lib.feedback import reporting
from content.models import Library, Status

MAX_TICKED_IN_FULL = 12  # of the cards that were ticked on other pages


@require_GET
@vary_on_headers("HX-Request")
def cards(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.browsed(request, library_id)
    form, seen = _search_form(request, library), readable(request, library)
    search = form.search()
    context = page_of_cards(request, library, search.among(library, seen), search.language)
    sent = set(request.GET.getlist("card"))
    numbers = seen.values_list("number", flat=True) if sent else []
    ticked = {number for number in numbers if str(number) in sent}
    elsewhere = sorted(ticked.difference(context["page"]))
    context |= {"form": form, "ticked": ticked, "bulk": BulkForm(None, library)}
    if len(elsewhere) > MAX_TICKED_IN_FULL:
        context["ticked_numbers"] = elsewhere
    elif elsewhere:
        which = Q(number__in=elsewhere)
        context["ticked_earlier"] = catalogue.entries(library, which, search.language)
    template = "results" if request.headers.get("HX-Request") else "cards"
    return access.page(request, library, f"content/curation/{template}.html", context)


@require_POST
def many_cards(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.curated(request, library_id)
    form, numbers = BulkForm(request.POST, library), set(request.POST.getlist("card"))
    seen, found = catalogue.cards(library), []
    if counted := request.POST.get("all_found"):
        found = _search_form(request, library).search().among(library, seen)
    numbers.update(map(str, found))
    ticked = [card for card in seen if str(card.number) in numbers]
    if counted and counted != str(len(found)):
        message = gettext("The search now finds other cards, so nothing was changed. Check them.")
        messages.error(request, message)
    elif not ticked:
        messages.error(request, gettext("Tick at least one card first."))
    elif not form.is_valid():
        messages.error(request, str(form.errors["order"][0]))
    else:
        done = ngettext("Done, for %(count)s card.", "Done, for %(count)s cards.", len(ticked))
        with reporting(request, done % {"count": len(ticked)}):
            if flagged := bulk.apply(library, request.user, ticked, form.cleaned_data["order"]):
                warning = ngettext(
                    "A flagged situation stays hidden on card %(numbers)s. "
                    "Open the card to read it and release it.",
                    "Flagged situations stay hidden on cards %(numbers)s. "
                    "Open each card to read them and release them.",
                    len(flagged),
                )
                listed = ", ".join(str(card.number) for card in flagged)
                messages.warning(request, warning % {"numbers": listed})
    return redirect(reverse("cards", args=[library.pk], query=request.GET))


def _search_form(request: HttpRequest, library: Library) -> SearchForm:
    statuses = Status.choices
    if not access.may_curate(request, library):
        statuses = [each for each in statuses if each[0] in (Status.PUBLISHED, Status.RETIRED)]
    return SearchForm(request.GET, library, statuses)


@require_GET
def situation_options(request: HttpRequest, library_id: int) -> HttpResponse:
    """The suggestions under a field that chooses a situation. It sends what has been typed."""
    library = access.curated(request, library_id)
    typed = " ".join(request.GET.dict().values())  # the field may have any name
    context = {"options": labels.suggested(labels.of_situations(library), typed)}
    return render(request, "content/curation/situation_options.html", context)
