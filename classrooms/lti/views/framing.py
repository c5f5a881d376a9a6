"""The few pages that a platform may show in a frame, where browsers allow no cookie."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from csp.decorators import csp_replace
from django.contrib.auth.decorators import login_not_required
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt

# A platform's pages are often at another address than any that it registered.
ANY_SITE = ["*"]

View = TypeVar("View", bound=Callable[..., Any])


def posts_to_any_site(view: View) -> View:
    return cast(View, csp_replace({"form-action": ANY_SITE})(view))


def for_frames(view: View) -> View:
    """Any site may frame such a view or post to it, so it must trust no cookie."""
    framed = csp_replace({"frame-ancestors": ANY_SITE, "form-action": ANY_SITE})(view)
    return cast(View, login_not_required(csrf_exempt(never_cache(xframe_options_exempt(framed)))))
