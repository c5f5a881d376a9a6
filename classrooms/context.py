from typing import Any

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, Any]:
    """`membership` is set by `access.member`, and decides what the navigation offers."""
    return {"membership": getattr(request, "membership", None), "is_demo": settings.IS_DEMO}
