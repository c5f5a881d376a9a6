"""Printing join cards, and replacing a lost one."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from classrooms import access
from classrooms.audit import actions as audit
from classrooms.classes.actions import cards
from classrooms.lan.join_address import join_address
from classrooms.lan.qr_codes import qr_code
from classrooms.models import Class, Support
from content import texts
from content.lib.feedback import reporting


@never_cache
def card_sheet(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.managed_class(request, class_id)
    if school_class.is_archived:
        return redirect("class", class_id)
    if request.method == "POST":
        with reporting(request):
            cards.use_cards(school_class, "use" in request.POST)
        return redirect("class-cards", class_id)
    address, only = join_address(request), request.GET.get("pupil")
    languages = _languages(school_class)
    sheet = [
        (
            pupil,
            f"{code[:4]} {code[4:]}",
            qr_code(f"{address.url}/card/{code}"),
            languages[pupil.pk],
        )
        for pupil in (school_class.pupils() if school_class.uses_join_cards else ())
        if (code := pupil.card_code) and not pupil.opted_out and only in (None, str(pupil.pk))
    ]
    if sheet:
        actor = access.staff(request)
        audit.log(school_class.school, actor, "join-cards-shown", school_class=school_class)
    context = {"class": school_class, "cards": sheet, "address": address, "only": only}
    return render(request, "classrooms/classes/cards.html", context)


def _languages(school_class: Class) -> dict[int, str]:
    """By pupil id: the one that was set for them, or else the school's."""
    school = school_class.school
    given = Support.objects.filter(pupil__in=school_class.pupils()).values_list("pupil", "language")
    found = {
        pk: texts.screen_language(code, school.language, school.library_id) for pk, code in given
    }
    return defaultdict(lambda: school.language, found)


@require_POST
def reissue(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    access.managed_class(request, class_id)
    with reporting(request, gettext("Here is the new card. The old one no longer works.")):
        cards.reissue_card(access.managed_pupil(request, pupil_id))
    return redirect(reverse("class-cards", args=[class_id], query={"pupil": pupil_id}))
