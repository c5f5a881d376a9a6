"""A lesson's step on the projector, and its notes on the teacher's phone."""

import math
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from classrooms.lessons.running.steps import Place
from classrooms.models import Session, VoiceCount
from classrooms.models.voice import MIN_ANSWERS
from classrooms.safeguarding.signposts import signpost
from content import texts
from content.lib.languages import current_language
from content.models import StepKind
from games.jinja import macros
from games.screens.parts import Parts

PHONE = "classrooms/lessons/phone.jinja"
WALL = "classrooms/lessons/projector.jinja"


def dashboard(request: HttpRequest, place: Place) -> Parts:
    session, page = place.session, macros(PHONE)
    if session.status == Session.Status.ENDED:
        shown = VoiceCount.objects.shown().filter(session=session).first()
        said = page.said(place.revision.get_voice_display(), shown, MIN_ANSWERS)
        return place.game.dashboard(request) | {"voice": said}
    if not session.is_open:
        return place.game.dashboard(request)
    game = place.game.dashboard(request) if place.is_play else place.game.between_steps(request)
    count = _count(place)
    return game | {
        "pager": page.pager(place.back(), place.next(), place.skip()),
        "lesson": page.notes(place, _minutes_left(place), count),
        "voice": _hands(place, count),
    }


def projector(request: HttpRequest, place: Place) -> Parts:
    if not place.session.is_open:
        return place.game.projector(request)
    page = macros(WALL)
    parts = {"pager": page.pager(place, place.back(), place.next(), place.skip())}
    if place.is_play:
        return place.game.projector(request) | parts | {"lesson": page.play(place.step)}
    if place.step.kind in (StepKind.OPEN, StepKind.WARM_UP):
        parts["invite"] = place.game.invite(request)
    if not place.game.uses_devices:  # she may have nothing but the projector
        parts["voice"] = _hands(place, _count(place))
    return parts | {"lesson": _slide(place)}


def _slide(place: Place) -> str:
    page, step, language = macros(WALL), place.step, current_language()
    faces = texts.emotions(language)
    if step.kind == StepKind.OPEN:
        return str(page.opening(place.words, step))
    if step.kind == StepKind.WARM_UP:
        return str(page.warm_up(faces[place.revision.feeling], step))
    if step.kind == StepKind.PRACTISE:
        return str(page.practise(step))
    if step.kind == StepKind.CLOSE:
        question, who = place.revision.get_voice_display(), signpost(place.session.school)
        return str(page.closing(step, question, place.game.uses_devices, who))
    if not (divided := place.divided):
        return str(page.talk(step))
    wording = texts.wording(divided.revision_id, language)
    if place.shows_spread:
        counts = [(faces[slug], n) for slug, n in divided.votes.most_common() if n]
        return str(page.spread(wording, counts, step))
    # An order that hints at nothing, and is the same in a second language.
    felt = texts.faces(sorted(+divided.votes), language)
    return str(page.guess(wording, felt))


def _count(place: Place) -> VoiceCount | None:
    is_close = place.step.kind == StepKind.CLOSE
    return VoiceCount.objects.filter(session=place.session).first() if is_close else None


def _hands(place: Place, count: VoiceCount | None) -> str:
    """A part of its own, so that pupils' taps do not redraw it while she types."""
    if place.step.kind != StepKind.CLOSE:
        return ""
    saved = count.total if count and count.is_by_hands else 0
    return str(macros(PHONE).hands(saved, is_folded=place.game.uses_devices))


def _minutes_left(place: Place) -> int:
    """Of the step's time, or of the limit that she has set on play. Below 0 once it is over."""
    session, now = place.session, timezone.now()
    until = (session.step_started_at or now) + timedelta(minutes=place.step.minutes)
    if place.is_play and session.play_until:
        until = session.play_until
    return math.ceil((until - now) / timedelta(minutes=1))
