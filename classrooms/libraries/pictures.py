"""Serving a school's own pictures, to its staff and to those who play or run its sessions."""

from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from classrooms import access, passes
from classrooms.models import School
from content.models import Picture
from games.tables.actions import devices

CACHE_SECONDS = 3600


@login_not_required
@require_safe
def picture(request: HttpRequest, picture_slug: str) -> FileResponse:
    found = get_object_or_404(Picture.objects.select_related("pack"), slug=picture_slug)
    school = get_object_or_404(School, library=found.pack.library_id)
    device = devices.find(request.COOKIES)
    is_playing = device and school.sessions.filter(room=device.room_id).exists()
    if not (is_playing or passes.holds_any(request, school)):
        access.member(request, school.pk)
    try:
        response = FileResponse(found.upload.open("rb"), content_type="image/jpeg")
    except FileNotFoundError as error:
        raise Http404 from error
    patch_cache_control(response, private=True, max_age=CACHE_SECONDS)
    return response
