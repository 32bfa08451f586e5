"""How long a reveal on a large map takes to reach the phones, and how many bytes."""

import asyncio
import random
import re
import secrets
from collections import defaultdict
from statistics import median
from time import perf_counter

import httpx
from PIL import Image

from tests.bench.clients import CSRF, Table
from tests.pictures.files import saved

METRES = 60
# The map is explored a room at a time, and has this many rooms a side.
ROOMS = 5
UPLOAD_SECONDS = 240
# As many as a browser opens to one server.
CONNECTIONS = 6
_PICTURES = re.compile(r"/(?:play|watch)/[\w-]+/map/(?:tile|veil|picture)/[\w/-]+")


def painted(side):
    """Detail at three scales, so that it compresses about as badly as a painted map."""
    chance = random.Random(1)

    def noise(grain):
        cells = (side // grain,) * 2
        image = Image.frombytes("RGB", cells, chance.randbytes(3 * cells[0] ** 2))
        return image.resize((side, side), Image.Resampling.BILINEAR)

    return saved(Image.blend(Image.blend(noise(96), noise(12), 0.3), noise(2), 0.15), "JPEG")


class Explorers(Table):
    """Four phones and a TV, which fetch each picture on their screens that they do not have."""

    def __init__(self, server, ways, http):
        super().__init__(server, ways)
        self.http, self.cookies = http, dict(ways["players"].values())
        self.wanted, self.cached = set(), set()
        self.lines = defaultdict(lambda: asyncio.Semaphore(CONNECTIONS))
        # For each reveal, the bytes of pictures that one screen fetched.
        self.fetched = []

    async def send(self, route, fields=None, **more):
        url, cookie = self.ways["gm"]
        headers = {"Cookie": f"csrftoken={CSRF}; {cookie}", "X-CSRFToken": CSRF}
        method, headers["HX-Request"] = "GET" if fields is None else "POST", "true"
        reply = await self.http.request(method, url + route, data=fields, headers=headers, **more)
        return reply.raise_for_status()

    async def prepare(self, side):
        self.map = re.search(r'data-map="(\w+)"', (await self.send("map/on/", {})).text)[1]
        files = {"picture": ("map.jpg", await asyncio.to_thread(painted, side))}
        reply = await self.send("map/setup/", {"map": self.map, "width": METRES}, files=files)
        self.whole = len((await self.send(re.search(r"map/picture/\w+/", reply.text)[0])).content)
        await self.enter()
        await self.change("fog/all", cover=1)

    def is_new(self, html):
        if new := super().is_new(html):
            self.wanted.update(_PICTURES.findall(html))
        return new

    async def change(self, route, **fields):
        """Milliseconds from sending it until the last screen has its HTML and its pictures."""
        url, cookie = self.ways["gm"]
        fields |= {"map": self.map, "_version": self.version, "_key": secrets.token_hex(14)}
        began = perf_counter()
        await self.timed(f"{url}map/{route}/", cookie, fields)
        self.version += 1
        sizes = await asyncio.gather(*map(self._fetch, self.wanted - self.cached))
        self.fetched.append(sum(sizes) / (len(self.cookies) + 1))
        return 1000 * (perf_counter() - began)

    async def reveal(self, left, top, right, bottom):
        points = f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}"
        taken = await self.change("fog", cover=0, points=points)
        assert any("/tile/" in each for each in self.cached)
        return taken

    async def _fetch(self, address):
        self.cached.add(address)
        url = address.partition("map/")[0]
        async with self.lines[url]:
            reply = await self.http.get(address, headers={"Cookie": self.cookies.get(url, "")})
        return len(reply.raise_for_status().content)


async def measure(plan, server, lone_ways, ways):
    limits = httpx.Limits(max_keepalive_connections=5 * CONNECTIONS)
    options = {"verify": False, "trust_env": False, "timeout": UPLOAD_SECONDS, "limits": limits}
    async with httpx.AsyncClient(base_url=server.url, **options) as http:
        lone, table = await Table(server, lone_ways).enter(), Explorers(server, ways, http)
        await table.prepare(plan.map_side)
        for _ in range(plan.warm_up):
            await lone.round()
        rounds, times, side = [], [], METRES / ROOMS
        for room in range(min(plan.rounds + 1, ROOMS**2)):
            top, left = (side * each for each in divmod(room, ROOMS))
            times.append(await table.reveal(left + 1, top + 1, left + side - 1, top + side - 1))
            rounds.append(await lone.round())
        await asyncio.gather(lone.leave(), table.leave())
    (first, *later), alone = times, median(rounds)
    return {
        "reveal_3072": median(later) / alone,
        "first_reveal_3072": first / alone,
        "reveal_ms": median(later),
        "first_reveal_ms": first,
        "reveal_lone_ms": alone,
        "reveal_bytes": median(table.fetched[1:]),
        "whole_map_bytes": table.whole,
    }
