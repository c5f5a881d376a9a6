"""The floor: a bare ASGI application that passes each message to its table. No database."""

from collections import defaultdict

tables = defaultdict(list)
SCREEN = {"type": "websocket.send", "text": "x" * 1200}


async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    table = tables[scope["path"]]
    table.append(send)
    while (await receive())["type"] == "websocket.receive":
        for seat in table:
            await seat(SCREEN)
    table.remove(send)
