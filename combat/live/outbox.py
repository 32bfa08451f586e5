"""What one socket has yet to be sent."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from characters.access import Visitor
from combat.live.sign_ins import SignIn

# The page reloads on this code, and so learns why.
SHUT_OUT = 4403


class Outbox:
    """Keeps only the newest frame of each kind, so a slow reader delays nobody else."""

    def __init__(
        self,
        visitor: Visitor,
        language: str,
        send: Callable[[dict[str, object]], Awaitable[None]],
        sign_in: SignIn | None,
    ) -> None:
        self.visitor = visitor
        self.language = language
        self.sign_in = sign_in
        self.version = -1
        self._send = send
        self._waiting: dict[str, dict[str, object]] = {}
        self._writer: asyncio.Task[None] | None = None

    def offer(self, kind: str, text: str) -> None:
        self._queue(kind, {"type": "websocket.send", "text": text})

    def shut_out(self) -> None:
        self._waiting.clear()
        self._queue("close", {"type": "websocket.close", "code": SHUT_OUT})

    def discard(self) -> None:
        self._waiting.clear()
        if self._writer:
            self._writer.cancel()

    def _queue(self, kind: str, message: dict[str, object]) -> None:
        self._waiting[kind] = message
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())

    async def _write(self) -> None:
        # What servers raise for a closed socket. Its consumer hears of that too.
        with suppress(OSError, RuntimeError):
            while self._waiting:
                await self._send(self._waiting.pop(next(iter(self._waiting))))
