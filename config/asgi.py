import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402

from config.sockets import sockets  # noqa: E402 (consumers import models)

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
