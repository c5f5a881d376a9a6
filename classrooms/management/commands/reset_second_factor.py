from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from classrooms.management.accounts import find_account, require_accounts
from classrooms.second_factor import actions, factors
from content.lib.feedback import raising


class Command(BaseCommand):
    help = "Remove the second factor of someone who has lost it, and sign them out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument("email", nargs="?")
        who.add_argument(
            "--unreadable", action="store_true", help="all that were stored under a lost secret key"
        )

    def handle(self, *, email: str | None, **options: Any) -> None:
        require_accounts()
        if email is not None:
            with raising(CommandError):
                actions.reset(user := find_account(email), by=None)
            self.stdout.write(f"{user.email} can sign in without a second factor, and set one up.")
            return
        users = list(factors.under_another_key())
        for user in users:
            actions.reset(user, by=None, types=factors.ENCRYPTED_FIELDS)
            self.stdout.write(user.email)
        self.stdout.write(
            f"Accounts whose app and recovery codes were removed: {len(users)}. Passkeys stay."
        )
