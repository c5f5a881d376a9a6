"""Finding the account that a command is about."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from classrooms.models import User


def require_accounts() -> None:
    is_set_up = User._meta.db_table in connection.introspection.table_names()
    if not is_set_up or not User.objects.exists():
        raise CommandError(f"There are no accounts yet (data folder: {settings.DATA_DIR}).")


def find_account(email: str) -> User:
    if user := User.objects.filter(email=email.strip().lower()).first():
        return user
    operators = User.objects.filter(is_operator=True).values_list("email", flat=True)
    raise CommandError(
        f"No account has the email {email}. Operators: {', '.join(operators) or 'none'}."
    )
