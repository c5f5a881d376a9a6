from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from classrooms.lan import addresses
from classrooms.second_factor.factors import wrong_key_advice
from classrooms.staff.first_account import first_account_path
from config.background import embedded
from config.backups import housekeeping
from config.server import running, startup


class Command(BaseCommand):
    help = "Migrate, load the built-in content, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--https-port", type=int, help="for staff on other devices; by default --port plus 443"
        )
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="open the site to the room")
        where.add_argument(
            "--host",
            type=ip_address,
            default="127.0.0.1",
            help="the IP address to listen on, such as 0.0.0.0 in a container",
        )
        parser.add_argument(
            "--workers",
            type=int,
            default=1,
            help="web processes; several need PostgreSQL and Redis",
        )

    def handle(
        self,
        *,
        port: int,
        https_port: int | None,
        lan: bool,
        host: IPv4Address | IPv6Address,
        workers: int,
        **options: Any,
    ) -> None:
        startup.check_workers(workers)
        startup.check_services()
        startup.lock_data_dir()
        listeners = [running.listen(running.EVERY_ADDRESS if lan else str(host), port)]
        if (lan or not host.is_loopback) and not settings.PUBLIC_URL.startswith("https://"):
            listeners.append(running.listen_for_staff(listeners[0], https_port, is_lan=lan))
        with startup.one_machine_at_a_time():
            running.prepare()
        url = running.local_url(listeners[0])
        self.stdout.write(f"Feelroom is running at {url}")
        if pupils_site := addresses.pupils_site():
            self.stdout.write(f"Pupils go to {pupils_site}/join")
        elif lan:
            self.stdout.write("This computer is on no network yet, so nothing else can reach it.")
        elif host.is_loopback:
            self.stdout.write("Only this computer can reach it. For a room of devices, add --lan.")
        if listening := addresses.listening():
            where = addresses.staff_site() or f"https on port {listening.https_port}"
            self.stdout.write(f"Staff on other devices use {where}")
            self.stdout.write(f"  Its certificate's SHA-256 fingerprint: {listening.fingerprint}")
        if settings.REDIS_URL:
            self.stdout.write("Reports and scheduled tasks need `feelroom worker` running too.")
            self.stdout.write(
                "Every machine of this site needs the same FEELROOM_SECRET_KEY, "
                f"and the same files in {settings.MEDIA_ROOT}"
            )
        self.introduce(url)
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
        with embedded.worker(), housekeeping.hourly():
            running.run(listeners, workers)

    def introduce(self, url: str) -> None:
        self.stdout.write(f"Its data is in {settings.DATA_DIR}")
        if advice := wrong_key_advice():
            self.stdout.write(advice)
        if path := first_account_path():
            self.stdout.write(
                f"\nCreate the first account with this one-time link:\n{url}{path}\n\n"
            )
