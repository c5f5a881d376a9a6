"""Proposing and flagging, and the curators' queue."""

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from content.curation import access
from content.curation.actions import suggestions
from content.curation.forms.fields import words_in
from content.curation.forms.suggestions import (
    AnswerForm,
    FlagAnswerForm,
    FlagForm,
    ProposalAnswerForm,
    ProposalForm,
)
from content.curation.views.common import entry_numbered, page_of_cards, posted
from content.lib.feedback import reporting, require_valid, submitted
from content.lib.languages import current_language
from content.models import Status, Suggestion, Theme, Translation

MAX_ANSWERS_SHOWN = 50


@require_http_methods(["GET", "POST"])
def queue(request: HttpRequest, library_id: int) -> HttpResponse:
    """Curators see everyone's suggestions, and a teacher her own.

    Once a browser has shown the page, it posts here to mark the answers as seen.
    """
    library = access.browsed(request, library_id)
    if request.method == "POST":
        suggestions.mark_answers_seen(library, request.user)
        return HttpResponse(status=204)
    found = library.suggestions.select_related("author", "decided_by", "revision__situation__card")
    language = current_language()
    shown = Translation.objects.filter(language=language)
    found = found.prefetch_related(Prefetch("revision__translations", shown))
    in_review = library.card_set.filter(status=Status.REVIEW).values_list("number", flat=True)
    if not access.may_curate(request, library):
        found, in_review = found.filter(author=request.user.pk), in_review.none()
    context = {
        "open": found.filter(outcome=Suggestion.Outcome.WAITING),
        "answered": found.exclude(outcome=Suggestion.Outcome.WAITING).reverse()[:MAX_ANSWERS_SHOWN],
        **page_of_cards(request, library, in_review, language),
        "has_unseen_answers": suggestions.unseen_answers(library, request.user).exists(),
    }
    return access.page(request, library, "content/curation/queue.html", context)


def propose(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.browsed(request, library_id)
    form = ProposalForm(posted(request), library)
    if form.is_valid():
        data = form.cleaned_data
        theme = Theme.objects.get(pk=data["theme"])
        suggestions.propose(library, request.user, words_in(data), theme, data["note"])
        messages.success(request, gettext("Thank you. The curators’ answer will appear here."))
        return redirect("suggestions", library.pk)
    return access.page(request, library, "content/curation/propose.html", {"form": form})


@require_POST
def flag(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.browsed(request, library_id)
    form = FlagForm(request.POST)
    with reporting(request):
        require_valid(form)
        data = form.cleaned_data
        done = suggestions.flag(library, request.user, data["revision"], data["note"])
        messages.success(request, done)
    return redirect("suggestions", library.pk)


def review(request: HttpRequest, library_id: int, suggestion_id: int) -> HttpResponse:
    library = access.curated(request, library_id)
    suggestion = get_object_or_404(library.suggestions, pk=suggestion_id)
    if not suggestion.is_waiting:
        messages.info(request, gettext("Another curator has already answered this."))
        return redirect("suggestions", library.pk)
    form: AnswerForm
    entry = line = None
    if flagged := suggestion.revision:
        entry = entry_numbered(request, library, flagged.situation.card.number)
        line = next(each for each in entry.lines if each.situation == flagged.situation)
        form = FlagAnswerForm(posted(request), suggestion)
    else:
        form = ProposalAnswerForm(posted(request), suggestion)
    if submitted(form, lambda: form.save(request.user)):
        messages.success(request, gettext("Saved. The teacher can see your answer."))
        return redirect("suggestions", library.pk)
    context = {
        "suggestion": suggestion,
        "other_flags": suggestions.answered_with(suggestion),
        "form": form,
        "entry": entry,
        "line": line,
    }
    return access.page(request, library, "content/curation/review.html", context)
