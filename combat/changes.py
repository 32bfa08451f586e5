"""Tells every server process that a table has changed."""

import asyncio
import logging
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

# One group for all tables: a process has one listener, however many tables it serves.
GROUP = "tables"
SEND_SECONDS = 1

logger = logging.getLogger(__name__)


async def broadcast(message: dict[str, Any]) -> None:
    """Never fails: the change is stored, and the next heartbeat finds it."""
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await get_channel_layer().group_send(GROUP, message)
    except Exception as error:
        logger.warning("The channel layer failed (%s).", type(error).__name__)


def announce(table: int) -> None:
    async_to_sync(broadcast)({"type": "changed", "table": table})


def announce_access(table: int) -> None:
    """Who may look has changed, so signed-in sockets must prove themselves again."""
    async_to_sync(broadcast)({"type": "access", "table": table})
