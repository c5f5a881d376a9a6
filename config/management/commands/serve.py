import os
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from classrooms.staff.first_account import first_account_path
from config import server
from config.background import embedded


class Command(BaseCommand):
    help = "Migrate, load the built-in content, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="open the site to the room")

    def handle(self, *, port: int, lan: bool, **options: Any) -> None:
        listener = server.listen(port, lan=lan)
        server.prepare()
        url = server.local_url(listener)
        self.stdout.write(f"Feelroom is running at {url}")
        if room_url := settings.PUBLIC_URL or os.environ.get("FEELROOM_LAN_URL"):
            self.stdout.write(f"Pupils go to {room_url}/join")
        elif lan:
            self.stdout.write("This computer is on no network, so other devices cannot reach it.")
        else:
            self.stdout.write("Only this computer can reach it. For a room of devices, add --lan.")
        if settings.REDIS_URL:
            self.stdout.write("Reports and scheduled tasks need `feelroom worker` running too.")
        self.introduce(url)
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
        with embedded.worker():
            server.run(listener)

    def introduce(self, url: str) -> None:
        self.stdout.write(f"Its data is in {settings.DATA_DIR}")
        if path := first_account_path():
            self.stdout.write(
                f"\nCreate the first account with this one-time link:\n{url}{path}\n\n"
            )
