from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config.backups.saving import back_up


class Command(BaseCommand):
    help = "Write the database and the uploads to one file. Lessons can go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the ZIP file to write")

    def handle(self, *, file: Path, **options: Any) -> None:
        manifest, missing = back_up(file)
        for name in sorted(missing):
            self.stderr.write(f"The upload {name} is not on disk, so the backup lacks it.")
        self.stdout.write(f"Backed up to {file} ({manifest.contents}).")
        self.stdout.write("It holds pupils' names and answers, unencrypted. Keep it safe.")
