"""Everything held about one pupil, for them or their family."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from classrooms.audit import actions as audit
from classrooms.models import Attendance, KeepApart, Participant, Pupil, TalkRequest, TalkStep, User
from classrooms.privacy.mentions import notes_naming
from classrooms.safeguarding import route
from classrooms.safeguarding.access import visible_to
from classrooms.supports.export import support_of
from games.tables.records import own_answers


def export_pupil(pupil: Pupil, *, by: User) -> dict[str, Any]:
    school = pupil.school
    entries = school.audit_entries.filter(pupil=pupil).select_related("actor")
    attendances = pupil.attendances.select_related("session__school_class", "player")
    noted = [text.session_id for text, _finding in notes_naming(pupil) if text.session_id]
    # A request to talk is shown only to those whom the child was told would see it.
    requests = visible_to(school.memberships.get(user=by)).filter(pupil=pupil)
    data = {
        "format": 1,
        "school": school.name,
        "made_on": school.today(),
        "retention_months": school.retention_months,
        "pupil": {
            "given": pupil.given,
            "family": pupil.family,
            "label": pupil.label,
            "external_id": pupil.external_id,
            "sourced_id": pupil.sourced_id,
            "platform_ids": [
                {"platform": each.platform.name, "id": each.user_id}
                for each in pupil.platform_ids.select_related("platform")
            ],
            "uid": pupil.uid,
            "merged_uids": pupil.merged_uids,
            "sourced_records": pupil.sourced_records,
            "leaver_since": pupil.leaver_since,
            "hashes_of_former_names": pupil.name_hashes.count(),
            "counted_in_sessions": sum(
                len(each.sessions) for each in Participant.objects.filter(pupil=pupil)
            ),
            "opted_out": pupil.opted_out,
            "is_archived": pupil.is_archived,
            "has_join_card": bool(pupil.card_code),
            "kept_apart_from": KeepApart.objects.filter(Q(first=pupil) | Q(second=pupil)).count(),
        },
        "support": support_of(pupil),
        "classes": [
            {"class": each.school_class.name, "joined_on": each.joined_on, "left_on": each.left_on}
            for each in pupil.enrolments.select_related("school_class").order_by("joined_on", "pk")
        ],
        "sessions": [
            _session(each, requests) for each in attendances.order_by("session__planned_for", "pk")
        ],
        "notes_that_may_name_them": [
            {"day": each.planned_for, "class": str(each)}
            for each in school.sessions.filter(pk__in=noted)
        ],
        "audit_log": [
            {"at": each.at, "by": str(each.actor or ""), "what": audit.wording(each)}
            for each in entries
        ],
        "left_out": gettext(
            "To protect classmates, this leaves out their answers, whom each guess was about, "
            "whether it was right, scores, the names of pupils kept apart, and the words of "
            "teachers’ notes."
        )
        + " "
        + gettext("For any requests to talk to an adult, ask a safeguarding lead."),
    }
    audit.log(school, by, "pupil-data-exported", pupil=pupil)
    return data


def _session(attendance: Attendance, requests: QuerySet[TalkRequest]) -> dict[str, Any]:
    session, player = attendance.session, attendance.player
    seats = list(player.seats.select_related("table").order_by("pk"))
    # Someone who left and came back to the same seat has two rows for it.
    seats = list({(seat.table_id, seat.number): seat for seat in seats}.values())
    return {
        "day": session.played_on,
        "class": str(session),
        "game": str(session.kit.title),
        "attendance": attendance.get_status_display(),
        "screen_name": player.name,
        "language": player.language,
        "tables": [seat.table.number for seat in seats],
        "answers": [answer for seat in seats for answer in own_answers(seat)],
        "typed": [
            *player.clues.exclude(text="").order_by("pk").values_list("text", flat=True),
            *session.withheld_texts.filter(clue__player=player).values_list("text", flat=True),
        ],
        "asked_for_an_adult": [
            {"asked_at": each.asked_at, "acknowledged_at": _seen_at(each)}
            for each in requests.filter(session=session)
        ],
    }


def _seen_at(asked: TalkRequest) -> datetime | None:
    step = route.first(asked, TalkStep.Kind.SEEN)
    return step.at if step else None
