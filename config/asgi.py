"""The ASGI application: pages go to Django, and websockets to the live table."""

import os
from importlib import import_module
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        await import_module("combat.live").application(scope, receive, send)
    else:
        await pages(scope, receive, send)
