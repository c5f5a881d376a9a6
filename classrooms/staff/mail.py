"""Mailing invitations, where there is a mail server. The links work without it."""

import logging
from collections.abc import Sequence

from django.conf import settings
from django.contrib import messages
from django.core.mail import send_mass_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext

from classrooms.models import Invitation
from classrooms.staff.invitations import path_of
from classrooms.staff.links import shareable

logger = logging.getLogger(__name__)


def _letter(request: HttpRequest, invitation: Invitation) -> tuple[str, str, None, list[str]]:
    context = {"invitation": invitation, "link": shareable(request, path_of(invitation))}
    with translation.override(invitation.school.language):
        subject = gettext("Join %(school)s on Feelroom") % {"school": invitation.school}
        body = render_to_string("classrooms/staff/invitation_mail.txt", context)
    return " ".join(subject.split()), body, None, [invitation.email]


def deliver(request: HttpRequest, invitations: Sequence[Invitation]) -> None:
    """Tells the inviter what is left for them to do."""
    if not settings.MAIL_CONFIGURED:
        messages.success(request, gettext("Now copy each link below and send it to its person."))
        return
    try:
        send_mass_mail([_letter(request, each) for each in invitations])
    except OSError as error:
        logger.error("Invitations could not be mailed: %r", error)
        failure = gettext("The mail could not be sent. Copy each link below and send it yourself.")
        messages.warning(request, failure)
    else:
        messages.success(request, gettext("Sent by mail. You can also copy the links below."))
