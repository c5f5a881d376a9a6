"""Which language a visitor reads: their own choice, or else their browser's."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseRedirect
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import redirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation.trans_real import parse_accept_lang_header
from django.views.decorators.http import require_POST

from classrooms.models import User
from classrooms.staff.actions import accounts
from content.lib.languages import interface_language, staff_language
from games.tables.actions.devices import COOKIE_AGE


def chosen_on_device(request: HttpRequest) -> str:
    """Empty if nobody has used the language switch in this browser today."""
    return interface_language(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""), "")


def language_of(request: HttpRequest) -> str:
    """For a staff page: the account's language, the switch's, or the browser's best."""
    own = request.user.language if isinstance(request.user, User) else ""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    wishes = (own, chosen_on_device(request), *(code.partition("-")[0] for code, _q in accepted))
    return next((code for code in wishes if staff_language(code, "")), settings.LANGUAGE_CODE)


def pupils_language_of(request: HttpRequest) -> str:
    """For a pupil's page, on which a teacher may be signed in."""
    own = request.user.language if isinstance(request.user, User) else ""
    chosen = chosen_on_device(request) or interface_language(own, "")
    return chosen or translation.get_language_from_request(request)


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """Until a view is found, for an error page: whoever is not signed in may be a pupil."""
        _activate(request, is_for_pupils=not isinstance(request.user, User))

    def process_view(self, request: HttpRequest, view: Callable[..., object], *_: object) -> None:
        is_for_pupils = getattr(view, "is_for_pupils", False)
        if is_for_pupils == isinstance(request.user, User):  # not the reader that was expected
            _activate(request, is_for_pupils=is_for_pupils)

    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        if isinstance(request.user, User):  # her error page has the staff's menus
            _activate(request, is_for_pupils=False)


def _activate(request: HttpRequest, *, is_for_pupils: bool) -> None:
    """Also gives the page's language switch its choices, as `request.languages`."""
    offered = settings.LANGUAGES if is_for_pupils else settings.STAFF_LANGUAGES
    request.languages = offered  # type: ignore[attr-defined]
    request.LANGUAGE_CODE = pupils_language_of(request) if is_for_pupils else language_of(request)
    translation.activate(request.LANGUAGE_CODE)


@login_not_required
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    language = interface_language(request.POST.get("interface", ""), "")
    if not language:
        offered = ", ".join(dict(settings.LANGUAGES))
        return HttpResponseBadRequest(f"The language must be one of: {offered}.")
    if isinstance(request.user, User) and staff_language(language, ""):
        accounts.choose_language(request.user, language)
    back = request.POST.get("back", "")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host())
    response = HttpResponseRedirect(back) if is_ours else redirect("home")
    # A school's tablet has another pupil tomorrow, so this lasts a day. An account remembers.
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=COOKIE_AGE,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response
