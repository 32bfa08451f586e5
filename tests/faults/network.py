"""A loopback relay in front of a server, which fails as a bad network does."""

import asyncio
import socket
import threading
from collections import deque
from contextlib import suppress
from functools import partial


class Network:
    """Takes a server's place for `Remote`, and its `url` does for a browser."""

    def __init__(self, server, delay=0):
        """`delay` is in seconds, each way."""
        self.server, self.delay = server, delay
        self.silent = self.loses_replies = self.blocks_websockets = False
        self.blocked = 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        port = self.port = self._listener.getsockname()[1]
        self.url, self.ws_url = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}"
        self._ends, self._due = set(), deque()
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    @property
    def log(self):
        return self.server.log

    def cut(self):
        """Ends every open connection without a goodbye."""
        self._loop.call_soon_threadsafe(self._abort)

    def _abort(self):
        for end in self._ends:
            end.transport.abort()
        self._ends.clear()

    def _run(self):
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self):
        listening = await asyncio.start_server(self._connect, sock=self._listener)
        await self._stop.wait()
        listening.close()
        self._abort()

    async def _connect(self, from_client, to_client):
        self._ends.add(to_client)
        # Or a small write could wait for the one before it to be acknowledged.
        to_client.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server.port)
            self._ends.add(to_server)
            await asyncio.gather(
                self._carry(from_client, to_server, self._lets_in),
                self._carry(from_server, to_client, lambda _: not self.loses_replies),
            )
        self._later(to_client.close)

    def _lets_in(self, chunk):
        blocked = self.blocks_websockets and b"upgrade: websocket" in chunk.lower()
        self.blocked += blocked
        return not blocked

    async def _carry(self, source, target, passes):
        """A connection that has lost bytes stays open, and carries nothing ever after."""
        dead = False
        with suppress(OSError):
            while (chunk := await source.read(65536)) and passes(chunk):
                dead = dead or self.silent
                if not dead:
                    self._later(target.write, chunk)
        if not (dead or self.silent):
            self._later(target.close)

    def _later(self, act, *arguments):
        # Timers for the same instant run in any order, so each runs the oldest act.
        self._due.append(partial(act, *arguments))
        if self.delay:
            self._loop.call_later(self.delay, self._act)
        else:
            self._act()

    def _act(self):
        self._due.popleft()()
