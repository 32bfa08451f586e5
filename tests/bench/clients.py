"""The people at a table. They cost little, since their time is on both sides of each ratio."""

import asyncio
import re
import secrets
from itertools import cycle
from time import perf_counter
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect

WAIT_SECONDS = 60
FULL_HP = 999
HEAL_EVERY_ROUNDS = 50
CSRF = secrets.token_hex(16)
_VERSION = re.compile(r'data-version="(\d+)"')


async def request(server, method, path, cookie="", fields=()):
    """One request with a browser's headers, on a connection of its own. Says when it was sent."""
    body = urlencode(fields)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    text = (
        f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nOrigin: {server.url}\r\n"
        f"Cookie: csrftoken={CSRF}; {cookie}\r\nX-CSRFToken: {CSRF}\r\nHX-Request: true\r\n"
        "Accept-Encoding: gzip\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Connection: close\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    )
    sent = perf_counter()
    writer.write(text.encode())
    status = (await reader.read()).partition(b"\r\n")[0].decode()
    writer.close()
    if not status.startswith("HTTP/1.1 20"):
        raise RuntimeError(f"{path} {body} got {status!r}\n{server.log[-2000:]}")
    return sent


class Counting(ClientConnection):
    wire_bytes = 0

    def data_received(self, data):
        self.wire_bytes += len(data)
        super().data_received(data)


class Room:
    """Sockets that all wait for the same push."""

    def __init__(self, server):
        self.server = server
        self.sockets, self._readers = [], []
        self.version = self.html_bytes = 0
        self._behind = set()
        self._done = None

    async def listen(self, url, cookie=""):
        socket = await connect(
            f"{self.server.ws_url}{url}live/",
            additional_headers={"Cookie": cookie},
            origin=self.server.url,
            proxy=None,
            ping_interval=None,
            open_timeout=WAIT_SECONDS,
            max_size=None,
            create_connection=Counting,
        )
        await self.greeted(socket)
        self.sockets.append(socket)
        self._readers.append(asyncio.create_task(self._read(socket)))

    async def greeted(self, socket):
        pass

    def is_new(self, html):
        return True

    async def timed(self, path, cookie, fields, through=None):
        """Milliseconds from sending this until the last socket has the push that it causes."""
        self._behind, self._done = set(self.sockets), asyncio.get_running_loop().create_future()
        async with asyncio.timeout(WAIT_SECONDS):
            sent = await request(through or self.server, "POST", path, cookie, fields)
            return 1000 * (await self._done - sent)

    @property
    def wire_bytes(self):
        return sum(socket.wire_bytes for socket in self.sockets)

    async def leave(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))
        await asyncio.gather(*self._readers)

    async def _read(self, socket):
        async for frame in socket:
            if socket in self._behind and not frame.startswith("{") and self.is_new(frame):
                self._behind.remove(socket)
                self.html_bytes += len(frame.encode())
                if not self._behind:
                    self._done.set_result(perf_counter())


class Baseline(Room):
    async def enter(self):
        for _ in range(6):
            await self.listen("/")
        return self

    async def round(self):
        return await self.timed("/push/", "", {})


class Table(Room):
    """A GM, four players and watchers, at a fight that `seeding` has started."""

    def __init__(self, server, ways):
        super().__init__(server)
        self.ways = ways
        # For each round: the bytes of HTML pushed, and the bytes that carried them.
        self.pushed = []
        self.last_wait = 0
        declarations = [
            (seat, {"_verb": "declare", "actor": actor, "targets": foe})
            for (actor, seat), foe in zip(ways["players"].items(), cycle(ways["foes"]))
        ]
        self._party_resolves = (ways["gm"], {"_verb": "resolve"})
        one_round = [*declarations, self._party_resolves, (ways["gm"], {"_verb": "resolve"})]
        healing = [
            (ways["gm"], {"_verb": "overrule", "member": member, "hp": FULL_HP})
            for member in (*ways["players"], *ways["foes"])
        ]
        self._script = cycle(one_round * HEAL_EVERY_ROUNDS + healing)
        self._next = next(self._script)

    async def enter(self, watchers=1):
        people = [self.ways["gm"], *self.ways["players"].values()]
        people += [[self.ways["watch"]]] * watchers
        await asyncio.gather(*(self.listen(*each) for each in people))
        return self

    async def greeted(self, socket):
        async with asyncio.timeout(WAIT_SECONDS):
            while (frame := await socket.recv()).startswith("{"):
                pass
        self.version = int(_VERSION.search(frame)[1])

    def is_new(self, html):
        return int(_VERSION.search(html)[1]) > self.version

    def is_next(self, verb):
        """Of the Resolves, only the party's counts."""
        line = self._next
        return line is self._party_resolves if verb == "resolve" else line[1]["_verb"] == verb

    async def command(self, through=None):
        """Sends the script's next command. Returns its time if it was the party's Resolve."""
        (url, cookie), fields = line = self._next
        self._next = next(self._script)
        ticket = {"_version": self.version, "_key": secrets.token_hex(14)}
        html, wire = self.html_bytes, self.wire_bytes
        taken = self.last_wait = await self.timed(f"{url}act/", cookie, fields | ticket, through)
        self.version += 1
        if line is not self._party_resolves:
            return None
        self.pushed.append((self.html_bytes - html, self.wire_bytes - wire))
        return taken

    async def round(self):
        while (taken := await self.command()) is None:
            pass
        return taken
