"""A class's own link, to copy, print or replace."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from classrooms import access
from classrooms.classes.actions.links import make_link
from classrooms.lan.join_address import join_address
from classrooms.lan.qr_codes import qr_code
from classrooms.models import ClassLink
from content.lib.feedback import reporting


@never_cache
def class_link(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.managed_class(request, class_id)
    if request.method == "POST":
        replace = "replace" in request.POST
        done = gettext("Here is the new link. The old one no longer works.") if replace else ""
        with reporting(request, done):
            make_link(school_class, replace=replace)
        return redirect("class-link", class_id)
    if school_class.is_archived:
        return redirect("class", class_id)
    address = join_address(request)
    context = {"class": school_class, "address": address}
    if link := ClassLink.objects.filter(school_class=school_class).first():
        url = f"{address.url}/class/{link.token}"
        context |= {"link": url, "qr": qr_code(url)}
    return render(request, "classrooms/classes/link.html", context)
