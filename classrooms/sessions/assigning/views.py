"""Assigning, repeating and editing a session, and trying a game alone."""

import json
import secrets
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from classrooms import access
from classrooms.models import Class, Membership, Role, Session
from classrooms.sessions import durations
from classrooms.sessions.assigning import actions
from classrooms.sessions.assigning.forms import SessionForm, TableForm
from classrooms.sessions.options import options_form
from classrooms.sessions.running.runners import game_runner
from content.lib.feedback import reporting
from content.lib.languages import current_language
from games.kits import DEFAULT_KIT, KITS
from games.kits.base import Kit, OptionsForm
from games.tables.actions import devices
from games.tables.actions.practice import start_practice

# A repeated session asks for these again: another class, or another day, may differ.
CONFIRMATIONS = ("adult_present", "override_age")


def _kit(request: HttpRequest) -> Kit:
    if kit := KITS.get(request.GET.get("game", DEFAULT_KIT.rules.slug)):
        return kit
    raise Http404


def _options(request: HttpRequest, form: TableForm, initial: dict[str, Any]) -> OptionsForm:
    if pinned := request.GET.getlist("pinned"):  # ticked in a list of cards
        initial = initial | {"pinned": pinned}
    return form.kit.options_form(
        request.POST or None,
        initial=initial,
        library=form.membership.school.library,
        age=form.youngest(),
        seats=form.seats(),
    )


def _is_complete(request: HttpRequest, form: TableForm, options: OptionsForm) -> bool:
    """An htmx request only asks for the preview to be brought up to date."""
    return not request.htmx and all([form.is_valid(), options.is_valid()])  # type: ignore[attr-defined]


def _estimate(form: TableForm, options: OptionsForm) -> durations.Estimate:
    """From the numbers typed so far."""
    numbers = {}
    for each in options:
        if isinstance(each.field, forms.IntegerField):
            with suppress(forms.ValidationError):
                numbers[each.name] = each.field.clean(each.value())
    return durations.estimate(form.membership.school, form.kit, numbers, form.seats())


def _page(
    request: HttpRequest, form: TableForm, options: OptionsForm, mode: str, **extra: Any
) -> HttpResponse:
    is_preview = request.htmx  # type: ignore[attr-defined]
    template = "classrooms/sessions/" + ("preview.html" if is_preview else "assign.html")
    context = {"form": form, "options": options, "mode": mode, "kits": KITS, **extra}
    if mode != "practice":
        context["estimate"] = _estimate(form, options)
    return render(request, template, context)


def _fields(form: SessionForm, options: OptionsForm) -> dict[str, Any]:
    names = ("table_size", "seating", "time_limit", "planned_for")
    return {
        **{name: form.cleaned_data[name] for name in names},
        "mode": form.chosen_mode(),
        "age": form.youngest(),
        "options": options.options(),
        "summary": options.summary(),
    }


def _as_initial(session: Session) -> dict[str, Any]:
    names = ("table_size", "seating", "age", "mode", "time_limit")
    return {name: getattr(session, name) for name in names}


def _for_class(
    fields: dict[str, Any], school_class: Class | None, seen: set[str]
) -> dict[str, Any]:
    """The class's own subjects are left out too, unless she saw them ticked and unticked them."""
    options = fields["options"]
    if school_class and "excluded_tags" in options:
        tags = {*options["excluded_tags"], *(set(school_class.excluded_tags) - seen)}
        return fields | {"options": options | {"excluded_tags": sorted(tags)}}
    return fields


def _repeated(request: HttpRequest, membership: Membership) -> Session | None:
    pk = request.GET.get("repeat", "")
    if pk.isascii() and pk.isdecimal():
        return get_object_or_404(access.moderated_sessions(membership), pk=pk)
    return None


def assign(request: HttpRequest, school_id: int) -> HttpResponse:
    membership = access.member(request, school_id, Role.TEACHER)
    kit, is_quick = _kit(request), "quick" in request.GET
    initial: dict[str, Any] = (
        {"classes": request.GET.getlist("class")} if "class" in request.GET else {}
    )
    chosen: dict[str, Any] = {}
    if earlier := _repeated(request, membership):
        kit, is_quick = earlier.kit, earlier.school_class is None
        initial = {**_as_initial(earlier), "classes": [earlier.school_class_id]}
        chosen = {key: value for key, value in earlier.options.items() if key not in CONFIRMATIONS}
    form = SessionForm(
        request.POST or None, initial=initial, membership=membership, kit=kit, is_quick=is_quick
    )
    seen = form.first_excluded_tags()
    chosen["excluded_tags"] = sorted({*chosen.get("excluded_tags", ()), *seen})
    options = _options(request, form, chosen)
    if not _is_complete(request, form, options):
        return _page(request, form, options, "quick" if is_quick else "class")
    school, fields = membership.school, _fields(form, options)
    classes = form.cleaned_data.get("classes", [None])
    is_now = "now" in request.POST and len(classes) == 1 and fields["planned_for"] == school.today()
    done = ngettext(
        "%(count)s session is assigned.", "%(count)s sessions are assigned.", len(classes)
    )
    sessions = []
    with reporting(request, "" if is_now else done % {"count": len(classes)}), transaction.atomic():
        for each in classes:
            own = _for_class(fields, each, seen)
            sessions.append(
                actions.assign(school, membership.user, each, game=kit.rules.slug, **own)
            )
    if is_now and sessions:
        with reporting(request):  # if it cannot open, it stays assigned for her to edit
            game_runner(sessions[0]).open()
        return redirect(sessions[0])
    return redirect("school", school_id)


def edit(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.moderated_session(request, session_id)
    if session.lesson_revision_id:
        messages.error(request, gettext("A lesson chooses its own game, so it cannot be edited."))
        return redirect(session)
    if session.has_started:
        messages.error(request, gettext("The session has started, so it can no longer be edited."))
        return redirect(session)
    form = SessionForm(
        request.POST or None,
        initial={**_as_initial(session), "planned_for": session.planned_for},
        membership=access.member(request, session.school_id),
        kit=session.kit,
        is_quick=session.school_class is None,
        session=session,
    )
    options = _options(request, form, session.options)
    if not _is_complete(request, form, options):
        return _page(request, form, options, "edit", session=session)
    with reporting(request):
        actions.revise(session, **_fields(form, options))
    return redirect(session)


@require_POST
def cancel(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.moderated_session(request, session_id)
    with reporting(request, gettext("The session is cancelled.")):
        actions.cancel(session)
    return redirect("school", session.school_id)


def situations(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.moderated_session(request, session_id)
    options = options_form(session)
    if session.has_started:
        setups = session.room.tables.values_list("setup", flat=True)
        options.show_dealt(
            [json.loads(each)["options"] for each in setups], session.withdrawn_cards
        )
    context = {"session": session, "options": options, "read_only": True}
    return render(request, "classrooms/sessions/material.html", context)


def practice(request: HttpRequest, school_id: int) -> HttpResponse:
    membership = access.member(request, school_id)
    kit, library = _kit(request), membership.school.library
    form = TableForm(request.POST or None, membership=membership, kit=kit)
    options = _options(request, form, {**kit.builtin_options(), "adult_present": True})
    if not _is_complete(request, form, options):
        return _page(request, form, options, "practice")
    chosen = options.options()
    chosen["hand"] = kit.hand(library, chosen, secrets.randbits(62))
    token = start_practice(
        kit.rules.slug,
        kit.material(library, chosen),
        library=library,
        seats=form.seats(),
        name=str(membership.user)[:40],
        language=current_language(),
    )
    response = redirect("play")
    devices.set_cookie(response, token, age=None)
    return response
