"""The yardstick: a view that commits one row and pushes a fixed text through Channels.

It has Fray's uvicorn, settings, middleware and database, and none of its routes or sockets.
"""

import os
import secrets
import sys

from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

GROUP = "baseline"
TEXT = "<p>The same words every time.</p>"


def push(request):
    from django.contrib.sessions.models import Session

    with transaction.atomic():
        Session.objects.create(session_key=secrets.token_hex(16), expire_date=timezone.now())
    async_to_sync(get_channel_layer().group_send)(GROUP, {"type": "pushed"})
    return HttpResponse(status=204)


class Listener(AsyncWebsocketConsumer):
    groups = [GROUP]

    async def pushed(self, message):
        await self.send(TEXT)


urlpatterns = [path("push/", push), path("health/", lambda request: HttpResponse())]

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"

    from config import asgi
    from config.hosting import server, startup

    async def application(scope, receive, send):
        handler = Listener.as_asgi() if scope["type"] == "websocket" else asgi.application
        await handler(scope, receive, send)

    startup.prepare()
    settings.ROOT_URLCONF = "__main__"
    server.run(server.listen(server.LOOPBACK, int(sys.argv[-1])), application=application)
