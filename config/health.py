from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from content.models import Library


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        ready = Library.objects.filter(is_builtin=True).exists()
    except DatabaseError:
        ready = False
    text = "ok" if ready else "the database is not ready"
    return HttpResponse(text, status=200 if ready else 503, content_type="text/plain")
