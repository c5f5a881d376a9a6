from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from django.http.request import split_domain_port

from classrooms.lan.adapters import is_loopback
from classrooms.lan.addresses import HTTPS_OFFSET
from classrooms.management.accounts import find_account, require_accounts
from classrooms.staff.actions import lead_changes
from classrooms.staff.actions.password_links import new_password_path


class Command(BaseCommand):
    help = "Print a one-time link with which a locked-out member of staff sets a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--port", type=int, help="as given to serve")
        parser.add_argument("--https-port", type=int, help="as given to serve")

    def handle(
        self, *, email: str, port: int | None, https_port: int | None, **options: Any
    ) -> None:
        require_accounts()
        user = find_account(email)
        for membership in user.memberships.select_related("school"):
            lead_changes.log(membership.school, None, "password-link-made", user)
        self.stdout.write(f"{user.email} can set a new password, once, within 24 hours, at:")
        path, url = new_password_path(user), urlsplit(settings.PUBLIC_URL or "")
        host, port = split_domain_port(url.netloc)[0], port or url.port or 8000
        if url.scheme == "http" and not is_loopback(host):  # the token would cross in clear
            self.stdout.write(f"https://{host}:{https_port or port + HTTPS_OFFSET}{path}")
            self.stdout.write(f"or, on this computer, at:\nhttp://localhost:{port}{path}")
        else:
            self.stdout.write((settings.PUBLIC_URL or f"http://localhost:{port}") + path)
