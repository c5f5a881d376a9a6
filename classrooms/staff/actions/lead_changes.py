"""Showing safeguarding leads each way in which someone could have come by their access.

An admin names the leads and can open their accounts, but never unseen. Nothing here can be marked
as read, since whoever has got into a lead's account would do so.
"""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext

from classrooms.audit import actions as audit
from classrooms.mailing import send_each
from classrooms.models import AuditEntry, Membership, School, User

SHOWN_FOR = timedelta(days=90)  # longer than a summer holiday
OF_ROLE = ("lead-named", "lead-removed")
OF_ACCOUNT = ("password-link-made", "second-factor-reset")


def _recent(school: School) -> QuerySet[AuditEntry]:
    return school.audit_entries.filter(at__gte=timezone.now() - SHOWN_FOR)


def _leads(school: School) -> QuerySet[Membership]:
    """Also those who were one lately: the role could be taken away for just long enough."""
    lately = _recent(school).filter(event__in=OF_ROLE).values("member")
    return school.memberships.filter(Q(is_safeguarding_lead=True) | Q(user__in=lately))


def shown_to(member: Membership) -> list[tuple[AuditEntry, str]]:
    """Each change, with its wording. Being named a lead is no news to that lead."""
    leads = _leads(member.school)
    if not leads.filter(pk=member.pk).exists():
        return []
    of_account = Q(event__in=OF_ACCOUNT, member__in=leads.values("user"))
    entries = _recent(member.school).filter(Q(event__in=OF_ROLE) | of_account)
    news = entries.exclude(event="lead-named", member=member.user_id)
    return [(each, audit.wording(each)) for each in news.select_related("actor", "member")]


def log(school: School, by: User | None, event: str, user: User) -> None:
    """Logs what was done to `user`. If that concerns a lead, the leads are mailed."""
    audit.log(school, by, event, member=user)
    if not settings.MAIL_CONFIGURED:
        return
    leads = [each.user for each in _leads(school).select_related("user")]
    if user in leads or event in OF_ROLE:
        readers = {*leads, user} - ({user} if event == "lead-named" else set())
        mails = [_mail(each, school, by, event, user) for each in readers]
        transaction.on_commit(partial(send_each, mails))


def _mail(reader: User, school: School, by: User | None, event: str, user: User) -> EmailMessage:
    context = {"school": school, "by": by, "what": audit.EVENTS[event][1], "member": user}
    with translation.override(reader.language or school.language):
        subject = gettext("A change to who can read requests to talk")
        body = render_to_string("classrooms/staff/lead_change_mail.txt", context)
    return EmailMessage(subject, body, to=[reader.email])
