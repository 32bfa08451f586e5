"""Pushes. Nothing is commanded over a socket."""

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from django.urls import path, re_path

from combat.live.consumer import NoSuchSocket, TableConsumer

application = AuthMiddlewareStack(
    URLRouter(
        [
            path("<address:address>/live/", TableConsumer.as_asgi()),
            re_path("", NoSuchSocket.as_asgi()),
        ]
    )
)
