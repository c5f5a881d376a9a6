from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext
from django.views.decorators.http import require_GET

from content.curation import access
from content.printing.forms import NumberCardsForm, PrintForm
from content.printing.number_cards import number_cards_pdf
from content.printing.pack import Printable, pack_pdf
from content.signals import printing_cards


@require_GET
def print_and_play(request: HttpRequest, library_id: int, game: Printable) -> HttpResponse:
    """A link may give just `source`, to open the form with those cards chosen."""
    library = access.browsed(request, library_id)
    sent = request.GET if "paper" in request.GET else None
    answers = printing_cards.send(None, user=request.user, library=library)
    avoided = [tag for _receiver, tags in answers for tag in tags or ()]
    initial = {"source": request.GET.get("source"), "excluded_tags": avoided}
    form = PrintForm(sent, library=library, initial=initial)
    numbers = NumberCardsForm(request.GET if "cards-paper" in request.GET else None)
    if numbers.is_valid():
        name = slugify(gettext("Numbered feeling cards"), allow_unicode=True)
        return _download(number_cards_pdf(game, **numbers.cleaned_data), name)
    if not form.is_valid():
        context = {"form": form, "numbers": numbers}
        return access.page(request, library, "content/printing/print.html", context)
    options = {name: form.cleaned_data[name] for name in ("language", "paper", "cards_only")}
    name = slugify(f"{game.slug} {form.chosen} {options['language']}", allow_unicode=True)
    return _download(pack_pdf(game, form.chosen, form.cards, **options), name)


def _download(pdf: bytes, name: str) -> HttpResponse:
    return HttpResponse(
        pdf,
        content_type="application/pdf",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.pdf")},
    )
