"""Tells every server process that a table has changed."""

import asyncio
import logging
from contextlib import suppress

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

# One group for all tables: a process has one listener, however many tables it serves.
GROUP = "tables"
SEND_SECONDS = 1
PUSH_SECONDS = 0.25

# For each table with sockets in this process, an event that is set when they get a screen.
pushed: dict[int, asyncio.Event] = {}

logger = logging.getLogger(__name__)


async def broadcast(message: dict[str, object]) -> None:
    """Never fails: the change is stored, and the next heartbeat finds it."""
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await get_channel_layer().group_send(GROUP, message)
    except Exception as error:
        logger.warning("The channel layer failed (%s).", type(error).__name__)


def announce(table: int) -> None:
    async_to_sync(_announce)(table)


async def _announce(table: int) -> None:
    """Returns once this process has pushed, so that the sender's reply does not slow the push."""
    if event := pushed.get(table):
        event.clear()
    await broadcast({"type": "changed", "table": table})
    if event:
        with suppress(TimeoutError):
            async with asyncio.timeout(PUSH_SECONDS):
                await event.wait()
