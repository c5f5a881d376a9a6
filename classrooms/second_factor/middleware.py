from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from classrooms import access
from classrooms.models import Membership
from classrooms.safeguarding.access import waiting_for
from classrooms.second_factor import asking_again
from classrooms.staff.middleware import keep_their_work

# A child who is waiting for an adult does not also wait for that adult to find a phone.
FOR_A_WAITING_CHILD = {"safeguarding", "talk-requests-waiting", "talk-request", "talk-request-seen"}


def _is_a_child_waiting(member: Membership) -> bool:
    return waiting_for(member).exists()


class SecondFactor(MiddlewareMixin):
    """Asks again on the routes marked for it, and leads those whom `access.member` turned away
    for want of a second factor to the page that sets one up."""

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if route in FOR_A_WAITING_CHILD:
            request.waives_second_factor = _is_a_child_waiting  # type: ignore[attr-defined]
        if asking_again.is_marked(route, request.method):
            return asking_again.ask_if_due(request, access.staff(request))
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 404 or not hasattr(request, "second_factor_needed"):
            return response
        return keep_their_work(request, needs_second_factor=True) or redirect("mfa_index")
