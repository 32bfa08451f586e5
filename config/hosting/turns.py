"""Forms with a password take turns, so that a burst of them leaves the tables a processor.

They wait here, before Django gives each a thread and a database connection.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, suppress
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

from django.urls import NoReverseMatch, reverse

from config.hosting.bodies import Receive, Scope, Send
from config.signin import household

Application = Callable[[Scope, Receive, Send], Awaitable[None]]

# A one-time link is spent by its password, and most links take none.
ROUTES = ("signin", "signup", "account")
_EVERYONE = "everyone"
_queues: WeakValueDictionary[str | None, asyncio.Lock] = WeakValueDictionary()


@cache
def _paths() -> set[str]:
    """Of those that this URLconf has."""
    found = set()
    for route in ROUTES:
        with suppress(NoReverseMatch):
            found.add(reverse(route))
    return found


async def in_turn(pages: Application, scope: Scope, receive: Receive, send: Send) -> None:
    """A turn starts once the form has arrived and ends as its reply starts: no link can hold it."""
    if scope["method"] != "POST" or scope["path"] not in _paths():
        await pages(scope, receive, send)
        return
    turn = AsyncExitStack()

    async def receive_and_wait() -> Mapping[str, Any]:
        message = await receive()
        if message["type"] == "http.request" and not message.get("more_body"):
            # One from each address joins the common queue, so a burst delays others by one hash.
            for name in (household((scope.get("client") or [""])[0]), _EVERYONE):
                await turn.enter_async_context(_queues.setdefault(name, asyncio.Lock()))
        return message

    async def leave_and_send(message: Mapping[str, Any]) -> None:
        await turn.aclose()
        await send(message)

    async with turn:
        await pages(scope, receive_and_wait, leave_and_send)
