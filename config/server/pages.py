"""Django's ASGI handler, with a fixed number of threads for the views."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from typing import IO, Any, cast

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase

from config.server.interpreter import giving_way_to_pupils

# With the sockets' six, no more than PostgreSQL's pool holds. Pupils' pages are all quick, so more
# threads would only fight for the GIL; and no slow import or mail server holds them up.
PUPIL_THREADS, STAFF_THREADS = 2, 8
PUPIL_PATHS = ("/join", "/play/")


class PageHandler(ASGIHandler):
    """The stock handler gives every request a thread and a connection of its own, and hops to it
    twice for each middleware. When a school arrives at once, hundreds of them starve each other of
    SQLite's lock. Here requests queue, and each view takes one hop."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pupil_threads = ThreadPoolExecutor(PUPIL_THREADS)
        self.for_staff = sync_to_async(
            self.respond, thread_sensitive=False, executor=ThreadPoolExecutor(STAFF_THREADS)
        )

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Without the stock `ThreadSensitiveContext`, which starts a thread just for signals."""
        if not scope["path"].startswith(PUPIL_PATHS):
            await self.handle(scope, receive, send)
            return
        # A pupil's page is never streamed, so the signals can share the view's hop.
        with suppress(RequestAborted), await self.read_body(receive) as body:
            loop, work = asyncio.get_running_loop(), (self.respond_to_pupil, scope, body)
            response = await loop.run_in_executor(self.pupil_threads, Context().run, *work)
            await self.send_response(response, send)

    def respond_to_pupil(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = refusal or self.get_response(cast(HttpRequest, request))
        response.close()
        return response

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await self.for_staff(request)

    def respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            with giving_way_to_pupils():
                return self.get_response(request)
        finally:
            close_old_connections()  # Django's signal does it in another thread
