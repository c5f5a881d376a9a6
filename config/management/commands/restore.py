from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from classrooms.privacy.actions import ledger
from classrooms.second_factor.factors import wrong_key_advice
from config.backups import restoring


class Command(BaseCommand):
    help = "Check a backup, and make it this site's data. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `feelroom backup` wrote")
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--replace", action="store_true", help="lose the data that is here")
        either.add_argument("--check", action="store_true", help="only check the file")

    def handle(self, *, file: Path, replace: bool, check: bool, **options: Any) -> None:
        if check:
            with restoring.checked(file) as (_, manifest):
                self.stdout.write(f"{file} is whole ({manifest.contents}).")
            return
        manifest, repeated = restoring.restore(file, replace=replace)
        self.stdout.write(f"Restored {file} ({manifest.contents}).")
        self.stdout.write(f"Erasures made since then, and now applied again: {repeated}.")
        if advice := wrong_key_advice():
            self.stdout.write(advice)
        if not ledger.folder().exists():
            self.stdout.write(
                "If the site had another data directory, copy its `erasures` folder to "
                f"{ledger.folder()} before you start it."
            )
