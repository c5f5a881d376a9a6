"""One card: reading, writing and translating it."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from content.curation import access, advice, history
from content.curation.actions import cards
from content.curation.actions.revisions import Words
from content.curation.catalogue import Entry
from content.curation.forms.cards import CardForm, TranslationForm
from content.curation.forms.fields import MAX_LENGTH
from content.curation.forms.versioned import VersionedCardForm
from content.curation.search import Translated, next_to_translate, translation_states
from content.curation.views.common import entry_numbered, posted, version_seen
from content.lib.feedback import form_errors, reporting
from content.models import Card, Language, Library

F = TypeVar("F", bound=VersionedCardForm)


def new_card(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.curated(request, library_id)
    saved, context = _edit(request, lambda data: CardForm(data, library, None))
    if saved:
        return redirect("card", library.pk, saved.number)
    context["form"].initial["theme"] = request.GET.get("theme")
    return access.page(request, library, "content/curation/edit.html", context)


def card(request: HttpRequest, library_id: int, number: int) -> HttpResponse:
    library = access.browsed(request, library_id)
    entry = entry_numbered(request, library, number)
    if not access.may_curate(request, library):
        if request.method == "POST":
            raise Http404
        return access.page(request, library, "content/curation/read.html", {"entry": entry})
    saved, context = _edit(request, lambda data: CardForm(data, library, entry))
    if saved:
        return redirect("card", library.pk, number)
    context |= {
        "translations": _translations(library, entry),
        "events": history.events(library, history.changes(library).filter(card=entry.card)),
    }
    return access.page(request, library, "content/curation/edit.html", context)


def translate(request: HttpRequest, library_id: int, number: int, language: str) -> HttpResponse:
    library = access.curated(request, library_id)
    entry = entry_numbered(request, library, number)
    if (name := Language.offered(library.pk).get(language)) is None:
        raise Http404
    saved, context = _edit(request, lambda data: TranslationForm(data, library, entry, language))
    if not saved:
        context |= {"language": language, "language_name": name}
        return access.page(request, library, "content/curation/translate.html", context)
    if "next" in request.POST:
        if later := next_to_translate(library, language, after=number):
            return redirect("card-translate", library.pk, later, language)
        return redirect("card-languages", library.pk)
    return redirect("card", library.pk, number)


@require_POST
def delete_card(request: HttpRequest, library_id: int, number: int) -> HttpResponse:
    library = access.curated(request, library_id)
    found = entry_numbered(request, library, number).card
    with reporting(request, gettext("Card %(number)s is deleted.") % {"number": number}):
        cards.delete_card(library, found, version_seen(request))
        return redirect("cards", library.pk)
    return redirect("card", library.pk, number)


@require_POST
def preview(request: HttpRequest, library_id: int) -> HttpResponse:
    """A situation as typed so far, with its warnings. `prefix` picks it out of its form."""
    library = access.browsed(request, library_id)
    prefix, situation = request.GET.get("prefix", ""), request.GET.get("situation", "")
    text, question, language = (
        request.POST.get(prefix + name, "").strip()[:MAX_LENGTH]
        for name in ("text", "question", "language")
    )
    words = Words(text, question, language=language or request.GET.get("language", "en"))
    situation_id = int(situation) if situation.isdecimal() and len(situation) < 19 else None
    adviser = advice.Adviser(library, with_drafts=access.may_curate(request, library))
    context = {"words": words, "warnings": adviser.warnings(words, situation_id)}
    return render(request, "content/curation/preview.html", context)


def _edit(request: HttpRequest, form_for: Callable[[Any], F]) -> tuple[Card | None, dict[str, Any]]:
    """Save a posted form. Returns the card if that worked, or else the page's context."""
    form, meanwhile = form_for(posted(request)), []
    if form.is_valid():
        with form_errors(form):
            if saved := form.save(request.user):
                done = gettext("Card %(number)s is saved.")
                messages.success(request, done % {"number": saved.number})
                return saved, {}
            stale, form = form, form_for(None)
            form.copy_edits_from(stale)
            meanwhile = stale.changes_missed()
    return None, {"form": form, "entry": form.entry, "meanwhile": meanwhile}


def _translations(library: Library, entry: Entry) -> list[tuple[str, str, Translated]]:
    """Each other language's code and name, with the state that most needs attention."""
    worst_first = (Translated.OUTDATED, Translated.MISSING, Translated.DONE)
    return [
        (code, name, min(translation_states(entry, code), key=worst_first.index))
        for code, name in Language.offered(library.pk).items()
        if any(line.revision.language != code for line in entry.lines)
    ]
