"""Django's ASGI handler, with a fixed number of threads for the views."""

from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase

THREADS = 10  # with the sockets' four, fewer than PostgreSQL's pool holds


class PageHandler(ASGIHandler):
    """The stock handler gives every request a thread and a connection of its own, and hops to it
    twice for each middleware. When a school arrives at once, hundreds of them starve each other of
    SQLite's lock. Here requests queue, and each makes one hop."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="page")
        self.in_a_thread = sync_to_async(self.respond, thread_sensitive=False, executor=threads)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await self.in_a_thread(request)

    def respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            close_old_connections()  # Django's signal does it in another thread
