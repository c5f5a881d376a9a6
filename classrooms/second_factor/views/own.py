"""A person's own second factor. allauth does the checking and storing."""

from typing import Any

from allauth.mfa.base.views import AuthenticateView
from allauth.mfa.recovery_codes.views import GenerateRecoveryCodesView
from allauth.mfa.totp.views import ActivateTOTPView
from allauth.mfa.webauthn.views import AddWebAuthnView
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from classrooms import access
from classrooms.second_factor import actions, factors
from classrooms.second_factor.factors import Type
from classrooms.second_factor.forms import AddAppForm, AddPasskeyForm, CodeForm


class SignInStep(AuthenticateView):  # type: ignore[misc]
    """Follows a password, a password link or single sign-on."""

    form_class = CodeForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        context["passkey_failed"] = self.webauthn_form.is_bound
        if factors.can_use_passkey(self.request, self.stage.login.user):
            context["passkey_options"] = context["js_data"]["request_options"]
        return context


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    user = access.staff(request)
    own = factors.of(user, Type.TOTP, Type.WEBAUTHN)
    context = {
        "factors": [(each, factors.is_readable(each)) for each in own],
        "has_app": any(each.type == Type.TOTP for each in own),
        "passkeys_work": factors.passkeys_work(request),
        "codes_left": len(factors.unused_codes(user)),
        "required_in": user.memberships.filter(school__requires_second_factor=True),
    }
    return render(request, "mfa/index.html", context)


def _page_of(view: Any, request: HttpRequest, **options: Any) -> HttpResponse:
    response: HttpResponse = view.as_view(**options)(request)
    return response


@never_cache
def add_app(request: HttpRequest) -> HttpResponse:
    if factors.of(access.staff(request), Type.TOTP).exists():
        return redirect("mfa_index")
    return _page_of(ActivateTOTPView, request, form_class=AddAppForm)


@never_cache
def add_passkey(request: HttpRequest) -> HttpResponse:
    if not factors.passkeys_work(request):
        return redirect("mfa_index")
    return _page_of(AddWebAuthnView, request, form_class=AddPasskeyForm)


@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    user = access.staff(request)
    for factor in factors.of(user, Type.TOTP, Type.WEBAUTHN):
        if str(factor.pk) == request.POST.get("factor"):
            actions.remove(user, factor)
            messages.success(request, gettext("It is removed, and no longer signs you in."))
    return redirect("mfa_index")


@require_safe
@never_cache
def recovery_codes(request: HttpRequest) -> HttpResponse:
    user = access.staff(request)
    if not user.has_second_factor():
        return redirect("mfa_index")
    return render(request, "mfa/recovery_codes.html", {"codes": factors.unused_codes(user)})


@require_POST
def new_recovery_codes(request: HttpRequest) -> HttpResponse:
    if not access.staff(request).has_second_factor():
        return redirect("mfa_index")
    return _page_of(GenerateRecoveryCodesView, request)
