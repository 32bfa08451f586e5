"""Fray's settings, with parts that fail while a file of that name is in the data folder."""

import asyncio

from channels.layers import InMemoryChannelLayer
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from config.settings import *  # noqa: F403
from config.settings import FRAY_DATA

CHANNEL_LAYERS = {"default": {"BACKEND": f"{__name__}.FailingLayer"}}


class FailingLayer(InMemoryChannelLayer):
    async def group_send(self, group, message):
        if (FRAY_DATA / "layer-raises").exists():
            raise ConnectionResetError
        if (FRAY_DATA / "layer-hangs").exists():
            await asyncio.sleep(3600)
        await super().group_send(group, message)


@receiver(connection_created)
def stop_growing(connection, **signal):
    """SQLite then gives the error that it gives for a full disk."""
    if (FRAY_DATA / "no-more-pages").exists():
        connection.connection.execute("PRAGMA max_page_count = 1")
