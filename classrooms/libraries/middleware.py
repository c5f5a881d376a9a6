from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from classrooms import access
from classrooms.models import School


class SchoolOfLibrary(MiddlewareMixin):
    """Gives the pages of a school's library that school's navigation and time zone."""

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> None:
        if "library_id" in kwargs and request.user.is_authenticated:
            own = School.objects.filter(memberships__user=access.staff(request))
            if school := own.filter(library_id=kwargs["library_id"]).first():
                access.member(request, school.pk)
