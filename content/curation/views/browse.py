from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from content.curation import access, catalogue


@login_required
def cards(request: HttpRequest, library_id: int) -> HttpResponse:
    library = access.browsed(request, library_id)
    context = {"entries": catalogue.entries(library)}
    return access.page(request, library, "content/curation/cards.html", context)
