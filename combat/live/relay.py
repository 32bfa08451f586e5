"""One table's sockets in this process. It renders once for each audience and language."""

import asyncio
import json
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from django.conf import settings
from django.db import connection
from django.http import Http404
from django.utils import translation

from combat.live import sign_ins
from combat.live.outbox import Outbox
from combat.screens.board import screen
from combat.selectors import situation
from combat.selectors.situation import Situation

T = TypeVar("T")

logger = logging.getLogger(__name__)
_readers = ThreadPoolExecutor(2, "fray-relay")


async def in_thread(read: Callable[[], T]) -> T:
    """Read the database without queueing behind a request's thread."""

    def run() -> T:
        try:
            return read()
        finally:
            # A pooled connection goes back. SQLite's is kept: opening it costs more than a read.
            if connection.vendor != "sqlite":
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(_readers, run)


class Relay:
    def __init__(self, campaign: int) -> None:
        self.campaign = campaign
        self.sockets: set[Outbox] = set()
        self.version = -1
        # For each other process: the seats online there, and when it said so.
        self._elsewhere: dict[str, tuple[list[str], float]] = {}
        self.pushed = asyncio.Event()
        self._stale = False
        self._pusher: asyncio.Task[None] | None = None

    def refresh(self) -> None:
        """Changes that come during a push make one more push, not one each."""
        self._stale = True
        if self._pusher is None or self._pusher.done():
            self._pusher = asyncio.create_task(self._push_while_stale())

    def beat(self, version: int | None, ended: set[sign_ins.SignIn]) -> None:
        if version != self.version or any(socket.sign_in in ended for socket in self.sockets):
            self.refresh()
        pulse = json.dumps({"version": version})
        for socket in self.sockets:
            socket.offer("pulse", pulse)
        if self._elsewhere:
            self.show_presence()

    def seats_here(self) -> list[str]:
        return sorted({socket.visitor.seat.key for socket in self.sockets if socket.visitor.seat})

    def hear_presence(self, process: str, seats: list[str]) -> None:
        self._elsewhere[process] = (seats, time.monotonic())
        self.show_presence()

    def show_presence(self) -> None:
        oldest = time.monotonic() - 3 * settings.FRAY_HEARTBEAT_SECONDS
        self._elsewhere = {key: told for key, told in self._elsewhere.items() if told[1] > oldest}
        online = set(self.seats_here()).union(*(seats for seats, _ in self._elsewhere.values()))
        frame = json.dumps({"online": sorted(online)})
        for socket in self.sockets:
            if socket.visitor.gm:
                socket.offer("presence", frame)

    async def _push_while_stale(self) -> None:
        while self._stale:
            self._stale = False
            try:
                await self._push(list(self.sockets))
            except Http404:
                for socket in list(self.sockets):
                    self._shut_out(socket)
            except Exception:
                logger.exception("A table could not be drawn. The next heartbeat tries again.")
                self.version = -1
                return
            self.pushed.set()

    async def _push(self, sockets: list[Outbox]) -> None:
        """Players first: a phone is slow to show a screen, and the GM's is slow to draw."""
        players = [socket for socket in sockets if socket.visitor.seat]
        others = [socket for socket in sockets if not socket.visitor.seat]
        now = None
        for group in filter(None, (players, others)):
            now, screens = await in_thread(partial(self._render, group, now))
            for socket, html in screens.items():
                if html is None:
                    self._shut_out(socket)
                elif socket in self.sockets:
                    socket.version = now.table.version
                    socket.offer("screen", html)
            self.version = now.table.version
            # These are written before the next drawing competes for Python's lock.
            await asyncio.sleep(0)

    def _render(
        self, sockets: list[Outbox], now: Situation | None
    ) -> tuple[Situation, dict[Outbox, str | None]]:
        """The screen for each socket that is behind, or None for one that may no longer look."""
        now = now or situation.current(self.campaign)
        ended = sign_ins.ended(socket.sign_in for socket in sockets)
        screens: dict[Outbox, str | None] = {}
        behind: defaultdict[str, list[Outbox]] = defaultdict(list)
        for socket in sockets:
            if not now.admits(socket.visitor) or socket.sign_in in ended:
                screens[socket] = None
            elif socket.version != now.table.version:
                behind[socket.language].append(socket)
        for language, readers in behind.items():
            with translation.override(language):
                audiences = {socket.visitor.address: socket.visitor for socket in readers}
                drawn = {address: screen(now, visitor) for address, visitor in audiences.items()}
            screens |= {socket: drawn[socket.visitor.address] for socket in readers}
        return now, screens

    def _shut_out(self, socket: Outbox) -> None:
        self.sockets.discard(socket)
        socket.shut_out()
